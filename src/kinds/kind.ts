/** What a kind of puzzle gives the rest of finestep. Nothing above this folder knows a kind by name. */

import type { KindId } from "../kernel/abi.js";
import type { Rewrite } from "../kernel/output.js";
import type { KindName, ProofStep, ReadOptions, Reason, StateArray, StateBatch } from "../types.js";
import type { Claiming } from "./claims.js";
import type { Blame, Drawing } from "./drawing.js";
import type { Pick, Series } from "./series.js";
import type { Sizing } from "./sizes.js";

export type Fields = Record<string, unknown>;

/** How a state breaks a rule. */
export type Fault = "rule_broken" | "changed_given" | "wrong_numbers";

export interface PlayedMove<State> {
  move: string;
  state: State;
}

/** One problem, with its rules. It never searches: that is the kernel's work. */
export interface Puzzle<State = unknown> {
  /** The canonical text, which the kernel reads and writes. */
  readonly text: string;
  readonly start: State;
  /** Why the kernel cannot search this problem, if it cannot. */
  readonly unsearchable?: string;
  /** Resets any limit on work, for the next row that has this problem. */
  renew?(): void;
  /** Reads a state, which may break a rule. Throws a row error that names `field`. */
  parseState(text: string, field: string): State;
  format(state: State): string;
  /** A state as `checkBatch` takes it. */
  toNumbers(state: State): number[];
  fault(state: State): Fault | undefined;
  /** For a state without a fault. */
  isSolved(state: State): boolean;
  /** How far a state is from a full one: its empty places, or the operations still to be made. */
  remaining(state: State): number;
  /** Each distinct move that a player may make from a state without a fault. */
  moves(state: State): Iterable<PlayedMove<State>>;
  /** The moves that may have led to a state, each with the state before it. The caller checks that they are legal. */
  lastMoves(state: State): Iterable<PlayedMove<State>>;
  /** The one legal move between two states, where `lastMoves` may not have it. */
  moveBetween?(from: State, to: State): string;
  /** The children in the defined tree. */
  children(state: State): PlayedMove<State>[];
  /**
   * Counts the moves, legal or not, between two states. It gives undefined when `later` does not build on
   * `earlier`.
   */
  distance(earlier: State, later: State): number | undefined;
  /** How large the problem is, in the kind's own unit, and for a graph the share of its pairs that are edges. */
  extent(): { size: number; density?: number };
}

/** A stretch of text, by its offsets. */
export interface Span {
  start: number;
  end: number;
}

/** Something in a model's text that may be its answer. */
export type Candidate<Value> = Span & {
  /** Whether it has the size of an answer, unlike a step of the working. */
  whole: boolean;
  /** Whether it only explains an earlier answer, and so does not compete with it. */
  aside?: boolean;
  /** Whether it is only the number that a solution must make, which replies like to give as their last word. */
  isTarget?: boolean;
} & ({ value: Value; fault?: undefined } | { value?: undefined; fault: Reason });

/** A move at the start of a line, and the rest of that line. */
export type MoveReading<State> = { rest: string } & (
  | { state: State; fault?: undefined }
  | { state?: undefined; fault: Reason }
);

/** Reads a model's text, from which Markdown and LaTeX have been taken out, in linear time. */
export interface Reader<State, Rules> {
  /** Why a state that breaks no rule is no solution. */
  readonly shortfall: "incomplete" | "wrong_value";
  /** More characters than an answer takes in any usual notation. */
  span(puzzle: Rules): number;
  /** Replaces `plainText` for a kind whose answers can contain a markup character. */
  plain?(text: string, puzzle: Rules): string;
  /** With `onlyWhole`, it may skip candidates that are only steps of the working. */
  solutions(text: string, puzzle: Rules, onlyWhole?: boolean): Candidate<State>[];
  /** `known` are states that the prompt showed, the deepest first, which a short notation may refer to. `current` is among them. */
  states(text: string, puzzle: Rules, known: readonly State[], current: State): Candidate<State>[];
  /** Gives undefined when the line starts with no move. */
  move(line: string, puzzle: Rules, state: State): MoveReading<State> | undefined;
}

/** One problem as prompts show it. It rests on canonical text alone, so a row need not be read as a puzzle. */
export interface Presentation {
  /** The goal and the rules, with all of the problem that its start does not show. */
  rules: string;
  /** The canonical text of the start. */
  start: string;
  /** What stands before each state. */
  heading?: string;
}

/** The words of prompts and worked replies. A form shows the notation and is never an answer. */
export interface Wording<State, Rules> {
  present(problem: string): Presentation;
  /** Turns a state's canonical text into the form that is asked for. */
  readonly show: Rewrite;
  /** What one move is. */
  readonly moveRule: string;
  readonly forms: { solution: string; state: string; move: string };
  solution(puzzle: Rules, state: State): string;
  /** A sentence on why a state breaks a rule or is plainly stuck. There is one for every dead leaf of the tree. */
  obstacle(puzzle: Rules, state: State): string | undefined;
  /** A move that breaks a rule, in place of a legal one. */
  blunder(puzzle: Rules, state: State, pick: Pick): string | undefined;
}

/** What `audit` asks of a kind. */
export interface Auditing<State, Rules> {
  /** Whether a second solution is a fault of a problem. */
  readonly hasOneSolution: boolean;
  /** The problem under a bound one lower, if it has a bound. That should have no solution. */
  tightened?(puzzle: Rules): string | undefined;
  /** Measures the features of a legal state that show without any search. */
  cues(puzzle: Rules, state: State): Record<string, number>;
  /** The same for states that are one question, also across problems. Without it, a state belongs to its problem. */
  stateKey?(puzzle: Rules, state: State): string;
}

export interface GymItem {
  dataset: string;
  answer: string | null;
  metadata: Fields;
  /** How that data set's scorer wants the answer. */
  form: string;
}

/** The kind in other people's layouts. A reader gives nothing for a row of another kind. */
export interface Layouts<State, Rules> {
  /** The columns of a finestep row, from a FineReason row's `inputs`. */
  fromFineReason(inputs: Fields): Fields | undefined;
  toFineReason(puzzle: Rules, states: ShownStates<State>, solve: () => State | undefined): FineReasonRow;
  /** Gives undefined when Reasoning Gym has no such data set. */
  toReasoningGym?(puzzle: Rules, solution: State | undefined): GymItem | undefined;
}

export interface FineReasonRow {
  inputs: Fields;
  outputs?: Fields;
}

/** The states that a row names. */
export interface ShownStates<State> {
  state?: State;
  parent?: State;
  grandparent?: State;
  deadChild?: State;
  /** The states before `state`, the earliest first. */
  path: State[];
}

/** How `checkBatch` hands states to the kernel. */
export interface BatchLayout {
  /** The problem to load first. */
  problem: string;
  /** The numbers in one state. */
  values: number;
  /** The bytes of one state once packed. */
  width: number;
  /** Packs whole states, of which the first has the index `first` in the batch. */
  pack(states: StateArray, first: number): Uint8Array;
}

/** A clash that is not the last step has `backTo`: how many of the proof's moves still stand after it. */
export type Proof = (ProofStep & { backTo?: number })[];

/** For `move`, the state is known to be solvable, and the proof may end at its first move if that is forced. */
export type ProofGoal = "label" | "move";

/** The parts of a kind whose problems are played move by move, and searched by the kernel. */
export interface Search<State = unknown, Rules extends Puzzle<State> = Puzzle<State>> {
  readonly kernelId: KindId;
  /** Reads a problem in any of its accepted forms. Throws a row error. */
  parse(text: string, options: ReadOptions): Rules;
  readonly reader: Reader<State, Rules>;
  readonly claims: Claiming<State, Rules>;
  readonly wording: Wording<State, Rules>;
  readonly audit: Auditing<State, Rules>;
  /** Proves the label of a state that breaks no rule, from that state alone. Nothing if the texts would pass `maxChars`. */
  prove(puzzle: Rules, state: State, maxChars: number, goal?: ProofGoal): Proof | undefined;
  /** A state, which may break a rule, with its faults marked. */
  drawing(puzzle: Rules, state: State, blame: Blame<State>): Drawing;
  readonly layouts: Layouts<State, Rules>;
  /** The kernel's effort at which a given problem is rated difficulty 2, 3, 4 and 5. */
  readonly effortLevels: readonly number[];
  batchLayout(batch: StateBatch): BatchLayout;
}

export type Kind<State = unknown, Rules extends Puzzle<State> = Puzzle<State>> = {
  readonly name: KindName;
  /** Whether text without a kind is meant as this one, even if it is faulty. */
  recognizes(text: string): boolean;
  readonly sizing: Sizing;
  /** The problem in a Reasoning Gym item, if that is of this kind. */
  fromReasoningGym?(dataset: string, metadata: Fields, item: Fields): string | undefined;
} & ({ search: Search<State, Rules>; series?: undefined } | { search?: undefined; series: Series });
