/** `checkBatch`: states as numbers in, one label for each out. */
import { badOption, quote } from "../../errors.js";
import type { BatchLayout, Kind } from "../../kinds/kind.js";
import { KIND_NAMES } from "../../kinds/names.js";
import { kindNamed } from "../../kinds/registry.js";
import { oneOf } from "../../options.js";
import { loadCanonical } from "../../rows/load.js";
import type { StateBatch } from "../../types.js";
import { budgetOf } from "../settings.js";

/** Small enough to stay in the cache between the copy and the search. */
const BYTES_PER_CALL = 16 * 1024;

export interface CheckedBatch {
  kind: Kind;
  layout: BatchLayout;
  count: number;
  budget: number;
}

export function examineBatch(batch: StateBatch): CheckedBatch {
  const kind = kindNamed(oneOf("kind", batch?.kind ?? "", KIND_NAMES), badOption);
  const { states, problem } = batch;
  if (!ArrayBuffer.isView(states) || states instanceof DataView || states instanceof BigUint64Array) {
    throw badOption("states", `expected a typed array, not ${quote(states)}`);
  }
  if (problem !== undefined && typeof problem !== "string") {
    throw badOption("problem", `expected text, not ${quote(problem)}`);
  }
  const layout = kind.batchLayout(batch);
  if (states.length % layout.values !== 0) {
    throw badOption("states", `has ${states.length} values, which are not whole states of ${layout.values}`);
  }
  return { kind, layout, count: states.length / layout.values, budget: budgetOf(batch.budget) };
}

/** `first` is the index that the batch's first state has in a larger one. */
export function checkStates({ batch, first }: { batch: StateBatch; first: number }): Int8Array<ArrayBuffer> {
  const { kind, layout, count, budget } = examineBatch(batch);
  const kernel = loadCanonical(kind, layout.problem);
  const labels = new Int8Array(count);
  const step = Math.ceil(BYTES_PER_CALL / layout.width);
  for (let start = 0; start < count; start += step) {
    const end = Math.min(start + step, count);
    kernel.stage(
      layout.pack(batch.states.subarray(start * layout.values, end * layout.values), first + start),
    );
    labels.set(kernel.checkStaged(end - start, layout.width, budget), start);
  }
  return labels;
}
