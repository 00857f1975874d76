/** Hands for `checkBatch`: a numerator and a denominator for each term, as 64-bit numbers. */
import { badRow } from "../../errors.js";
import type { StateArray } from "../../types.js";
import { SEARCH_BOUND } from "./sizes.js";

/** A little under the bound, which leaves room for the rounding of a product of floats. */
const FLOAT_BOUND = Number(SEARCH_BOUND) * (1 - 2 ** -48);
const WORD = 2 ** 32;

/** Writes each value as two 32-bit halves, which avoids making a BigInt for each. */
function widen(states: Exclude<StateArray, BigInt64Array>, firstValue: number): Int32Array {
  const halves = new Int32Array(2 * states.length);
  for (let index = 0; index < states.length; index++) {
    const value = states[index];
    if (!Number.isSafeInteger(value)) {
      throw badRow("states", `value ${firstValue + index} is ${value}, not a whole number below 2^53`);
    }
    halves[2 * index] = value;
    halves[2 * index + 1] = Math.floor(value / WORD);
  }
  return halves;
}

export function packHands(states: StateArray, terms: number, first: number): Uint8Array {
  const halves =
    states instanceof BigInt64Array
      ? new Int32Array(states.buffer, states.byteOffset, 2 * states.length)
      : widen(states, first * 2 * terms);
  const sizeAt = (at: number): number => Math.abs(halves[at + 1] * WORD + (halves[at] >>> 0));
  for (let start = 0; start < halves.length; start += 4 * terms) {
    let size = 1;
    for (let at = start; at < start + 4 * terms; at += 4) size *= sizeAt(at) + sizeAt(at + 2) || 1;
    if (size >= FLOAT_BOUND) {
      throw badRow("states", `hand ${first + start / (4 * terms)} is too large to search exactly`);
    }
  }
  return new Uint8Array(halves.buffer, halves.byteOffset, halves.byteLength);
}
