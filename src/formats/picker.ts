import { createHash } from "node:crypto";
import type { Pick } from "../kinds/step-kind.js";

/** Choices that follow from a row's own values alone, so that they are the same on any thread. */
export function pickerOf(values: readonly string[]): Pick {
  let bits = createHash("sha256").update(JSON.stringify(values)).digest().readUInt32LE() || 1;
  return (bound) => {
    // Marsaglia's xorshift.
    bits ^= bits << 13;
    bits ^= bits >>> 17;
    bits ^= bits << 5;
    return (bits >>> 0) % bound;
  };
}
