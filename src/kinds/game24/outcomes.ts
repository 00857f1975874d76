/** What one move can make of two values, forwards and backwards. */

import { calculate, compare, equal, type Fraction, formatFraction, type Operator } from "./fraction.js";
import { OPERATIONS } from "./puzzle.js";

export interface Outcome {
  value: Fraction;
  operator: Operator;
  /** Whether the second value is the left operand. */
  reversed: boolean;
}

/** The distinct results of joining two values, in ascending order, each with the first operation that gives it. */
export function outcomes(a: Fraction, b: Fraction, signed: boolean): Outcome[] {
  const found: Outcome[] = [];
  for (const [operator, reversed] of OPERATIONS) {
    const value = reversed ? calculate(b, operator, a) : calculate(a, operator, b);
    if (value && (signed || value.numerator >= 0n) && !found.some((other) => equal(other.value, value)))
      found.push({ value, operator, reversed });
  }
  return found.sort((first, second) => compare(first.value, second.value));
}

/** The values that make the target in one move with `value`. Gives undefined when any does, as zero times anything is zero. */
export function partners(value: Fraction, target: Fraction, signed: boolean): Fraction[] | undefined {
  if (value.numerator === 0n && target.numerator === 0n) return undefined;
  // Each operation is undone by one of the others. With a zero that can fail, so each is checked forwards.
  return outcomes(target, value, signed)
    .map((outcome) => outcome.value)
    .filter((other) => outcomes(value, other, signed).some((outcome) => equal(outcome.value, target)));
}

export function listValues(values: readonly Fraction[], lastWord?: string): string {
  const texts = values.map(formatFraction);
  return lastWord && texts.length > 1
    ? `${texts.slice(0, -1).join(", ")} ${lastWord} ${texts.at(-1)}`
    : texts.join(", ");
}
