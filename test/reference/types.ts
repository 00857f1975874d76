/** What a kind supplies to join the conformance suite. Nothing in this folder imports the product. */
import type { Random } from "./random.js";

export interface Sample {
  problem: string;
  state: string;
}

export interface PlainMove<State> {
  /** The move as a player writes it. */
  move: string;
  /** Equal for two ways to write one move, such as `3 + 4` and `4 + 3`. */
  key: string;
  state: State;
}

export interface Lookahead {
  rounds: number;
  needsGuess: boolean;
}

export interface PlainStep {
  type: string;
  move: string | null;
  text: string;
}

/** The rules of one problem. */
export interface Puzzle<State = unknown> {
  start: State;
  /** Throws on text that is not a state. */
  parse(text: string): State;
  print(state: State): string;
  breaksRule(state: State): boolean;
  /** Whether a state that breaks no rule is a solution. */
  solved(state: State): boolean;
  /** Whether the defined tree ends at a solution, for a kind whose tree may go on below one. */
  endsTree?(state: State): boolean;
  /** The children in the defined tree, in order, of a state that breaks no rule. */
  children(state: State): State[];
  /** Children in an order that keeps a search short. Some child is solvable exactly when the state is. */
  branches(state: State): State[];
  /** Every move that a player may make from a state that breaks no rule. */
  moves(state: State): PlainMove<State>[];
  /** Whether play from `earlier` can have led to `later`. */
  continues(earlier: State, later: State): boolean;
  /** The moves made since the start. */
  depth(state: State): number;
  /** What a glance at a state shows, by name. None of it may give a label away. */
  cues(state: State): Record<string, number>;
  /** Counts that a glance or one round of forced moves shows. A pair may differ in them, but too little to tell. */
  tallies?(state: State): Record<string, number>;
  /** The rounds of forced moves until a dead end shows, or until they run out, which means that it needs a guess. */
  lookahead?(state: State): Lookahead;
  /** Gives the label that a proof shows. Throws on a step that the state and the earlier steps do not justify. */
  replay?(state: State, proof: readonly PlainStep[]): boolean;
  /** The state as `checkBatch` takes it, or `null` when that form cannot express it. */
  pack(state: State): Uint8Array | BigInt64Array | null;
}

export interface Reference {
  kind: string;
  load(problem: string): Puzzle;
  /** Any problem with any state of it: solvable, dead or broken, and on or off the defined tree. */
  sample(random: Random): Sample;
  /** The same problem under a random symmetry. */
  disguise(problem: string, random: Random): string;
  /** One text for all disguises of a problem, found by brute force, so only for the smallest sizes. */
  canonical(problem: string): string;
  /** Whether a problem has the property that `generate` promises for its kind. */
  wellPosed(problem: string): boolean;
  /** The work that a plain search spends on a problem. */
  effort(problem: string): number;
}
