/** Adds to a block the problems of a kind that has no kernel. */

import type { Kernel } from "../../kernel/kernel.js";
import type { Series } from "../../kinds/series.js";
import type { BlockWriter } from "./block-writer.js";
import { admits, filtersAny } from "./filter.js";
import type { Plan } from "./plan.js";
import { gaveUp, streamOf } from "./source.js";

const WORD = 2 ** 32;
const SEED_BOUND = 2 ** 31 - 1;
/** A split keeps one problem in ten at least, so this many misses in a row mean that none is left. */
const MAX_MISSES = 100_000;

/** Chris Doty-Humphrey's sfc32. */
function picker([first, second, third]: number[]): (bound: number) => number {
  let [a, b, c, counter] = [first, second, third, 1];
  return (bound) => {
    const bits = (a + b + counter++) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + bits) | 0;
    return Math.floor(((bits >>> 0) / WORD) * bound);
  };
}

export function addWritten(
  kernel: Kernel,
  plan: Plan,
  series: Series,
  share: number,
  block: number,
  count: number,
  writer: BlockWriter,
): void {
  const pick = picker(
    [0, 1, 2].map((word) => kernel.draw(plan.key, streamOf(block, share), word, SEED_BOUND)),
  );
  // The seeds lack their top bits, which a few rounds mix in.
  for (let round = 0; round < 12; round++) pick(1);
  const { kind, sizes, split } = plan.shares[share];
  const filter = { split, excluded: plan.excluded };
  const filters = filtersAny(filter);
  for (let added = 0, misses = 0; added < count; ) {
    const problem = series.generate(sizes, pick);
    if (filters && !admits(filter, problem.fingerprint())) {
      if (++misses > MAX_MISSES) throw gaveUp(kind, "a problem that meets these options", MAX_MISSES);
      continue;
    }
    kernel.block.addWritten(kind, problem.text, problem.answer);
    writer.keepQuestion(problem);
    if (!writer.replies || writer.replies.keepsProblem()) added++;
    misses = 0;
  }
}
