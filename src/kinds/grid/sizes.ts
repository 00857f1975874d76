/** The sizes of new grids. */

import { badOption, quote } from "../../errors.js";
import * as is from "../../options/values.js";
import { option } from "../../options/values.js";
import { MIN_LOOKAHEADS, rungs, type Sizing, spread } from "../sizes.js";

export const GRID_OPTIONS = {
  size: option(is.textOrNumber("n", "size"), "a grid (3 to 6, or rows by categories: 5x4)"),
};

/** Rows by categories, for each difficulty. */
const USUAL_SIZES = ["4x3", "4x4", "4x4", "5x4", "5x5"];

const LADDER = [["3x3", "3x4", "4x3"], ["4x4"], ["4x4", "4x5"], ["5x4"], ["5x5", "6x5", "6x6"]];

export const sizing: Sizing = {
  minLookaheads: MIN_LOOKAHEADS,

  shape({ size }, difficulty) {
    const match = /^([3-6])(?:[x×]([3-6]))?$/i.exec(String(size ?? USUAL_SIZES[difficulty - 1]));
    if (!match)
      throw badOption("size", `a grid has 3 to 6 rows and categories, as in 5 or 5x4, not ${quote(size)}`);
    const [rows, categories] = [Number(match[1]), Number(match[2] ?? match[1])];
    return { sizes: [rows, categories], textBytes: 120 * rows * categories };
  },

  lengths(options, difficulty) {
    const [rows, categories] = this.shape(options, difficulty).sizes;
    const sizes = [
      ...spread(3, rows).map((count) => `${count}x3`),
      ...spread(3, categories)
        .slice(1)
        .map((count) => `${rows}x${count}`),
    ];
    return sizes.map((size) => this.shape({ size }, difficulty));
  },

  ladder: ({ size }) => rungs(LADDER, (usual) => ({ size: size ?? usual })),
};
