/** A hand and its text: `4 5 6 10`, or `3 7 25 50 = 812` for another target. */
import { badRow, quote } from "../../errors.js";
import { LIMITS } from "../../limits.js";

export interface Hand {
  numbers: bigint[];
  target: bigint;
}

export const DEFAULT_TARGET = 24;
/** assembly/kinds/game24/hand.ts shows why nothing overflows below this. */
export const SEARCH_BOUND = 2n ** 63n;

const CARDS: Record<string, bigint | undefined> = { a: 1n, t: 10n, j: 11n, q: 12n, k: 13n };
const BETWEEN_NUMBERS = /[\s,;[\](){}"']+/;

function parseNumber(text: string): bigint {
  const card = text.length === 1 ? CARDS[text.toLowerCase()] : undefined;
  if (card !== undefined) return card;
  // A table of floats writes 24 as 24.0.
  const digits = /^([+-]?\d+)(?:\.0)?$/.exec(text.replace("\u2212", "-"))?.[1];
  if (digits === undefined) throw badRow("problem", `${quote(text)} is not a whole number or a card`);
  if (/^0\d\d$/.test(digits))
    throw badRow("problem", `${quote(text)} looks like the end of a number with a comma in it`);
  if (digits.replace(/^\D/, "").length <= LIMITS.numberDigits) return BigInt(digits);
  throw badRow("problem", `${quote(text)} has more than ${LIMITS.numberDigits} digits`);
}

function itemsOf(text: string): string[] {
  return text.split(BETWEEN_NUMBERS, LIMITS.handNumbers + 3).filter(Boolean);
}

export function looksLikeHand(text: string): boolean {
  return /^[\s[("']*([-+\u2212]?\d|[ajqkt]\b)/i.test(text);
}

export function parseHand(text: string): Hand {
  const [left, right, extra] = text.split("=", 3);
  const items = itemsOf(left);
  const numbers = items.map(parseNumber);
  if (items.length < 2 || items.length > LIMITS.handNumbers) {
    const found = items.length < 2 ? "fewer" : "more";
    throw badRow("problem", `a hand has 2 to ${LIMITS.handNumbers} numbers, and ${quote(text)} has ${found}`);
  }
  if (right === undefined) return { numbers, target: BigInt(DEFAULT_TARGET) };
  const targets = itemsOf(right);
  if (targets.length !== 1 || extra !== undefined) throw badRow("problem", "expected one target after '='");
  return { numbers, target: parseNumber(targets[0]) };
}

export function formatHand({ numbers, target }: Hand): string {
  return numbers.join(" ") + (target === BigInt(DEFAULT_TARGET) ? "" : ` = ${target}`);
}

export function whyUnsearchable({ numbers }: Hand): string | undefined {
  if (numbers.length > LIMITS.searchedNumbers) {
    return `has ${numbers.length} numbers; at most ${LIMITS.searchedNumbers} can be searched`;
  }
  const size = numbers.reduce((product, number) => product * ((number < 0n ? -number : number) + 1n), 1n);
  if (size < SEARCH_BOUND) return undefined;
  return "is too large to search exactly: the product of each number's size plus one must be below 2^63";
}
