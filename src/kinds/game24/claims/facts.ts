/** A fact about a hand says that a term is made. These functions build states from such facts. */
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

/** Equal for terms that `isSame` takes for the same. */
export function keyOf(term: Term): string {
  const { parts } = term;
  if (!parts) return term.text;
  const left = keyOf(parts[0]);
  const right = keyOf(parts[2]);
  return commutes(parts[1]) && right < left ? `(${right}${parts[1]}${left})` : `(${left}${parts[1]}${right})`;
}

function occurrences(term: Term, within: Term): number {
  const { parts } = within;
  if (!parts) return 0;
  return isSame(term, within) ? 1 : occurrences(term, parts[0]) + occurrences(term, parts[2]);
}

export function copiesIn(term: Term, state: Terms): number {
  let count = 0;
  for (let at = 0; at < state.length; at++) count += occurrences(term, state[at]);
  return count;
}

/** Takes a term out of `unused`, or else its parts. Gives whether they were all there. */
function take(term: Term, unused: (Term | undefined)[]): boolean {
  for (let at = 0; at < unused.length; at++) {
    const other = unused[at];
    if (other === undefined || !isSame(term, other)) continue;
    unused[at] = undefined;
    return true;
  }
  const { parts } = term;
  return parts !== undefined && take(parts[0], unused) && take(parts[2], unused);
}

/** The state after a term is made of its terms, if they can make it. */
export function withTerm(term: Term, state: Terms): Terms | undefined {
  const { parts } = term;
  if (!parts || state.length < 2) return undefined;
  const unused: (Term | undefined)[] = state.slice();
  if (!take(parts[0], unused) || !take(parts[2], unused)) return undefined;
  const next = [term];
  for (const left of unused) if (left) next.push(left);
  return next;
}

/** The least extension of a state in which a fact holds, if there is one. */
export function withFact({ term, copies }: Made, from: Terms): Terms | undefined {
  let state: Terms | undefined = from;
  // Each time that it is made, there is one more of it.
  for (let count = copiesIn(term, from); state && count < copies; count++) state = withTerm(term, state);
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
