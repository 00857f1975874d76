/** The rows and options of the public API. */

import type { KIND_NAMES } from "./kinds/names.js";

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

export interface ReadOptions {
  /** The kind of rows that do not name theirs. */
  kind?: KindName;
  /** The number of colours for graphs, in place of their own. */
  colors?: number;
}

export interface SearchOptions extends ReadOptions {
  /** The most nodes that one row may take. */
  budget?: number;
}

export interface CheckOptions extends SearchOptions {
  witness?: boolean;
}

export interface SolveOptions extends SearchOptions {
  maxSolutions?: number;
}

export interface TreeOptions extends SearchOptions {
  /** Gives every node in place of the counts. */
  nodes?: boolean;
}

export type Unsolved = "rule_broken" | "dead_end" | "budget";

export interface CheckResult {
  /** `null` when the budget ran out. */
  solvable: boolean | null;
  reason: Unsolved | null;
  witness?: string | null;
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

export type Split = "train" | "validation" | "test";

/** The path of a file, or rows. */
export type RowSource = string | Iterable<InputRow> | AsyncIterable<InputRow>;

export interface Sizes {
  size?: number;
  vertices?: number;
  density?: number;
  numbers?: number;
  target?: number;
}

export interface GenerateOptions extends Sizes {
  /** One kind or several, each with an optional weight: `["sudoku:2", "game24:1"]`. */
  kind?: string | readonly string[];
  count?: number;
  seed?: string | number;
  split?: Split;
  /** `"I/N"`, with I from 0. */
  shard?: string;
  exclude?: RowSource;
  difficulty?: number;
  colors?: number;
  budget?: number;
}

export interface LabelOptions extends GenerateOptions {
  from?: RowSource;
  perProblem?: number;
  /** `"A..B"`, where either end may be left out, or one number. */
  depth?: string | number;
  horizon?: string | number;
  broken?: number;
}

export interface GeneratedRow extends PuzzleRow {
  id: string;
  answer: string;
  difficulty: number;
}

export interface LabelRow extends PuzzleRow {
  id: string;
  pair: string;
  state: string;
  solvable: boolean;
  reason: "rule_broken" | "dead_end" | null;
  depth: number;
  horizon: number | null;
  difficulty: number;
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

export interface KeepOptions {
  /** Input columns to copy into each answer. */
  keep?: readonly string[] | "all";
}

export interface Progress {
  /** Rows written so far, error rows among them. */
  rows: number;
  errors: number;
  /** Tree nodes walked so far. */
  nodes: number;
}

export interface RunOptions {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** Takes warnings, such as that rows repeat. The default is `process.emitWarning`. */
  onWarning?: (message: string) => void;
}
