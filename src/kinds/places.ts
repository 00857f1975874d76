/** Helpers for the kinds whose moves put a value in an empty place. */
import { range } from "./lists.js";
import type { Pick } from "./series.js";

/** An empty place, and the values that break no rule there. */
export interface Opening {
  place: number;
  values: number[];
}

export function stuckPlaces(openings: Iterable<Opening>): number[] {
  return [...openings].filter(({ values }) => values.length === 0).map(({ place }) => place);
}

/** Counts the newly filled places, or gives undefined when a filled place has changed. */
export function placesFilled<Value>(
  earlier: ArrayLike<Value>,
  later: ArrayLike<Value>,
  empty: Value,
): number | undefined {
  let filled = 0;
  for (let place = 0; place < earlier.length; place++) {
    if (earlier[place] === later[place]) continue;
    if (earlier[place] !== empty) return undefined;
    filled++;
  }
  return filled;
}

/** An empty place with a value from 1 to `highest` that it may not take. */
export function pickClash(
  openings: Iterable<Opening>,
  highest: number,
  pick: Pick,
): [place: number, value: number] | undefined {
  for (const { place, values } of openings) {
    const clashing = range(highest, 1).filter((value) => !values.includes(value));
    if (clashing.length > 0) return [place, clashing[pick(clashing.length)]];
  }
  return undefined;
}

/**
 * Where a proof starts to look for forced moves. If that were always the first place, the first line of a trimmed
 * refutation would tell it from a solution.
 */
export function firstPlace(values: readonly number[]): number {
  let hash = 0;
  for (const value of values) hash = Math.imul(hash ^ value, 0x9e3779b1) >>> 1;
  return (hash >>> 8) % values.length;
}
