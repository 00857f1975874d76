/** A number of the hand, or two terms joined by an operator. */
import { CLOSE, OPEN, SPACE } from "../values.js";
import { calculate, type Fraction, fraction, type Operator } from "./fraction.js";

export interface Term {
  /** Every operation stands in brackets: `((4 * 5) - 6)`. */
  readonly text: string;
  /** Gives undefined when it divides by zero. */
  value: Fraction | undefined;
  parts?: readonly [Term, Operator, Term];
}

/** Most terms on the way to an answer are never shown, so the text of one is made when it is asked for. */
class LazyTerm implements Term {
  constructor(
    readonly value: Fraction | undefined,
    readonly parts: readonly [Term, Operator, Term] | undefined,
    private written: string | undefined,
  ) {}

  get text(): string {
    this.written ??= String.fromCharCode(...spell(this, []));
    return this.written;
  }
}

/** Adds a term's characters to a list, which is several times as fast as joining the texts of its parts. */
function spell(term: Term, codes: number[]): number[] {
  const { parts } = term;
  if (!parts) {
    const { text } = term;
    for (let at = 0; at < text.length; at++) codes.push(text.charCodeAt(at));
    return codes;
  }
  codes.push(OPEN);
  spell(parts[0], codes).push(SPACE, parts[1].charCodeAt(0), SPACE);
  spell(parts[2], codes).push(CLOSE);
  return codes;
}

export function numberTerm(value: bigint): Term {
  return new LazyTerm(fraction(value), undefined, `${value}`);
}

/** A `bigint` is slow to make and to print, so small numbers come from a table. */
const SMALL_TERMS = Array.from({ length: 1000 }, (_, value) => numberTerm(BigInt(value)));

/** The value must be a safe integer that is not negative. */
export function integerTerm(value: number): Term {
  return value < SMALL_TERMS.length ? SMALL_TERMS[value] : numberTerm(BigInt(value));
}

export function joinTerms(left: Term, operator: Operator, right: Term): Term {
  const value = left.value && right.value && calculate(left.value, operator, right.value);
  return new LazyTerm(value, [left, operator, right], undefined);
}

/** Removes a term's numbers from a list. It returns false when one is missing. */
export function removeNumbers(term: Term, unused: (Term | undefined)[]): boolean {
  if (term.parts) return removeNumbers(term.parts[0], unused) && removeNumbers(term.parts[2], unused);
  // Small numbers are mostly one object, which spares comparing their texts.
  const same = unused.indexOf(term);
  const place = same >= 0 ? same : unused.findIndex((other) => other?.text === term.text);
  if (place >= 0) unused[place] = undefined;
  return place >= 0;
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

export function numbersOf(term: Term): string[] {
  return term.parts ? [...numbersOf(term.parts[0]), ...numbersOf(term.parts[2])] : [term.text];
}

export function withoutOuterBrackets({ text, parts }: Term): string {
  return parts ? text.slice(1, -1) : text;
}
