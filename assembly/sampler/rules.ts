import { Random } from "../random";
import { Rules } from "../search/rules";

/** Two states look alike when the lanes of their `features` differ by at most this in all. */
export const MAX_GAP: i32 = 16;
/** The weight of a feature in which the states of a pair may never differ. */
export const MUST_MATCH: i32 = 256;

/**
 * What a kind gives `samplePairs`, which calls `prepare` and `prepareTree` first. The kind keeps one solution, the
 * guide. `search`, `horizon`, `lookahead` and `writeState` must work on every node that `advance` builds, and must
 * leave the nodes down to that one as they were.
 */
export interface SamplerRules extends Rules {
  /** Takes the solution that `search` has just found below a node as the guide. It is called for the root first. */
  keepSolution(depth: i32): void;
  /** Plays any move of a player, and records it in `path`. The nodes above `depth + 1` stay as they were. */
  advance(depth: i32, move: i32): void;
  /** Advances from the root by `depth` moves that agree with the guide, in a random order. False if there are fewer. */
  followGuide(depth: i32, random: Random): bool;
  /** Whether a legal move agrees with the guide. From a node that does not, any answer will do. */
  agrees(depth: i32, move: i32): bool;
  /** Whether a problem of this kind usually has many solutions. It sets only the order of the tests on a move. */
  hasManySolutions(): bool;
  /** Whether a small change to the guide shows that a legal move is solvable, which saves a search. False will always do. */
  isNearGuide(depth: i32, move: i32): bool;
  /**
   * Puts in `moveList` a node's legal moves that have an alternative, and gives their number. To save trials, it may
   * leave out those that `rounds` rounds of forced moves make or rule out. With 0 rounds the node may break a rule.
   */
  listOpenMoves(depth: i32, rounds: i32): i32;
  /** Eight 16-bit counts of what a glance shows of a node and its last move, each times its weight. They may wrap. */
  features(depth: i32): v128;
  /** Gives a hash that is equal for nodes that a person would call the same state, in whatever order they were reached. */
  identity(depth: i32): u64;
  /** Gives a variant of `move` that breaks a rule, or `NO_MOVE`. */
  spoil(depth: i32, move: i32, random: Random): i32;
  /** Roughly the nanoseconds that `advance` and a round of forced moves take. */
  roundCost(): i32;
}
