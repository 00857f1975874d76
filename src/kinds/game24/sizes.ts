/** The sizes of new hands. */

import { LIMITS } from "../../limits.js";
import * as is from "../../options/values.js";
import { option } from "../../options/values.js";
import { type Sizing, spread } from "../sizes.js";

export const GAME24_OPTIONS = {
  numbers: option(is.wholeNumber(2, LIMITS.searchedNumbers), "the numbers in a hand"),
  target: option(is.wholeNumber(), "the number that a hand must make"),
};

export const DEFAULT_TARGET = 24;

/** Each difficulty has one entry. */
const NUMBERS = [4, 4, 4, 5, 6];

/** About how much larger a target one more card can make. */
const REACH_PER_CARD = 9;

export const sizing: Sizing = {
  shape({ numbers, target }, difficulty) {
    const sizes = [numbers ?? NUMBERS[difficulty - 1], target ?? DEFAULT_TARGET];
    return { sizes, textBytes: 40 };
  },

  lengths(options, difficulty) {
    const [most, target] = this.shape(options, difficulty).sizes;
    // Few short hands reach a large target.
    const fewest = Math.max(3, Math.ceil(Math.log(Math.abs(target) + 1) / Math.log(REACH_PER_CARD)) + 1);
    return spread(fewest, most).map((numbers) => this.shape({ ...options, numbers }, difficulty));
  },
};
