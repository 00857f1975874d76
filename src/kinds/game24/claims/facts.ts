/** A fact about a hand says that a term is made. These functions build states from such facts. */
import { removeFirst } from "../../lists.js";
import type { Terms } from "../puzzle.js";
import { commutes, type Term } from "../term.js";

export interface Made {
  term: Term;
  /** How often it is made. With the hand 2 2 3 3, a second `2 * 3` says more than the first. */
  copies: number;
}

export function isSame(a: Term, b: Term): boolean {
  if (a === b) return true;
  if (!a.parts || !b.parts) return !a.parts && !b.parts && a.text === b.text;
  const operator = a.parts[1];
  return (
    operator === b.parts[1] &&
    ((isSame(a.parts[0], b.parts[0]) && isSame(a.parts[2], b.parts[2])) ||
      (commutes(operator) && isSame(a.parts[0], b.parts[2]) && isSame(a.parts[2], b.parts[0])))
  );
}

function occurrences(term: Term, within: Term): number {
  if (!within.parts) return 0;
  return isSame(term, within) ? 1 : occurrences(term, within.parts[0]) + occurrences(term, within.parts[2]);
}

export function copiesIn(term: Term, state: Terms): number {
  return state.reduce((count, within) => count + occurrences(term, within), 0);
}

function take(term: Term, unused: Term[]): boolean {
  return removeFirst(unused, (other) => isSame(term, other)) || takeParts(term, unused);
}

function takeParts({ parts }: Term, unused: Term[]): boolean {
  return parts !== undefined && take(parts[0], unused) && take(parts[2], unused);
}

/** The state after a term is made of its terms, if they can make it. */
export function withTerm(term: Term, state: Terms): Terms | undefined {
  const unused = [...state];
  return takeParts(term, unused) ? [term, ...unused] : undefined;
}

/** The least extension of a state in which a fact holds, if there is one. */
export function withFact({ term, copies }: Made, from: Terms): Terms | undefined {
  let state: Terms | undefined = from;
  while (state && copiesIn(term, state) < copies) state = withTerm(term, state);
  return state;
}

/** Gives the cards to the facts, latest first. It returns the state that they make, and those that got none. */
export function deal(cards: Terms, facts: readonly Made[]): { state: Terms; displaced: Made[] } {
  let state = cards;
  const displaced: Made[] = [];
  for (let index = facts.length - 1; index >= 0; index--) {
    const next = withFact(facts[index], state);
    if (next) state = next;
    else displaced.push(facts[index]);
  }
  return { state, displaced };
}
