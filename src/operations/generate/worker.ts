/** `generate` and `label`. Each block of rows follows from the plan and its own index alone. */

import { type Batch, BatchWriter } from "../../io/batch.js";
import { type Kernel, threadKernel } from "../../kernel/kernel.js";
import { kindNamed } from "../../kinds/registry.js";
import { PairFiller } from "../label/pairs.js";
import { BlockWriter } from "./block-writer.js";
import { pairFilter, taskNumbers } from "./options.js";
import type { Plan } from "./plan.js";
import type { WorkedReplies } from "./replies.js";
import { ProblemSource } from "./source.js";
import { addWritten } from "./written.js";

/** For runs that share a pool at the same time. */
const KEPT_RUNS = 4;

export interface RowsTask {
  plan: Plan;
  /** Counted from the first row of the plan's stage. */
  first: number;
  end: number;
}

export interface MadeRows extends Batch {
  warnings: string[];
  /** How long it took, from which the pool sizes later tasks. */
  milliseconds: number;
}

const sourcesOfRun = new Map<string, ProblemSource[]>();

export function sourceFor(kernel: Kernel, plan: Plan, share: number): ProblemSource {
  const sources = sourcesOfRun.get(plan.run) ?? [];
  sourcesOfRun.delete(plan.run);
  sourcesOfRun.set(plan.run, sources);
  if (sourcesOfRun.size > KEPT_RUNS) sourcesOfRun.delete(sourcesOfRun.keys().next().value as string);
  sources[share] ??= new ProblemSource(kernel, plan, share);
  sources[share].select();
  return sources[share];
}

/** How many of the first `total` problems or pairs each kind gets. No kind's number falls as `total` grows. */
function divide({ shares }: Plan, total: number): number[] {
  let left = total;
  return shares.map(({ weight }, index) => {
    const weightLeft = shares.slice(index).reduce((sum, later) => sum + later.weight, 0);
    const taken = Math.round(left * (weight / weightLeft));
    left -= taken;
    return taken;
  });
}

/** Adds the problems from `first` to `end` of one kind, and gives a warning if some had come before. */
function addProblems(
  kernel: Kernel,
  source: ProblemSource,
  block: number,
  first: number,
  end: number,
  replies: WorkedReplies | undefined,
): string | undefined {
  const loadRandom = source.randomProblems(block);
  const hasReplies = (): boolean => {
    kernel.block.addProblem();
    const stays = replies?.keepsProblem() === true;
    if (stays) kernel.block.removeProblem(kernel.block.rows - 1);
    return stays;
  };
  let laps = 0;
  for (let position = first; position < end; ) {
    if (source.isSmall) laps = source.loadFromDeck(position, replies && hasReplies);
    else loadRandom();
    kernel.block.addProblem();
    if (!replies || replies.keepsProblem()) position++;
  }
  if (laps === 0) return undefined;
  return `${source.kind}: these options allow only ${source.deckSize} problems, so some repeat; choose a larger size${source.share.split ? ", or --split all" : ""}`;
}

function fillBlock(
  kernel: Kernel,
  plan: Plan,
  block: number,
  warnings: Set<string>,
  writer: BlockWriter,
): void {
  const { replies } = writer;
  const { sampling, blockRows, count } = plan;
  // Kinds are shared out over the whole run, so that short stages do not all round the same way.
  const unitsUpTo = (row: number): number[] =>
    divide(plan, Math.ceil((plan.firstRow + Math.min(row, count)) / (sampling ? 2 : 1)));
  const [before, ...edges] = [0, block * blockRows, (block + 1) * blockRows, count].map(unitsUpTo);
  const [firsts, ends, totals] = edges.map((units) => units.map((unit, index) => unit - before[index]));
  kernel.block.begin(plan.key, block);
  for (const [index, share] of plan.shares.entries()) {
    const [first, end] = [firsts[index], ends[index]];
    const kind = kindNamed(share.kind);
    if (kind.series) {
      addWritten(kernel, plan, kind.series, index, block, end - first, writer);
      continue;
    }
    const source = sourceFor(kernel, plan, index);
    let warning: string | undefined;
    if (sampling) {
      const broken = Math.round(end * sampling.broken) - Math.round(first * sampling.broken);
      kernel.block.setFilter(pairFilter(sampling, share.minLookahead, share.split));
      kernel.block.setBroken(broken, end - first);
      warning = new PairFiller(kernel, plan, source, {
        block,
        pairs: end - first,
        pairsInRun: totals[index],
        replies,
      }).fill();
    } else {
      warning = addProblems(kernel, source, block, first, end, replies);
    }
    if (warning) warnings.add(warning);
  }
}

export function makeRows({ plan, first, end }: RowsTask): MadeRows {
  const startedAt = performance.now();
  const kernel = threadKernel();
  const output = new BatchWriter();
  const warnings = new Set<string>();
  const writer = new BlockWriter(kernel.block, plan.output);
  kernel.setAffix(plan.idPrefix);
  kernel.block.setDifficulty(plan.difficulty);
  kernel.block.setTasks(taskNumbers(plan.output));
  for (let block = Math.floor(first / plan.blockRows); block * plan.blockRows < end; block++) {
    fillBlock(kernel, plan, block, warnings, writer);
    const start = block * plan.blockRows;
    const kept = Math.min(plan.blockRows, plan.count - start);
    const [from, to] = [Math.max(0, first - start), Math.min(kept, end - start)];
    const firstId = plan.firstRow + start;
    const firstPair = plan.sampling && firstId / 2;
    output.addBytes(writer.end({ kept, from, to, firstId, firstPair }, firstId + from), to - from);
  }
  return { ...output.finish(), warnings: [...warnings], milliseconds: performance.now() - startedAt };
}
