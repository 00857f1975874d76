/** A number of the hand, or two terms joined by an operator. */
import { calculate, type Fraction, fraction, type Operator } from "./fraction.js";

export interface Term {
  /** Every operation stands in brackets: `((4 * 5) - 6)`. */
  text: string;
  /** Nothing when it divides by zero. */
  value: Fraction | undefined;
  parts?: readonly [Term, Operator, Term];
}

export function numberTerm(value: bigint): Term {
  return { text: `${value}`, value: fraction(value) };
}

export function joinTerms(left: Term, operator: Operator, right: Term): Term {
  return {
    text: `(${left.text} ${operator} ${right.text})`,
    value: left.value && right.value && calculate(left.value, operator, right.value),
    parts: [left, operator, right],
  };
}

export function numbersIn(term: Term): Term[] {
  return term.parts ? [...numbersIn(term.parts[0]), ...numbersIn(term.parts[2])] : [term];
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
