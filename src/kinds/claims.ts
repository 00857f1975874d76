/** What a kind gives `annotate`: a reader of claims, and the meaning of the facts that they state. */
import type { ClaimType } from "../types.js";
import type { Span } from "./kind.js";

/** A claim as the text makes it, before it is labelled. Its offsets are UTF-16 units of the model's own text. */
export interface Statement<Fact = unknown> extends Span {
  type: ClaimType;
  /** Whether the words offer it as a trial or a condition. */
  assumed: boolean;
  /** What it says of the puzzle. An equation about other numbers than a hand's has no facts. */
  facts: readonly Fact[];
  /** Set where the text alone settles it, as it does an equation's arithmetic. */
  valid?: boolean;
  /** Whether it shows the whole puzzle, so that a placement which it leaves out no longer stands. */
  isWhole?: boolean;
  /** The offset at which it stops standing, for a condition or a trial that the text drops at once. */
  until?: number;
}

/** A fact is the least that a claim can say, such as "this cell is not 3". The tracker treats it as opaque. */
export interface Claiming<State, Rules, Fact = unknown> {
  /** Reads the claims in order, in linear time. Text in doubt gives none, and so does a restatement of `start`. */
  read(text: string, puzzle: Rules, start: State): Iterable<Statement<Fact>>;
  /** Equal for facts that say the same. */
  key(fact: Fact): number | string;
  /** Whether a fact places something, unlike an exclusion. */
  places(fact: Fact): boolean;
  /** The standing facts that a new one takes back, as a second digit in a cell does the first. */
  displaced(puzzle: Rules, fact: Fact, standing: readonly Fact[]): Fact[];
  /** Whether a fact breaks a rule, given `start` and the other facts that stand. Those may break rules themselves. */
  breaksRule(puzzle: Rules, start: State, fact: Fact, standing: readonly Fact[]): boolean;
  /** Whether a state, which may be partial or break a rule, already makes a fact true. */
  holds(puzzle: Rules, fact: Fact, state: State): boolean;
  /**
   * The least extensions of a state in which a fact holds. Every solution that continues the state and agrees with
   * the fact continues one of them. They may break rules.
   */
  ways(puzzle: Rules, fact: Fact, state: State): State[];
  /** What the puzzle's own `remaining` is for a state: how far some placements leave `start` from a full one. */
  remaining(puzzle: Rules, start: State, placements: readonly Fact[]): number;
  /** Whether trying is how the puzzle is solved, so that only a claim that is not valid is an error. */
  readonly isSolvedByTrying?: boolean;
}
