/** Splits and `--exclude`, both of which go by a problem's fingerprint. */
import type { Split } from "../../types.js";
import type { Filter } from "./plan.js";

/** Of every hundred fingerprints. Fixed for good. */
export const SPLIT_RANGES: Record<Split, readonly [number, number]> = {
  train: [0, 80],
  validation: [80, 90],
  test: [90, 100],
};

export function filtersAny({ split, excluded }: Filter): boolean {
  return split !== undefined || excluded.length > 0;
}

function isAmong(sorted: Float64Array, value: number): boolean {
  let low = 0;
  for (let high = sorted.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return sorted[low] === value;
}

export function admits({ split, excluded }: Filter, fingerprint: number): boolean {
  const [first, end] = split ? SPLIT_RANGES[split] : [0, 100];
  const place = fingerprint % 100;
  return place >= first && place < end && !isAmong(excluded, fingerprint);
}
