/** A hand and its text: `4 5 6 10`, or `3 7 25 50 = 812` for another target. */

import { badRow, quote } from "../../errors.js";
import { LIMITS } from "../../limits.js";
import { EQUALS, SPACE, ZERO } from "../values.js";
import type { Fraction } from "./fraction.js";
import { DEFAULT_TARGET, SEARCH_BOUND } from "./sizes.js";
import { integerTerm, numberTerm, type Term } from "./term.js";

export interface Hand {
  numbers: bigint[];
  /** Holds the same numbers as terms. */
  terms: Term[];
  target: bigint;
}

const CARDS: Record<string, bigint | undefined> = { a: 1n, t: 10n, j: 11n, q: 12n, k: 13n };
const BETWEEN_NUMBERS = /([\s,;]+)/;
const MAX_CHARACTERS = 10_000;
const BRACKETS = ["[]", "()", "{}"];

function parseNumber(text: string): bigint {
  const card = text.length === 1 ? CARDS[text.toLowerCase()] : undefined;
  if (card !== undefined) return card;
  // A table of floats writes 24 as 24.0.
  const digits = /^([+-]?\d+)(?:\.0)?$/.exec(text.replace("\u2212", "-"))?.[1];
  if (digits === undefined) throw badRow("problem", `${quote(text)} is not a whole number or a card`);
  if (/^0\d\d$/.test(digits)) throw badRow("problem", `${quote(text)} looks like part of a longer number`);
  if (digits.replace(/^\D/, "").length <= LIMITS.numberDigits) return BigInt(digits);
  throw badRow("problem", `${quote(text)} has more than ${LIMITS.numberDigits} digits`);
}

/** Strips quotes, enclosing brackets, and the empty cells that a spreadsheet leaves at the end. */
function bare(text: string): string {
  const plain = text.replace(/(?<!\d)["']|["'](?!\d)/g, " ").trim();
  let end = plain.length;
  while (end > 0 && BETWEEN_NUMBERS.test(plain[end - 1])) end--;
  return (
    BRACKETS.includes(plain[0] + plain[end - 1]) ? plain.slice(1, end - 1) : plain.slice(0, end)
  ).trim();
}

/** Mixed separators are refused: `7,3 3 8 8` may start with an id, and `1,500 2` may hold a thousands separator. */
function splitNumbers(text: string): string[] {
  const list = bare(text);
  const parts = list.split(BETWEEN_NUMBERS, 2 * LIMITS.handNumbers + 1);
  const gaps = parts.filter((_, index) => index % 2 === 1);
  const marks = new Set(gaps.map((gap) => gap.replace(/\s/g, "") || gap.replace(/[^\t]/g, "")));
  if ([...marks].some((mark) => mark.length > 1) || (gaps.length > 0 && parts[0] === "")) {
    throw badRow("problem", `${quote(text)} has an empty place among its numbers`);
  }
  if (marks.size > 1 || (/,\s/.test(list) && /\d,\d{3}\b/.test(list))) {
    throw badRow(
      "problem",
      `${quote(text)} mixes separators; give only the numbers, and any target after '='`,
    );
  }
  return parts.filter((part, index) => index % 2 === 0 && part !== "");
}

export function looksLikeHand(text: string): boolean {
  return /^[\s[("']*([-+\u2212]?\d|[ajqkt]\b)/i.test(text);
}

const CANONICAL = new RegExp(
  String.raw`^(?:[1-9]\d{0,14} ){1,${LIMITS.handNumbers - 1}}[1-9]\d{0,14}(?: = [1-9]\d{0,14})?$`,
);

function integerIn({ value }: Term): bigint {
  return (value as Fraction).numerator;
}

/** This fast path reads a hand in canonical form in one pass. */
function parseCanonical(text: string): Hand {
  const terms: Term[] = [];
  let hasTarget = false;
  let value = 0;
  for (let at = 0; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : SPACE;
    if (code === EQUALS) hasTarget = true;
    else if (code !== SPACE) value = 10 * value + code - ZERO;
    else if (value > 0) {
      terms.push(integerTerm(value));
      value = 0;
    }
  }
  const target = integerIn(hasTarget ? (terms.pop() as Term) : integerTerm(DEFAULT_TARGET));
  return { numbers: terms.map(integerIn), terms, target };
}

export function parseHand(text: string): Hand {
  if (CANONICAL.test(text)) return parseCanonical(text);
  if (text.length > MAX_CHARACTERS)
    throw badRow("problem", `is far longer than a hand of ${LIMITS.handNumbers} numbers`);
  const [left, right, extra] = text.split("=", 3);
  const items = splitNumbers(left);
  const numbers = items.map(parseNumber);
  if (items.length < 2 || items.length > LIMITS.handNumbers) {
    const found = items.length < 2 ? "fewer" : "more";
    throw badRow("problem", `a hand has 2 to ${LIMITS.handNumbers} numbers, and ${quote(text)} has ${found}`);
  }
  const terms = numbers.map(numberTerm);
  if (right === undefined) return { numbers, terms, target: BigInt(DEFAULT_TARGET) };
  const targets = splitNumbers(right);
  if (targets.length === 0) throw badRow("problem", "the target is empty");
  if (targets.length !== 1 || extra !== undefined) throw badRow("problem", "expected one target after '='");
  return { numbers, terms, target: parseNumber(targets[0]) };
}

export function formatHand({ numbers, target }: Hand): string {
  return numbers.join(" ") + (target === BigInt(DEFAULT_TARGET) ? "" : ` = ${target}`);
}

export function tooManyNumbers(count: number): string {
  return `has ${count} numbers; at most ${LIMITS.searchedNumbers} can be searched`;
}

export function whyUnsearchable({ numbers }: Hand): string | undefined {
  if (numbers.length > LIMITS.searchedNumbers) return tooManyNumbers(numbers.length);
  const size = numbers.reduce((product, number) => product * ((number < 0n ? -number : number) + 1n), 1n);
  if (size < SEARCH_BOUND) return undefined;
  return "is too large to search exactly: the product of each number's size plus one must be below 2^63";
}
