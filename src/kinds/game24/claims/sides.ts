/** Parses one side of an equation where it stands in prose. Unlike an answer, it may hold decimals and powers. */
import type { Span } from "../../kind.js";
import { CLOSE, codeAt, isDigit, OPEN, SPACE, ZERO } from "../../values.js";
import { calculate, type Fraction, fraction, type Operator } from "../fraction.js";
import { integerTerm } from "../term.js";

export interface Side extends Span {
  /** As it is written. It is undefined for a division by zero, and for a value that is too large to work out. */
  value: Fraction | undefined;
  /** How many numbers it holds. */
  size: number;
  /** A number has none, and neither has a power or a factorial. */
  parts: readonly [Side, Operator, Side] | undefined;
  /** The decimal places of a number. */
  places: number | undefined;
  /** Whether its writer may have meant something else, as by `6/2(1 + 2)` or `8 minus 3 times 2`. */
  isAmbiguous: boolean;
}

export const MAX_DEPTH = 24;
const MAX_SIZE = 64;
const MAX_DIGITS = 40;
/** A number with fewer digits is read without a pattern. */
const SHORT = 10;
const MAX_EXPONENT = 64n;
/** The largest whose factorial is a safe integer. */
const MAX_FACTORIAL = 18n;
const BOUND = 10n ** 60n;

const NUMBER = /(?:[1-9]\d{0,2}(?:,\d{3}){1,9}(?!\d)|\d+)(?:\.(\d+)(?:\.{2,3}|…| ?\\[lc]?dots)?)?/y;
const OPERATOR_WORD = /(?:x|times|multiplied by|plus|minus|divided by|over)(?= ?-?[\d([{])/iy;
const WORDS: Record<string, Operator | undefined> = { plus: "+", minus: "-", "divided by": "/", over: "/" };
/** A superscript has lost its digits and left only a `^`, so a sign may not follow one. */
const POWER = /(?:\^|\*\*| \^ | \*\* )(?=[\d({])/y;
/** Any other `!` is an exclamation. */
const FACTORIAL = /!(?= ?[+*/]| [-=] |-\d|\) ?[-+*/=])/y;
/** Our own notation writes a value as `7/9`, and spaces its operators. */
const TIGHT_FRACTION = / -?\d+\/\d+(?![\d/]|\.\d)/y;
const MIXED_FRACTION = /(?<=\d)\(\d+\/\d+\)/y;
/** Arithmetic that is too long to read is skipped whole. */
const RUN = /[-\d+*/^!.,()[\]{} ]*/y;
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

/** Every side is made here, since objects of one shape are much faster to read. */
function sideOf(start: number, end: number, value: Fraction | undefined, size = 1): Side {
  return { start, end, value, size, parts: undefined, places: undefined, isAmbiguous: false };
}

function joined(left: Side, operator: Operator, right: Side): Side {
  const value = left.value && right.value && bounded(calculate(left.value, operator, right.value));
  const side = sideOf(left.start, right.end, value, left.size + right.size);
  side.parts = [left, operator, right];
  side.isAmbiguous = left.isAmbiguous || right.isAmbiguous;
  return side;
}

function negated(side: Side, start: number): Side {
  if (side.parts) return joined(sideOf(start, start, fraction(0n), 0), "-", side);
  side.start = start;
  side.value &&= { numerator: -side.value.numerator, denominator: side.value.denominator };
  return side;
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
  let product = 1;
  for (let factor = Number(last); factor > 1; factor--) product *= factor;
  return integerTerm(product).value;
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
    const side = this.sum(at, 0);
    if (this.numbers >= MAX_SIZE) {
      this.resumeAt = at + (matchAt(RUN, this.text, at) as RegExpExecArray)[0].length;
      return undefined;
    }
    if (!side) return undefined;
    this.resumeAt = Math.max(this.resumeAt, side.end);
    if (this.hasWords && side.size > 2) side.isAmbiguous = true;
    return side;
  }

  private sum(at: number, depth: number): Side | undefined {
    const { resumeAt } = this;
    let left = this.product(at, depth);
    while (left && this.resumeAt === resumeAt) {
      const sign = this.signAt(left.end);
      if (sign?.operator !== "+" && sign?.operator !== "-") break;
      const right = this.product(sign.end, depth);
      if (!right) break;
      left = joined(left, sign.operator, right);
    }
    return left;
  }

  private product(at: number, depth: number): Side | undefined {
    const { resumeAt } = this;
    let left = this.factor(at, depth);
    while (left && this.resumeAt === resumeAt) {
      const sign = this.signAt(left.end);
      if (sign?.operator !== "*" && sign?.operator !== "/") break;
      const right = this.divisor(sign.end, depth);
      if (!right) break;
      const isImplied = sign.end === left.end;
      // LaTeX's mixed number 3\frac{1}{2} arrives as 3(1/2).
      const isMixed = isImplied && matchAt(MIXED_FRACTION, this.text, left.end) !== null;
      const isUnclear = isImplied && (left.parts?.[1] === "/" || left.places !== undefined);
      left = joined(left, sign.operator, right);
      left.isAmbiguous ||= isUnclear;
      if (isMixed) left.value = undefined;
    }
    return left;
  }

  /** The operator after an operand. A product that is only implied has no length. */
  private signAt(at: number): { operator: Operator; end: number } | undefined {
    const { text } = this;
    const next = codeAt(text, at);
    if (next === OPEN || (isDigit(next) && codeAt(text, at - 1) === CLOSE)) return { operator: "*", end: at };
    const start = next === SPACE ? at + 1 : at;
    const sign = text[start];
    if (sign === "+" || sign === "/" || sign === "*" || (sign === "-" && text[start + 1] !== "-"))
      return { operator: sign, end: start + 1 };
    const word = matchAt(OPERATOR_WORD, text, start)?.[0].toLowerCase();
    if (word === undefined) return undefined;
    this.hasWords ||= word !== "x";
    return { operator: WORDS[word] ?? "*", end: start + word.length };
  }

  private divisor(at: number, depth: number): Side | undefined {
    const top = this.factor(at, depth);
    if (!top || this.text[top.end] !== "/" || !matchAt(TIGHT_FRACTION, this.text, at)) return top;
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
      return sideOf(start, end + 1, factorial(base), size + 1);
    const mark = codeAt(text, end) === SPACE ? end + 1 : end;
    const sign = (text[mark] === "^" || text[mark + 1] === "*") && matchAt(POWER, text, end);
    const exponent = sign && this.factor(end + sign[0].length, depth + 1);
    if (!exponent) return base;
    const side = sideOf(start, exponent.end, power(base, exponent), size + 1);
    side.isAmbiguous = text[exponent.start] === "(";
    return side;
  }

  private number(start: number): Side {
    this.numbers++;
    let whole = 0;
    let stop = start;
    for (; stop < start + SHORT && isDigit(codeAt(this.text, stop)); stop++)
      whole = 10 * whole + codeAt(this.text, stop) - ZERO;
    const goesOn = ".,".includes(this.text[stop]) && isDigit(codeAt(this.text, stop + 1));
    if (stop === start + SHORT || goesOn) return this.longNumber(start);
    return sideOf(start, stop, integerTerm(whole).value);
  }

  private longNumber(start: number): Side {
    const [written, decimals] = matchAt(NUMBER, this.text, start) as RegExpExecArray;
    const end = start + written.length;
    if (written.length > MAX_DIGITS) return sideOf(start, end, undefined);
    const value = fraction(BigInt(written.replace(/\D/g, "")), 10n ** BigInt(decimals?.length ?? 0));
    const side = sideOf(start, end, value);
    side.places = decimals?.length;
    // In "3+4=7,100+2=102" the comma parts two equations.
    side.isAmbiguous = written.includes(",") && "+-*/".includes(this.text[end]);
    return side;
  }

  private bracket(start: number, depth: number): Side | undefined {
    const closer = CLOSERS[this.text[start]];
    if (!closer) return undefined;
    const { resumeAt } = this;
    const inner = this.sum(start + 1, depth + 1);
    if (this.resumeAt !== resumeAt) return undefined;
    const end = inner && (codeAt(this.text, inner.end) === SPACE ? inner.end + 1 : inner.end);
    if (!inner || !end || this.text[end] !== closer) {
      this.resumeAt = start + 1;
      return undefined;
    }
    inner.start = start;
    inner.end = end + 1;
    return inner;
  }
}
