/** The sizes of new hands. */

import { badOption, quote } from "../../errors.js";
import { LIMITS } from "../../limits.js";
import * as is from "../../options/values.js";
import { option } from "../../options/values.js";
import { rungs, type Sizing, spread } from "../sizes.js";

export const DEFAULT_TARGET = 24;
/** assembly/kinds/game24/hand.ts shows why nothing overflows below this. */
export const SEARCH_BOUND = 2n ** 63n;

const HIGHEST_CARD = 13;
/** The generator draws 32-bit numbers. */
const MAX_NUMBER = 1_000_000_000;

/** The lowest and highest of `A..B` or of one number. An end that is no number is NaN. */
function readTargets(value: string | number): number[] {
  const ends = String(value).split("..");
  const numbers = ends.map((end) => (/^\s*(\.|$)/.test(end) || ends.length > 2 ? Number.NaN : Number(end)));
  return [numbers[0], numbers[numbers.length - 1]];
}

const targets: is.ValueType<string | number> = {
  ...is.textOrNumber("a..b"),
  faultOf(value) {
    const ends = typeof value === "string" || typeof value === "number" ? readTargets(value) : [Number.NaN];
    if (!ends.every(Number.isSafeInteger)) return `expected a whole number or A..B, not ${quote(value)}`;
    return ends[0] > ends[1] ? `${quote(value)} is empty: the lower end comes first` : undefined;
  },
};

export const GAME24_OPTIONS = {
  numbers: option(is.wholeNumber(2, LIMITS.searchedNumbers), "the numbers in a hand"),
  maxNumber: option(is.wholeNumber(1, MAX_NUMBER), "the largest number in a hand", HIGHEST_CARD),
  target: option(targets, "the number that a hand must make, or a range to draw it from"),
};

/** Each difficulty has one entry. */
const NUMBERS = [4, 4, 4, 5, 6];

const LADDER = [[3, 4], [4], [4, 5], [5], [5, 6]];
/** Too few short hands make any one target to fill a long run. */
const LADDER_TARGETS = "1..48";

/** One more card makes a larger target by about this share of the highest card. */
const REACH_PER_CARD = 9 / 13;

export const sizing: Sizing = {
  shape({ numbers, maxNumber = HIGHEST_CARD, target = DEFAULT_TARGET }, difficulty) {
    const count = numbers ?? NUMBERS[difficulty - 1];
    if (BigInt(maxNumber + 1) ** BigInt(count) >= SEARCH_BOUND) {
      const most = Math.ceil(Number(SEARCH_BOUND) ** (1 / count) - 1e-6) - 2;
      throw badOption("maxNumber", `hands of ${count} numbers can be searched exactly only up to ${most}`);
    }
    return { sizes: [count, maxNumber, ...readTargets(target)], textBytes: 40 };
  },

  lengths(options, difficulty) {
    const [most, maxNumber, lowest, highest] = this.shape(options, difficulty).sizes;
    // Few short hands reach a large target.
    const nearest = Math.max(0, lowest, -highest);
    const growth = Math.max(REACH_PER_CARD * maxNumber, 1.25);
    const fewest = Math.max(3, Math.ceil(Math.log(nearest + 1) / Math.log(growth)) + 1);
    return spread(fewest, most).map((numbers) => this.shape({ ...options, numbers }, difficulty));
  },

  ladder: ({ numbers, target = LADDER_TARGETS }) =>
    rungs(LADDER, (usual) => ({ numbers: numbers ?? usual, target })),
};
