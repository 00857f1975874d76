/** `label` on a runner. */

import type { Batch } from "../../io/batch.js";
import type { LabelOptions } from "../../types.js";
import { makeBatches } from "../generate/main.js";
import type { Sampling } from "../generate/options.js";
import { pairFilter, planSampling } from "../generate/options.js";
import type { Plan, PlannedShare } from "../generate/plan.js";
import type { Call } from "../operation.js";
import { type Run, supervise } from "../run.js";
import { settleLookahead } from "./depth.js";
import type * as Worker from "./worker.js";

async function settleDepths(run: Run, plan: Plan, sampling: Sampling): Promise<Plan> {
  const { probeNew } = run.tasks<typeof Worker>("label");
  const shares: PlannedShare[] = [];
  for (const [index, share] of plan.shares.entries()) {
    const hasPairs = async (minLookahead: number): Promise<boolean> =>
      (await probeNew({ plan, share: index, filter: pairFilter(sampling, minLookahead, share.split) }))
        .hasPairs;
    shares.push({
      ...share,
      minLookahead: await settleLookahead(run, sampling, share.kind, plan.difficulty, hasPairs),
    });
  }
  return { ...plan, shares };
}

export function start(call: Call<LabelOptions>): AsyncGenerator<Batch> {
  const { options } = call;
  const sampling = planSampling(options);
  return supervise(call, async function* (run) {
    if (options.from === undefined)
      yield* makeBatches(run, call, sampling, (plan) => settleDepths(run, plan, sampling));
    else yield* (await import("./from.js")).labelFrom(run, options.from, options, sampling);
  });
}
