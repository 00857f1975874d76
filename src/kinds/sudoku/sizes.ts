/** The sizes of new Sudokus. */

import { badOption } from "../../errors.js";
import { oneOf } from "../../options/check.js";
import * as is from "../../options/values.js";
import { option } from "../../options/values.js";
import { range } from "../lists.js";
import { MIN_LOOKAHEADS, type Sizing, spread } from "../sizes.js";

export const SUDOKU_OPTIONS = {
  size: option(is.textOrNumber("n", "size"), "the side of a Sudoku (4, 6 or 9)"),
  blanks: option(is.wholeNumber(1), "the empty cells of a Sudoku"),
};

export const SIDES: readonly number[] = [4, 6, 9];

/**
 * The blanks for each side and difficulty. The highest cannot be reached, so givens are removed until the puzzle
 * is minimal.
 */
const BLANKS: Record<number, readonly number[]> = {
  4: [7, 9, 10, 11, 12],
  6: [16, 19, 22, 24, 36],
  9: [36, 45, 48, 53, 81],
};

/** No Sudoku of a side has one solution with fewer givens (McGuire, Tugemann and Civario, 2014). */
const MIN_GIVENS: Record<number, number> = { 4: 4, 6: 8, 9: 17 };

/** For each side, the blanks of the levels that come before difficulty 1. */
const FEW_BLANKS: Record<number, readonly number[]> = { 4: [3, 5], 6: [12], 9: [22, 29] };

export const sizing: Sizing = {
  minLookaheads: MIN_LOOKAHEADS,

  shape({ size, blanks }, difficulty) {
    const side = oneOf("size", size, SIDES) ?? 9;
    const most = side * side - MIN_GIVENS[side];
    if (blanks !== undefined && blanks > most)
      throw badOption("blanks", `a ${side}x${side} Sudoku with one solution has at most ${most}`);
    return { sizes: [side, blanks ?? BLANKS[side][difficulty - 1], blanks ?? 0], textBytes: side * side };
  },

  lengths(options, difficulty) {
    const longest = this.shape(options, difficulty);
    const [side, blanks] = longest.sizes;
    // With fewer blanks, a wrong digit would show at once, and `label` would find no dead end.
    const shorter = spread(BLANKS[side][0], Math.min(blanks, BLANKS[side][3] + 1)).slice(0, -1);
    return [...shorter.map((count) => ({ ...longest, sizes: [side, count, 0] })), longest];
  },

  ladder(options, hasDeadEnds) {
    const sides = options.size === undefined ? SIDES : [oneOf("size", options.size, SIDES) as number];
    const { blanks } = options;
    return sides.flatMap((size) => {
      // A small board gives way to the next before it gets harder than that one's first levels.
      const difficulties = range(size === sides.at(-1) ? BLANKS[size].length : size / 2, 1);
      const few = hasDeadEnds || blanks !== undefined ? [] : FEW_BLANKS[size];
      if (blanks !== undefined && blanks > size * size - MIN_GIVENS[size] && size !== sides.at(-1)) return [];
      return [
        ...few.map((count) => ({ size, blanks: count, difficulty: 1 })),
        ...difficulties.map((difficulty) => ({ size, difficulty })),
      ];
    });
  },
};
