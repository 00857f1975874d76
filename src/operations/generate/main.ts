/** `generate` and `label` on a runner. */

import type { Batch } from "../../io/batch.js";
import type { Step } from "../../pool/ordered.js";
import type { Runner } from "../../pool/runner.js";
import { checkMap } from "../../rows/map.js";
import type { GenerateOptions, LabelOptions, RunOptions } from "../../types.js";
import { fingerprintsOf } from "../problems.js";
import { type Run, supervise } from "../run.js";
import { type Sampling, samplingOf, shardOf, shardRange } from "./options.js";
import { type Plan, plansOf } from "./plan.js";
import type { MadeRows } from "./worker.js";

/** The rows that an earlier run has written. */
type Resumed = { skipRows?: number };

/** The rows of one stage from `start` to `stop`. */
async function* stageBatches(run: Run, plan: Plan, start: number, stop: number): AsyncGenerator<Batch> {
  // A task takes as many blocks as fit its size. That changes no byte, since each block stands alone.
  const { milliseconds, bytes } = run.taskSize;
  let blocksPerTask = 1;

  async function* steps(): AsyncGenerator<Step<MadeRows>> {
    for (let next = start; next < stop; ) {
      const first = next;
      const end = Math.min(stop, (Math.floor(first / plan.blockRows) + blocksPerTask) * plan.blockRows);
      next = end;
      yield async () => ({ result: await run.task("makeRows", { plan, first, end }) });
    }
  }

  for await (const made of run.inOrder(steps())) {
    const fullness = Math.max(made.milliseconds / milliseconds, made.bytes.length / bytes);
    blocksPerTask = Math.max(1, Math.floor(made.rows / plan.blockRows / fullness));
    for (const warning of made.warnings) run.warn(warning);
    yield made;
  }
}

async function* makeBatches(
  run: Run,
  options: GenerateOptions & Resumed,
  sampling?: Sampling,
): AsyncGenerator<Batch> {
  const shard = shardOf(options.shard);
  const plans = await plansOf(options, sampling);
  const [{ shares, output }] = plans;
  const excluded = await fingerprintsOf(run, options.exclude, {
    kind: shares.length === 1 ? shares[0].kind : undefined,
    map: checkMap(options.map),
  });
  if (!sampling && output.tasks.some((task) => task === "check" || task === "transition")) {
    run.warn("the start of every new problem is solvable; label gives both sorts of state");
  }
  if (sampling && output.tasks.includes("solve")) {
    run.warn(
      "the task solve starts from the problem, so the rows of one problem ask the same; generate does not repeat",
    );
  }
  const [start, stop] = shardRange(
    shard,
    plans.reduce((sum, { count }) => sum + count, 0),
  );
  for (const plan of plans) {
    yield* stageBatches(
      run,
      { ...plan, excluded },
      Math.max(0, start + (options.skipRows ?? 0) - plan.firstRow),
      Math.min(plan.count, stop - plan.firstRow),
    );
  }
}

export function generateRows(runner: Runner, options: GenerateOptions & RunOptions): AsyncGenerator<Batch> {
  return supervise(runner, options, (run) => makeBatches(run, options));
}

export function labelRows(runner: Runner, options: LabelOptions & RunOptions): AsyncGenerator<Batch> {
  const sampling = samplingOf(options);
  return supervise(runner, options, async function* (run) {
    const { from } = options;
    if (from === undefined || from === null) yield* makeBatches(run, options, sampling);
    else yield* (await import("../label/from.js")).labelFrom(run, from, options, sampling);
  });
}
