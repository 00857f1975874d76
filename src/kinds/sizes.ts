/** How a kind turns its size options and a difficulty into what its generator is to make. */

import { MAX_LOOKAHEAD } from "../kernel/abi.js";
import type { ReadOptions, Sizes } from "../types.js";
import { range } from "./lists.js";

export interface Shape {
  /** The generator's parameters. Each kind names its own slots. */
  sizes: number[];
  /** The sizes that the seed is mixed with, where the others only change how a problem is shown. */
  seedSizes?: number[];
  /** About how long the problem's text is. */
  textBytes: number;
}

/** For each difficulty, the fewest rounds that a dead end takes to show. The last needs a guess. */
export const MIN_LOOKAHEADS: readonly number[] = [0, 1, 2, 3, MAX_LOOKAHEAD];

/** The options of `generate` or `label` for one level of a curriculum. */
export type Rung = Sizes & { difficulty: number };

export interface Sizing {
  /** The default of `lookahead` for each difficulty. Without it, a dead end of any depth will do. */
  readonly minLookaheads?: readonly number[];
  /** Checks the size options, and fills in the defaults for a difficulty. */
  shape(options: Sizes & ReadOptions, difficulty: number): Shape;
  /** Shapes whose solutions take more and more moves, up to that of `shape`. */
  lengths(options: Sizes & ReadOptions, difficulty: number): Shape[];
  /** Levels from far easier than the default to far harder. With `hasDeadEnds`, only those that `label` can use. */
  ladder(options: Sizes & ReadOptions, hasDeadEnds: boolean): Rung[];
}

/** A curriculum has no more lengths than this, where a kind leaves the choice open. */
const MAX_LENGTHS = 12;

/** Takes a list of sizes for each difficulty, from 1. */
export function rungs<Size>(sizes: readonly (readonly Size[])[], options: (size: Size) => Sizes): Rung[] {
  return sizes.flatMap((some, index) => some.map((size) => ({ ...options(size), difficulty: index + 1 })));
}

/** Whole numbers spread evenly from `shortest` to `longest`, or only `longest` if that is less. */
export function spread(shortest: number, longest: number): number[] {
  const steps = Math.min(MAX_LENGTHS - 1, longest - shortest);
  if (steps <= 0) return [longest];
  return range(steps + 1).map((step) => shortest + Math.round((step * (longest - shortest)) / steps));
}
