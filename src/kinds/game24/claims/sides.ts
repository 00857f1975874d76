/** Parses one side of an equation where it stands in prose. Unlike an answer, it may hold decimals and powers. */
import type { Span } from "../../kind.js";
import { CLOSE, isDigit, OPEN, SPACE, ZERO } from "../../values.js";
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
export const [PLUS, MINUS, STAR, SLASH, CARET, BANG, POINT, COMMA, SQUARE, CURLY] = [..."+-*/^!.,[{"].map(
  (sign) => sign.charCodeAt(0),
);
/** By its code, whether a letter starts an operator's word. */
const STARTS_WORD = Uint8Array.from({ length: 128 }, (_, code) =>
  Number(/[xtmpdo]/i.test(String.fromCharCode(code))),
);

export function isOpener(code: number): boolean {
  return code === OPEN || code === SQUARE || code === CURLY;
}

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

  /** Where the operator that `signAt` found ends. */
  private signEnd = 0;

  constructor(
    private readonly text: string,
    private readonly codes: Uint16Array,
  ) {}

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
      if (sign !== "+" && sign !== "-") break;
      const right = this.product(this.signEnd, depth);
      if (!right) break;
      left = joined(left, sign, right);
    }
    return left;
  }

  private product(at: number, depth: number): Side | undefined {
    const { resumeAt } = this;
    let left = this.factor(at, depth);
    while (left && this.resumeAt === resumeAt) {
      const sign = this.signAt(left.end);
      if (sign !== "*" && sign !== "/") break;
      const isImplied = this.signEnd === left.end;
      const right = this.divisor(this.signEnd, depth);
      if (!right) break;
      // LaTeX's mixed number 3\frac{1}{2} arrives as 3(1/2).
      const isMixed = isImplied && matchAt(MIXED_FRACTION, this.text, left.end) !== null;
      const isUnclear = isImplied && (left.parts?.[1] === "/" || left.places !== undefined);
      left = joined(left, sign, right);
      left.isAmbiguous ||= isUnclear;
      if (isMixed) left.value = undefined;
    }
    return left;
  }

  /** The operator after an operand. A product that is only implied has no length. */
  private signAt(at: number): Operator | undefined {
    const { codes } = this;
    const next = codes[at];
    this.signEnd = at;
    if (next === OPEN || (isDigit(next) && codes[at - 1] === CLOSE)) return "*";
    const start = next === SPACE ? at + 1 : at;
    const sign = codes[start];
    this.signEnd = start + 1;
    if (sign === PLUS) return "+";
    if (sign === STAR) return "*";
    if (sign === SLASH) return "/";
    if (sign === MINUS && codes[start + 1] !== MINUS) return "-";
    const word = STARTS_WORD[sign & 127] === 1 && matchAt(OPERATOR_WORD, this.text, start)?.[0].toLowerCase();
    if (!word) return undefined;
    this.hasWords ||= word !== "x";
    this.signEnd = start + word.length;
    return WORDS[word] ?? "*";
  }

  private divisor(at: number, depth: number): Side | undefined {
    const top = this.factor(at, depth);
    if (!top || this.codes[top.end] !== SLASH || !matchAt(TIGHT_FRACTION, this.text, at)) return top;
    const bottom = this.factor(top.end + 1, depth);
    return bottom ? joined(top, "/", bottom) : top;
  }

  private factor(from: number, depth: number): Side | undefined {
    const { text, codes } = this;
    const at = codes[from] === SPACE ? from + 1 : from;
    if (depth > MAX_DEPTH || this.numbers >= MAX_SIZE) return undefined;
    if (codes[at] === MINUS) {
      const side = this.factor(at + 1, depth + 1);
      return side && negated(side, at);
    }
    const base = isDigit(codes[at]) ? this.number(at) : this.bracket(at, depth);
    if (!base) return undefined;
    const { start, end, size } = base;
    if (codes[end] === BANG && matchAt(FACTORIAL, text, end))
      return sideOf(start, end + 1, factorial(base), size + 1);
    const mark = codes[end] === SPACE ? end + 1 : end;
    const sign = (codes[mark] === CARET || codes[mark + 1] === STAR) && matchAt(POWER, text, end);
    const exponent = sign && this.factor(end + sign[0].length, depth + 1);
    if (!exponent) return base;
    const side = sideOf(start, exponent.end, power(base, exponent), size + 1);
    side.isAmbiguous = text[exponent.start] === "(";
    return side;
  }

  private number(start: number): Side {
    const { codes } = this;
    this.numbers++;
    let whole = 0;
    let stop = start;
    for (; stop < start + SHORT && isDigit(codes[stop]); stop++) whole = 10 * whole + codes[stop] - ZERO;
    const goesOn = (codes[stop] === POINT || codes[stop] === COMMA) && isDigit(codes[stop + 1]);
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
    const { resumeAt, codes } = this;
    if (!isOpener(codes[start])) return undefined;
    // The other closers come two places after their openers.
    const closer = codes[start] === OPEN ? CLOSE : codes[start] + 2;
    const inner = this.sum(start + 1, depth + 1);
    if (this.resumeAt !== resumeAt) return undefined;
    const end = inner && (codes[inner.end] === SPACE ? inner.end + 1 : inner.end);
    if (!inner || !end || codes[end] !== closer) {
      this.resumeAt = start + 1;
      return undefined;
    }
    inner.start = start;
    inner.end = end + 1;
    return inner;
  }
}
