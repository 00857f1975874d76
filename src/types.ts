/** The rows and options of the public API. */

import type { KIND_NAMES, SIZES } from "./kinds/catalog.js";
import type * as table from "./options/table.js";
import type { Values } from "./options/table.js";

export type KindName = (typeof KIND_NAMES)[number];

/** A problem and, unless it is the start, a state of it. */
export interface PuzzleRow {
  kind: KindName;
  problem: string;
  state?: string | null;
  id?: string;
}

/** A finestep row, a FineReason row, a Reasoning Gym item, or a bare problem as text. */
export type InputRow = PuzzleRow | object | string;

/** For each of finestep's columns, the input's own name for it. `a.b` reaches into an object. */
export type ColumnMap = Partial<Record<(typeof table.MAPPED_COLUMNS)[number], string>>;

export interface ReadOptions extends Values<typeof table.READ> {}
export interface SearchOptions extends Values<typeof table.SEARCH> {}
export interface CheckOptions extends Values<typeof table.CHECK> {}
export interface SolveOptions extends Values<typeof table.SOLVE> {}
export interface TreeOptions extends Values<typeof table.TREE> {}
export interface VerifyOptions extends Values<typeof table.VERIFY> {}
export interface AnnotateOptions extends Values<typeof table.ANNOTATE> {}
export interface PromptOptions extends Values<typeof table.PROMPT> {}
export interface FormatOptions extends Values<typeof table.FORMAT> {}
export interface ConvertOptions extends Values<typeof table.CONVERT> {}
export interface Sizes extends Values<typeof SIZES> {}
export interface GenerateOptions extends Values<typeof table.GENERATE> {}
export interface LabelOptions extends GenerateOptions, Values<typeof table.LABEL> {}
export interface KeepOptions extends Values<typeof table.KEEP> {}
export interface RunOptions extends Values<typeof table.HOOKS> {}

export type Unsolved = "rule_broken" | "dead_end" | "budget";

/** One step of a proof. Hands and grids have further types of their own. */
export interface ProofStep {
  type: "forced" | "guess" | "clash" | "solved" | (string & {});
  move: string | null;
  /** A sentence that gives the reason. */
  text: string;
}

export interface CheckResult {
  /** `null` when the budget ran out. */
  solvable: boolean | null;
  reason: Unsolved | null;
  witness?: string | null;
  /** `null` when it would be longer than `maxChars`. */
  proof?: ProofStep[] | null;
}

export interface SolveResult {
  solvable: boolean | null;
  solution: string | null;
  /** Counted up to `maxSolutions`; `null` when the budget ran out first. */
  solutions: number | null;
}

export interface TreeResult {
  nodes: number | null;
  solvable_nodes: number | null;
  solutions: number | null;
  complete: boolean;
}

/** One node of a tree. Nodes come children first, and are numbered parents first, from 0. */
export interface TreeNode extends PuzzleRow {
  state: string;
  node: number;
  parent_node: number | null;
  depth: number;
  /** `null` when the budget ran out below this node before a solution was found. */
  solvable: boolean | null;
  solved: boolean;
}

export interface Move {
  move: string;
  state: string;
  solvable: boolean | null;
  solved: boolean;
}

export type StateArray =
  Uint8Array | Int8Array | Int16Array | Uint16Array | Int32Array | Uint32Array | Float64Array | BigInt64Array;

export interface StateBatch {
  kind: KindName;
  /** States end to end: a value for each cell or vertex, or a numerator and a denominator for each term. */
  states: StateArray;
  /** The one problem that all states belong to. Graphs need it. */
  problem?: string;
  /** The side of a Sudoku: 9 unless `problem` says otherwise. */
  size?: number;
  /** The terms of each hand: 4 unless `problem` says otherwise. The pair 0, 0 pads a shorter hand. */
  numbers?: number;
  target?: number;
  budget?: number;
}

export type Split = (typeof table.SPLITS)[number];

/** The path of a file, or rows. */
export type RowSource = string | Iterable<InputRow> | AsyncIterable<InputRow>;

export interface GeneratedRow extends PuzzleRow {
  id: string;
  answer: string;
  difficulty: number;
  task?: Task;
}

export interface LabelRow extends PuzzleRow {
  id: string;
  pair: string;
  state: string;
  solvable: boolean;
  reason: "rule_broken" | "dead_end" | null;
  depth: number;
  horizon: number | null;
  /** The rounds of forced moves until a dead end shows, or until they run out. */
  lookahead: number | null;
  needs_guess: boolean | null;
  difficulty: number;
  task?: Task;
  dead_child?: string;
  parent?: string;
  grandparent?: string | null;
  parent_solvable?: boolean;
  path?: string[];
}

/** Where an answer in a batch came from. */
export interface Origin {
  line: number;
  id?: string;
  file?: string;
}

export interface ErrorRow extends Origin {
  error: string;
}

/** A batch's answer to one row: the result, or an error in its place. */
export type Answer<Result> = (Origin & Result & { error?: undefined }) | (ErrorRow & Partial<Result>);

export type Task = (typeof table.TASKS)[number];

export type Format = (typeof table.FORMATS)[number];

/** A row in the columns of its format. */
export type FormattedRow = Record<string, unknown>;

export type Reason =
  | "ok"
  | "no_answer"
  | "truncated"
  | "unparsable"
  | "wrong_label"
  | "wrong_value"
  | "wrong_numbers"
  | "illegal_operator"
  | "changed_given"
  | "incomplete"
  | "rule_broken"
  | "multiple_moves"
  | "invalid_move"
  | "unsolvable_child"
  | "backtracking_failure"
  | "sibling"
  | "dead_end"
  | "budget";

/** Why a correct reply earns no reward. */
export type Withheld = "truncated" | "uncommitted" | "dead_end" | "unmarked";

export interface TraceStep {
  text: string;
  legal: boolean;
  /** Of the state after it. `null` from an illegal step on, or when the budget ran out. */
  solvable: boolean | null;
  /** For an undo: whether the state that it left was unsolvable. */
  justified?: boolean | null;
}

export type ChainMode = "deduction" | "induction" | "abduction" | "transduction";

/** Both judgements are `null` where the reply states no result for the step. */
export interface ChainStep {
  mode: ChainMode;
  correct: boolean | null;
  /** Whether it is right, given the reply's own earlier results. */
  follows: boolean | null;
}

export interface Verdict {
  /** The place in a row's `completions`, from 0. */
  sample?: number;
  kind: KindName;
  task: Task;
  /** What a fair reader would say. `null` when the budget ran out. */
  correct: boolean | null;
  /** What training pays: 1 for a correct reply that is whole and committed. `null` when the budget ran out. */
  reward: 0 | 1 | null;
  withheld: Withheld | null;
  reason: Reason;
  answer: string | null;
  well_formed: boolean;
  solvable?: boolean | null;
  keeps_solvable?: boolean | null;
  /** From 0 to 1: how far a trace got with the puzzle still solvable, or the share of a chain's steps that are right. */
  progress?: number | null;
  steps?: TraceStep[];
  first_illegal?: number | null;
  first_dead_end?: number | null;
  /** A chain's first step with a wrong result, from 1. */
  first_wrong?: number | null;
  /** `null` for a published item, which has no answers for its steps. */
  chain_steps?: ChainStep[] | null;
}

export type ClaimType = "equation" | "placement" | "exclusion" | "state" | "result";

/** What a reply asserts or tries. A label that has no meaning for it, or that the budget did not settle, is `null`. */
export interface Claim {
  /** Offsets in Unicode code points. */
  start: number;
  end: number;
  type: ClaimType;
  /** Whether the text offers it as a trial or a condition. */
  assumed: boolean;
  /** Whether its arithmetic is true, or it breaks no rule given the claims that stand. */
  valid: boolean | null;
  /** Whether some solution agrees with this claim alone. */
  possible: boolean | null;
  /** Whether some solution agrees with it and with all claims that stand. */
  solvable: boolean | null;
  /** With the option `credit`: positive for new progress, negative for a new error, and otherwise 0. */
  credit?: number;
}

/** A verdict with the claims of its reply. They count from 1, and `null` stands where there is no such claim. */
export interface Annotation extends Verdict {
  claims: Claim[];
  /** The first claim that is not assumed, and is not valid or not possible. For a hand, only `valid` counts. */
  first_error: number | null;
  /** For a wrong answer, the earliest false claim that it still rests on. */
  blame: number | null;
  /** The claim at which a whole solution first stands, whatever the final answer is. */
  solved_at: number | null;
  backtracks: number;
  /** How often the text returns to a dead end that it has been in. */
  repeats: number;
  /** False when the reply passed a limit, so that these columns cover only its start. */
  read_to_end: boolean;
  /** The string that the offsets index. It is left out when that is the row's reply, one plain string. */
  text?: string;
}

export interface StepResult {
  legal: boolean;
  reason: Reason;
  /** `null` after an illegal move, or when the budget ran out. */
  solvable: boolean | null;
  solved: boolean;
  justified?: boolean | null;
  /** A legal step, as a line of a trace. */
  played?: string;
  /** Where play stands now. `path` holds the earlier states, for `undo`, and `undone` the moves taken back. */
  row: PuzzleRow & { state: string; path: string[]; undone?: { from: string; to: string }[] };
}

export interface Progress {
  /** Rows written so far, error rows among them. */
  rows: number;
  errors: number;
  /** Tree nodes walked so far. */
  nodes: number;
}
