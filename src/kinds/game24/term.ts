/** A number of the hand, or two terms joined by an operator. */
import { calculate, type Fraction, fraction, type Operator } from "./fraction.js";

export interface Term {
  /** Every operation stands in brackets: `((4 * 5) - 6)`. */
  text: string;
  /** Nothing when it divides by zero. */
  value: Fraction | undefined;
  parts?: readonly [Term, Operator, Term];
}

const SIGNS = { "+": " + ", "-": " - ", "*": " * ", "/": " / " };

export function numberTerm(value: bigint): Term {
  return { text: `${value}`, value: fraction(value), parts: undefined };
}

/** A `bigint` is dear to make and to print, so the usual numbers come from a table. */
const SMALL_TERMS = Array.from({ length: 1000 }, (_, value) => numberTerm(BigInt(value)));

/** For a safe integer that is not negative. */
export function wholeTerm(value: number): Term {
  return value < SMALL_TERMS.length ? SMALL_TERMS[value] : numberTerm(BigInt(value));
}

export function joinTerms(left: Term, operator: Operator, right: Term): Term {
  return {
    text: `(${left.text}${SIGNS[operator]}${right.text})`,
    value: left.value && right.value && calculate(left.value, operator, right.value),
    parts: [left, operator, right],
  };
}

/** Strikes a term's numbers off a list. False when one is not there. */
export function strikeNumbers(term: Term, unused: (Term | undefined)[]): boolean {
  if (term.parts) return strikeNumbers(term.parts[0], unused) && strikeNumbers(term.parts[2], unused);
  for (let place = 0; place < unused.length; place++) {
    if (unused[place]?.text !== term.text) continue;
    unused[place] = undefined;
    return true;
  }
  return false;
}

export function commutes(operator: Operator): boolean {
  return operator === "+" || operator === "*";
}

/** Equal for terms that differ only in the order of a sum's or a product's operands. */
export function keyOf({ text, parts }: Term): string {
  if (!parts) return text;
  const operands = [keyOf(parts[0]), keyOf(parts[2])];
  return `(${(commutes(parts[1]) ? operands.sort() : operands).join(parts[1])})`;
}
