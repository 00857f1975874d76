/** `check`, `solve` and `checkBatch` on a runner. */
import type { Source } from "../formats/chunk.js";
import type { Batch } from "../jobs/batch.js";
import { answerSettings } from "../jobs/settings.js";
import type { CheckOptions, KeepOptions, RunOptions, SolveOptions, StateBatch } from "../types.js";
import type { Step } from "./ordered.js";
import { Run, supervise } from "./run.js";
import type { Runner } from "./runner.js";

/** Few enough that hard states are shared out evenly, and enough that the round trip does not count. */
const STATES_PER_TASK = 2048;

type Options = CheckOptions & SolveOptions & KeepOptions & RunOptions;

function answerRows(
  job: "checkChunk" | "solveChunk",
  runner: Runner,
  source: Source,
  options: Options,
): AsyncGenerator<Batch> {
  const settings = answerSettings(options);
  return supervise(runner, options, (run) =>
    run.eachChunk(source(settings), (chunk) => run.task(job, { chunk, settings })),
  );
}

export function checkRows(runner: Runner, source: Source, options: Options): AsyncGenerator<Batch> {
  return answerRows("checkChunk", runner, source, options);
}

export function solveRows(runner: Runner, source: Source, options: Options): AsyncGenerator<Batch> {
  return answerRows("solveChunk", runner, source, options);
}

export async function checkStateBatch(
  runner: Runner,
  whole: StateBatch,
  options: RunOptions,
): Promise<Int8Array> {
  const { count, layout } = (await import("../jobs/states.js")).examineBatch(whole);
  const { kind, problem, size, numbers, target, budget } = whole;
  const run = new Run(runner, options);
  async function* steps(): AsyncGenerator<Step<Int8Array>> {
    for (let first = 0; first < count; first += STATES_PER_TASK) {
      // Not `slice`, which on a Buffer is a view and would send the whole of it with every task.
      const part = whole.states.subarray(first * layout.values, (first + STATES_PER_TASK) * layout.values);
      const states = Buffer.isBuffer(part) ? new Uint8Array(part) : part.slice();
      const batch = { kind, problem, size, numbers, target, budget, states };
      yield async () => ({ result: await run.task("checkStates", { batch, first }) });
    }
  }
  const labels = new Int8Array(count);
  let done = 0;
  try {
    for await (const part of run.inOrder(steps())) {
      labels.set(part, done);
      done += part.length;
      run.report({ rows: part.length });
    }
  } finally {
    run.end();
  }
  return labels;
}
