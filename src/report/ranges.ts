/** Joins neighbouring values into ranges, since a figure for each of fifty depths is mostly noise. */
import { groupsOf, type Rate, rateOf } from "./groups.js";
import { sum } from "./statistics.js";
import type { Value } from "./verdicts.js";

export interface Range {
  label: string;
  /** Orders the ranges. */
  start: Value;
}

/** Gives each of `values` its range, with about `most` of even width. */
export function ranger(values: readonly Value[], most: number): (value: Value) => Range {
  const distinct = [...new Set(values)].filter((value) => typeof value === "number").sort((a, b) => a - b);
  const [least, greatest] = [distinct[0], distinct[distinct.length - 1]];
  const width = Math.ceil((greatest - least + 1) / most);
  const joins = distinct.length > most && distinct.every(Number.isInteger);
  return (value) => {
    if (!joins || typeof value !== "number") return { label: String(value), start: value };
    const start = value - ((value - least) % width);
    const end = Math.min(start + width - 1, greatest);
    return { label: end === start ? `${start}` : `${start}–${end}`, start };
  };
}

export type RangeRate = Rate & { model: Value; range: string; start: Value };

/** In the order of the ranges, which all models share. */
export function ratesInRanges<Item extends Rate & { model: Value }>(
  rates: readonly Item[],
  of: (rate: Item) => Value,
  most = 8,
): RangeRate[] {
  const rangeOf = ranger(rates.map(of), most);
  return groupsOf(rates, (rate) => [rangeOf(of(rate)).start, rate.model]).map(([[start, model], parts]) => ({
    model,
    start,
    range: rangeOf(of(parts[0])).label,
    ...rateOf(
      sum(parts, ({ right }) => right),
      sum(parts, ({ rows }) => rows),
    ),
  }));
}
