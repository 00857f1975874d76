/** What kinds share whose move puts a number in an empty place. */

/** An empty place, and the values that break no rule there. */
export interface Opening {
  place: number;
  values: number[];
}

/** The first, or with `tightest` the first of those with fewest values. */
export function chooseOpening(openings: Iterable<Opening>, tightest: boolean): Opening | undefined {
  let chosen: Opening | undefined;
  for (const opening of openings) {
    if (!tightest) return opening;
    if (!chosen || opening.values.length < chosen.values.length) chosen = opening;
  }
  return chosen;
}

/** Nothing when a place that was filled has changed. */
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
  pick: (bound: number) => number,
): [place: number, value: number] | undefined {
  for (const { place, values } of openings) {
    const clashing = Array.from({ length: highest }, (_, index) => index + 1).filter(
      (value) => !values.includes(value),
    );
    if (clashing.length > 0) return [place, clashing[pick(clashing.length)]];
  }
  return undefined;
}
