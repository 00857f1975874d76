/** What a kind of puzzle gives the rest of finestep. Nothing above this folder knows a kind by name. */
import type { KindName, ReadOptions, Sizes, StateArray, StateBatch } from "../types.js";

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
  /** Reads a state, which may break a rule. Throws a row error that names `field`. */
  parseState(text: string, field: string): State;
  format(state: State): string;
  fault(state: State): Fault | undefined;
  /** For a state without a fault. */
  isSolved(state: State): boolean;
  /** Each distinct move that a player may make from a state without a fault. */
  moves(state: State): Iterable<PlayedMove<State>>;
}

/** What the generator is to make. */
export interface Shape {
  /** The kernel's `SIZES`. */
  sizes: number[];
  /** About how long the problem's text is. */
  textBytes: number;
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

export interface Kind<State = unknown> {
  readonly name: KindName;
  /** Its number in assembly/kinds/registry.ts. */
  readonly kernelId: number;
  /** Whether text without a kind is meant as this one, even if it is faulty. */
  claims(text: string): boolean;
  /** Reads a problem in any of its accepted forms. Throws a row error. */
  parse(text: string, options: ReadOptions): Puzzle<State>;
  /** The problem in the `inputs` of a FineReason row, if it is of this kind. */
  fromFineReason(inputs: Fields): string | undefined;
  /** The problem in the `metadata` of a Reasoning Gym item, if it is of this kind. */
  fromReasoningGym(dataset: string, metadata: Fields): string | undefined;
  /** Checks the size options, and fills in the defaults for a difficulty. */
  shape(options: Sizes & ReadOptions, difficulty: number): Shape;
  /** The kernel's effort at which a given problem is rated difficulty 2, 3, 4 and 5. */
  readonly effortLevels: readonly number[];
  batchLayout(batch: StateBatch): BatchLayout;
}
