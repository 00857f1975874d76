/** Tries whether problems have pairs that pass a filter. It counts work and not time, so every machine finds the same. */
import type { PairFilter } from "../../kernel/block.js";
import { type Kernel, threadKernel } from "../../kernel/kernel.js";
import { kindNamed, requireSearch } from "../../kinds/registry.js";
import { loadCanonical } from "../../rows/load.js";
import type { Plan } from "../generate/plan.js";
import { WorkBudget } from "../generate/source.js";
import { sourceFor } from "../generate/worker.js";
import type { Given } from "./given.js";

/** New problems must give so many pairs within this share of the usual work, or a run would crawl. */
const [PROBLEMS_WITH_PAIRS, WORK_SHARE] = [3, 0.15];

/** For the loaded problem. */
function hasPair({ block }: Kernel, filter: PairFilter, key: number, index: number): boolean {
  block.setFilter(filter);
  block.setBroken(0, 1);
  block.begin(key, 0);
  block.seed(key, 0, index);
  block.addPairs(0, 1);
  return block.rows > 0;
}

export function probeNew({ plan, share, filter }: { plan: Plan; share: number; filter: PairFilter }): {
  hasPairs: boolean;
} {
  const kernel = threadKernel();
  const source = sourceFor(kernel, plan, share);
  const loadRandom = source.randomProblems(0);
  const work = new WorkBudget(kernel, WORK_SHARE);
  let found = 0;
  while (found < PROBLEMS_WITH_PAIRS && work.allowsAnother()) {
    loadRandom();
    if (hasPair(kernel, filter, plan.key, work.tries)) found++;
  }
  return { hasPairs: found === PROBLEMS_WITH_PAIRS };
}

export function probeGiven({
  problems,
  filter,
  key,
}: {
  problems: Given[];
  filter: PairFilter;
  key: number;
}): { hasPairs: boolean } {
  const hasPairs = problems.some(({ kind, problem }, index) =>
    hasPair(loadCanonical(requireSearch(kindNamed(kind)), problem), filter, key, index),
  );
  return { hasPairs };
}
