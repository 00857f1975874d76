/** What a kind supplies to join the tests of `verify`, as `notations` in `KIND-notations.ts` beside its reference. */
import type { Random } from "./random.js";

/** Rewrites canonical text as a model might. */
export type Notation = (text: string, problem: string) => string;

export interface Notations {
  /** Of any state. */
  states: Notation[];
  /** Of a solution, besides those. */
  solutions: Notation[];
  moves: Notation[];
  /** A state with one change, which the reference then judges. */
  change(state: string, problem: string, random: Random): string;
  /** Something in the form of a move, legal or not. `move` is a legal one. */
  slip(move: string, problem: string, random: Random): string;
}

export async function notationsOf(kind: string): Promise<Notations> {
  return (await import(`./${kind}-notations.ts`)).notations;
}
