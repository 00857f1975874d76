import { badRow, quote } from "../../errors.js";
import { LIMITS } from "../../limits.js";
import type { Fault, PlayedMove, Puzzle } from "../kind.js";
import { remove } from "../lists.js";
import { parseTerm } from "./expression.js";
import { compare, type Fraction, formatFraction, type Operator } from "./fraction.js";
import { formatHand, type Hand, whyUnsearchable } from "./hand.js";
import { commutes, joinTerms, keyOf, removeNumbers, type Term } from "./term.js";

export type Terms = readonly Term[];

/** The order of the defined tree. `true` puts the later term first. */
export const OPERATIONS: readonly [Operator, boolean][] = [
  ["+", false],
  ["*", false],
  ["-", false],
  ["-", true],
  ["/", false],
  ["/", true],
];

/** The term must not divide by zero. */
export function valueText(term: Term): string {
  return formatFraction(term.value as Fraction);
}

/** Joins the terms at two positions. It gives undefined for a division by zero. */
export function joinAt(state: Terms, left: number, operator: Operator, right: number): Terms | undefined {
  const made = joinTerms(state[left], operator, state[right]);
  return made.value && [made, ...state.filter((_, position) => position !== left && position !== right)];
}

export class Game24 implements Puzzle<Terms> {
  readonly start: Terms;
  private canonical: string | undefined;

  constructor(readonly hand: Hand) {
    this.start = hand.terms;
  }

  get text(): string {
    this.canonical ??= formatHand(this.hand);
    return this.canonical;
  }

  get unsearchable(): string | undefined {
    return whyUnsearchable(this.hand);
  }

  parseState(text: string, field: string): Terms {
    if (text.length > LIMITS.answerChars)
      throw badRow(field, `has more than ${LIMITS.answerChars} characters`);
    const list = text.trim().replace(/^\[(.*)\]$/s, "$1");
    // Numbers with only spaces between them are a list too, as in a problem.
    const items = list.split(/[,(*/+]|- /.test(list) ? "," : /\s+/, LIMITS.handNumbers + 1);
    if (items.length > LIMITS.handNumbers) throw badRow(field, `has more than ${LIMITS.handNumbers} terms`);
    return items.map((item) => {
      const written = item.trim().replace(/^(["'])(.*)\1$/s, "$2");
      const term = parseTerm(written);
      if ("fault" in term) throw badRow(field, `the term ${quote(written)} ${term.cause}`);
      return term;
    });
  }

  format(state: Terms): string {
    return state.length === 1 ? state[0].text : state.map(({ text }) => text).join(", ");
  }

  toNumbers(state: Terms): number[] {
    return state.flatMap(({ value }) =>
      value ? [Number(value.numerator), Number(value.denominator)] : [1, 0],
    );
  }

  fault(state: Terms): Fault | undefined {
    const unused: (Term | undefined)[] = this.start.slice();
    for (const term of state) if (!removeNumbers(term, unused)) return "wrong_numbers";
    for (const term of unused) if (term) return "wrong_numbers";
    return state.every(({ value }) => value) ? undefined : "rule_broken";
  }

  isSolved(state: Terms): boolean {
    return (
      state.length === 1 &&
      state[0].value?.denominator === 1n &&
      state[0].value.numerator === this.hand.target
    );
  }

  remaining(state: Terms): number {
    return state.length - 1;
  }

  *moves(state: Terms): Iterable<PlayedMove<Terms>> {
    const listed = new Set<string>();
    for (let first = 0; first < state.length; first++) {
      for (let second = first + 1; second < state.length; second++) {
        for (const [operator, reversed] of OPERATIONS) {
          const [left, right] = reversed ? [second, first] : [first, second];
          const operands = [valueText(state[left]), valueText(state[right])];
          const key = `${operator} ${commutes(operator) ? operands.sort() : operands}`;
          const played = listed.has(key) ? undefined : this.play(state, left, operator, right);
          listed.add(key);
          if (played) yield played;
        }
      }
    }
  }

  /** A move that only repeats an earlier one is left out. */
  children(state: Terms): PlayedMove<Terms>[] {
    return [...this.moves(state)];
  }

  *lastMoves(state: Terms): Iterable<PlayedMove<Terms>> {
    for (const [position, { parts }] of state.entries()) {
      if (!parts) continue;
      const before = [parts[0], parts[2], ...state.toSpliced(position, 1)];
      if (!before.every(({ value }) => value)) continue;
      const played = this.play(before, 0, parts[1], 1);
      if (played) yield { move: played.move, state: before };
    }
  }

  extent(): { size: number } {
    return { size: this.start.length };
  }

  distance(earlier: Terms, later: Terms): number | undefined {
    const unused = earlier.map(keyOf);
    const isBuilt = (term: Term): boolean =>
      remove(unused, keyOf(term)) ||
      (term.parts !== undefined && isBuilt(term.parts[0]) && isBuilt(term.parts[2]));
    return later.every(isBuilt) && unused.length === 0 ? earlier.length - later.length : undefined;
  }

  play(state: Terms, left: number, operator: Operator, right: number): PlayedMove<Terms> | undefined {
    const next = joinAt(state, left, operator, right);
    if (!next) return undefined;
    const [made] = next;
    const sum = `${valueText(state[left])} ${operator} ${valueText(state[right])} = ${valueText(made)}`;
    return { move: `${sum} ${this.leftText(next)}`, state: next };
  }

  leftText(state: Terms): string {
    const values = state.map(({ value }) => value as Fraction).sort(compare);
    return `(left: ${values.map(formatFraction).join(" ")})`;
  }
}
