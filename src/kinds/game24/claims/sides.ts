/** Parses one side of an equation where it stands in prose. Unlike an answer, it may hold decimals and powers. */
import type { Span } from "../../kind.js";
import { CLOSE, codeAt, isDigit, OPEN, SPACE } from "../../values.js";
import { calculate, type Fraction, fraction, type Operator } from "../fraction.js";

export interface Side extends Span {
  /** As it is written. It is undefined for a division by zero, and for a value that is too large to work out. */
  value: Fraction | undefined;
  /** How many numbers it holds. */
  size: number;
  /** A number has none, and neither has a power or a factorial. */
  parts?: readonly [Side, Operator, Side];
  /** The decimal places of a number. */
  places?: number;
  /** Whether its writer may have meant something else, as by `6/2(1 + 2)` or `8 minus 3 times 2`. */
  isAmbiguous?: boolean;
}

export const MAX_DEPTH = 24;
const MAX_SIZE = 64;
const MAX_DIGITS = 40;
const MAX_EXPONENT = 64n;
const MAX_FACTORIAL = 30n;
const BOUND = 10n ** 60n;

const NUMBER = /(?:[1-9]\d{0,2}(?:,\d{3}){1,9}(?!\d)|\d+)(?:\.(\d+)(?:\.{2,3}|…| ?\\[lc]?dots)?)?/y;
const OPERATOR =
  / ?(?:([+/]|-(?![->])|\*(?!\*))|(x(?![a-z])|times|multiplied by|plus|minus|divided by|over))(?= ?-? ?[\d([{])/iy;
const WORDS: Record<string, Operator | undefined> = { plus: "+", minus: "-", "divided by": "/", over: "/" };
/** A superscript has lost its digits and left only a `^`, so a sign may not follow one. */
const POWER = /(?:\^|\*\*| \^ | \*\* )(?=[\d({])/y;
/** Any other `!` is an exclamation. */
const FACTORIAL = /!(?= ?[+*/]| [-=] |-\d|\) ?[-+*/=])/y;
/** Our own notation writes a value as `7/9`, and spaces its operators. */
const TIGHT_FRACTION = /-?\d+\/\d+(?![\d/]|\.\d)/y;
const CLOSERS: Record<string, string | undefined> = { "(": ")", "[": "]", "{": "}" };

/** Matches a sticky pattern at an offset. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

function bounded(value: Fraction | undefined): Fraction | undefined {
  return value && value.numerator < BOUND && value.numerator > -BOUND && value.denominator < BOUND
    ? value
    : undefined;
}

function joined(left: Side, operator: Operator, right: Side, isAmbiguous = false): Side {
  return {
    start: left.start,
    end: right.end,
    value: left.value && right.value && bounded(calculate(left.value, operator, right.value)),
    size: left.size + right.size,
    parts: [left, operator, right],
    isAmbiguous: isAmbiguous || left.isAmbiguous || right.isAmbiguous,
  };
}

function negated(side: Side, start: number): Side {
  const value = side.value && fraction(-side.value.numerator, side.value.denominator);
  if (!side.parts) return { ...side, start, value };
  const zero = { start, end: start, value: fraction(0n), size: 0 };
  return joined(zero, "-", side);
}

function wholeUpTo({ value }: Side, most: bigint): bigint | undefined {
  return value?.denominator === 1n && value.numerator >= 0n && value.numerator <= most
    ? value.numerator
    : undefined;
}

function power(base: Side, exponent: Side): Fraction | undefined {
  const times = wholeUpTo(exponent, MAX_EXPONENT);
  if (!base.value || times === undefined) return undefined;
  return bounded({ numerator: base.value.numerator ** times, denominator: base.value.denominator ** times });
}

function factorial(side: Side): Fraction | undefined {
  const last = wholeUpTo(side, MAX_FACTORIAL);
  if (last === undefined) return undefined;
  let product = 1n;
  for (let factor = 2n; factor <= last; factor++) product *= factor;
  return fraction(product);
}

/** Recursive descent, with a bound on depth and size. It stops before an operator that has no operand. */
export class SideParser {
  /** Where a caller goes on reading. After a bracket that never closes it lies inside that, which keeps reading linear. */
  resumeAt = 0;
  private numbers = 0;
  private hasWords = false;

  constructor(private readonly text: string) {}

  /** The longest expression that starts at an offset. */
  parse(at: number): Side | undefined {
    this.numbers = 0;
    this.hasWords = false;
    this.resumeAt = at;
    const side = this.operation(at, 0, true);
    if (!side) return undefined;
    this.resumeAt = Math.max(this.resumeAt, side.end);
    if (this.hasWords && side.size > 2) side.isAmbiguous = true;
    return side;
  }

  private operation(at: number, depth: number, isSum: boolean): Side | undefined {
    const { text } = this;
    const { resumeAt } = this;
    let left = isSum ? this.operation(at, depth, false) : this.factor(at, depth);
    while (left && this.resumeAt === resumeAt) {
      const next = codeAt(text, left.end);
      const isImplied = next === OPEN || (isDigit(next) && codeAt(text, left.end - 1) === CLOSE);
      const match = isImplied ? undefined : matchAt(OPERATOR, text, left.end);
      if (match === null) break;
      const word = match?.[2]?.toLowerCase();
      const operator = (match?.[1] ?? WORDS[word ?? ""] ?? "*") as Operator;
      if (isSum !== (operator === "+" || operator === "-")) break;
      const from = left.end + (match?.[0].length ?? 0);
      const right = isSum ? this.operation(from, depth, false) : this.divisor(from, depth);
      if (!right) break;
      this.hasWords ||= word !== undefined && word !== "x";
      const isUnclear = isImplied && (left.parts?.[1] === "/" || left.places !== undefined);
      left = joined(left, operator, right, isUnclear);
    }
    return left;
  }

  private divisor(at: number, depth: number): Side | undefined {
    const top = this.factor(at, depth);
    if (!top || codeAt(this.text, at) !== SPACE || !matchAt(TIGHT_FRACTION, this.text, at + 1)) return top;
    const bottom = this.factor(top.end + 1, depth);
    return bottom ? joined(top, "/", bottom) : top;
  }

  private factor(from: number, depth: number): Side | undefined {
    const { text } = this;
    const at = codeAt(text, from) === SPACE ? from + 1 : from;
    if (depth > MAX_DEPTH || this.numbers >= MAX_SIZE) return undefined;
    if (text[at] === "-") {
      const side = this.factor(at + 1, depth + 1);
      return side && negated(side, at);
    }
    const base = isDigit(codeAt(text, at)) ? this.number(at) : this.bracket(at, depth);
    if (!base) return undefined;
    const { start, end, size } = base;
    if (text[end] === "!" && matchAt(FACTORIAL, text, end))
      return { start, end: end + 1, value: factorial(base), size: size + 1 };
    const sign = matchAt(POWER, text, end);
    const exponent = sign && this.factor(end + sign[0].length, depth + 1);
    if (!exponent) return base;
    const isAmbiguous = base.places !== undefined || text[exponent.start] === "(";
    return { start, end: exponent.end, value: power(base, exponent), size: size + 1, isAmbiguous };
  }

  private number(start: number): Side {
    const [written, decimals] = matchAt(NUMBER, this.text, start) as RegExpExecArray;
    const end = start + written.length;
    this.numbers++;
    if (written.length > MAX_DIGITS) return { start, end, value: undefined, size: 1 };
    if (written.length < 4 && !decimals) return { start, end, value: fraction(BigInt(+written)), size: 1 };
    const value = fraction(BigInt(written.replace(/\D/g, "")), 10n ** BigInt(decimals?.length ?? 0));
    return { start, end, value, size: 1, places: decimals?.length };
  }

  private bracket(start: number, depth: number): Side | undefined {
    const closer = CLOSERS[this.text[start]];
    if (!closer) return undefined;
    const { resumeAt } = this;
    const inner = this.operation(start + 1, depth + 1, true);
    if (this.resumeAt !== resumeAt) return undefined;
    const end = inner && (codeAt(this.text, inner.end) === SPACE ? inner.end + 1 : inner.end);
    if (inner && end && this.text[end] === closer) return { ...inner, start, end: end + 1 };
    this.resumeAt = start + 1;
    return undefined;
  }
}
