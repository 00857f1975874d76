/** The lengths and modes of new chains. */

import { badOption, quote } from "../../errors.js";
import { LIMITS } from "../../limits.js";
import { oneOf } from "../../options/check.js";
import * as is from "../../options/values.js";
import { option } from "../../options/values.js";
import type { ChainMode, Sizes } from "../../types.js";
import { range } from "../lists.js";
import { rungs, type Shape, type Sizing } from "../sizes.js";

export const CHAIN_OPTIONS = {
  minSteps: option(is.wholeNumber(1, LIMITS.chainSteps), "the fewest steps of a chain", 5),
  maxSteps: option(
    is.wholeNumber(1, LIMITS.chainSteps),
    `the most steps of a chain, up to ${LIMITS.chainSteps}`,
    10,
  ),
  modes: option(is.list("list"), "the modes of a chain's steps, evenly or by weight: deduction:2,induction"),
  reveal: option(is.flag, "print each step's input in a chain, so that steps can be measured alone"),
};

export const MODES: readonly ChainMode[] = ["deduction", "induction", "abduction", "transduction"];

const LADDER = [
  [1, 2, 3],
  [3, 4, 5],
  [5, 6, 8, 10],
  [12, 15, 20],
  [25, 32, 40, 50],
];

const BYTES_PER_STEP = 24;

/** The weights are scaled to about this sum, so that one whole number draws a mode. */
const WEIGHT_SCALE = 2 ** 20;

/** When only one bound is given, the other's default moves if it would conflict. */
function stepRange(options: Sizes): [min: number, max: number] {
  const max = options.maxSteps ?? Math.max(CHAIN_OPTIONS.maxSteps.default, options.minSteps ?? 0);
  const min = options.minSteps ?? Math.min(CHAIN_OPTIONS.minSteps.default, max);
  if (min > max) throw badOption("minSteps", `${min} is more than the most steps, ${max}`);
  return [min, max];
}

function parseWeights(modes: unknown): number[] {
  if (modes === undefined || modes === null) return MODES.map(() => 1);
  const items = [modes]
    .flat()
    .flatMap((item) => (typeof item === "string" ? item.trim().split(/[\s,]+/) : [item]));
  const weights = new Map<unknown, number>();
  for (const item of items) {
    const [name, weight = "1", extra] = typeof item === "string" ? item.split(":") : [item ?? ""];
    if (weights.has(oneOf("modes", name, MODES)))
      throw badOption("modes", `names ${name} twice; give it a weight instead, as in ${name}:2`);
    if (extra !== undefined || weight === "" || !(Number(weight) >= 0 && Number.isFinite(Number(weight))))
      throw badOption("modes", `the weight in ${quote(item)} must be a number from 0 up`);
    weights.set(name, Number(weight));
  }
  const all = MODES.map((mode) => weights.get(mode) ?? 0);
  if (all.every((weight) => weight === 0)) throw badOption("modes", "needs a mode with a weight above 0");
  return all;
}

function shapeOf(options: Sizes, level: number, min: number, max: number): Shape {
  const { reveal } = options;
  const weights = parseWeights(options.modes);
  const heaviest = Math.max(...weights);
  let sum = 0;
  const thresholds = weights.map((weight) => (sum += Math.ceil((weight / heaviest) * WEIGHT_SCALE)));
  const seedSizes = [level, min, max, ...thresholds];
  return { sizes: [reveal ? 1 : 0, ...seedSizes], seedSizes, textBytes: BYTES_PER_STEP * (max + 1) };
}

export const sizing: Sizing = {
  shape: (options, difficulty) => shapeOf(options, difficulty, ...stepRange(options)),
  lengths(options, difficulty) {
    const [min, max] = stepRange(options);
    return range(max - min + 1).map((extra) => shapeOf(options, difficulty, min + extra, min + extra));
  },
  ladder: ({ minSteps = 1, maxSteps = LIMITS.chainSteps }) =>
    rungs(LADDER, (steps) => {
      const length = Math.max(minSteps, Math.min(steps, maxSteps));
      return { minSteps: length, maxSteps: Math.min(length, maxSteps) };
    }),
};
