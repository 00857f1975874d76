/** `checkBatch`: states as numbers in, one label for each out. */

import { badOption } from "../../errors.js";
import type { BatchLayout, Search } from "../../kinds/kind.js";
import { kindNamed, requireSearch } from "../../kinds/registry.js";
import { DEFAULT_BUDGET } from "../../limits.js";
import { finite } from "../../options/settings.js";
import { loadCanonical } from "../../rows/load.js";
import type { StateBatch } from "../../types.js";

/** Small enough to stay in the cache between the copy and the search. */
const BYTES_PER_CALL = 16 * 1024;

export interface CheckedBatch {
  search: Search;
  layout: BatchLayout;
  count: number;
  budget: number;
}

export function examineBatch(batch: StateBatch): CheckedBatch {
  const { states, budget = DEFAULT_BUDGET } = batch;
  if (batch.kind === undefined || states === undefined)
    throw badOption(states ? "kind" : "states", "is needed");
  const search = requireSearch(kindNamed(batch.kind), badOption);
  const layout = search.batchLayout(batch);
  if (states.length % layout.values !== 0) {
    throw badOption("states", `has ${states.length} values, which are not whole states of ${layout.values}`);
  }
  return { search, layout, count: states.length / layout.values, budget: finite(budget) };
}

/** `first` is the index that the batch's first state has in a larger one. */
export function checkStates({ batch, first }: { batch: StateBatch; first: number }): Int8Array<ArrayBuffer> {
  const { search, layout, count, budget } = examineBatch(batch);
  const kernel = loadCanonical(search, layout.problem);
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
