/** The operations that answer row by row, on a runner. */

import type { Source } from "../formats/chunk.js";
import type { Batch } from "../jobs/batch.js";
import type { TaskOf } from "../jobs/catalogue.js";
import type { ChunkResult } from "../jobs/lines.js";
import { answerSettings, convertSettings, verifySettings } from "../jobs/settings.js";
import type {
  CheckOptions,
  ConvertOptions,
  KeepOptions,
  RunOptions,
  SolveOptions,
  StateBatch,
  VerifyOptions,
} from "../types.js";
import type { Step } from "./ordered.js";
import { Run, supervise } from "./run.js";
import type { Runner } from "./runner.js";

/** Few enough that hard states are shared out evenly, and enough that the round trip does not count. */
const STATES_PER_TASK = 2048;

type ChunkJob = "checkChunk" | "solveChunk" | "verifyChunk" | "convertChunk";

/** Reads a source and gives batches of rows. Its options are checked at once. */
export type Operation<Options> = (
  runner: Runner,
  source: Source,
  options: Options & KeepOptions & RunOptions,
) => AsyncGenerator<Batch>;

function operation<Job extends ChunkJob, Options>(
  job: Job,
  settingsOf: (options: Options) => TaskOf<Job>["settings"],
): Operation<Options> {
  return (runner, source, options) => {
    const settings = settingsOf(options);
    return supervise(runner, options, (run) =>
      run.eachChunk<ChunkResult>(source(settings), (chunk) =>
        run.task(job, { chunk, settings } as TaskOf<Job>),
      ),
    );
  };
}

export const checkRows: Operation<CheckOptions> = operation("checkChunk", answerSettings);
export const solveRows: Operation<SolveOptions> = operation("solveChunk", answerSettings);
export const verifyRows: Operation<VerifyOptions> = operation("verifyChunk", verifySettings);
/** A task or a template asks for prompts. */
export const convertRows: Operation<ConvertOptions> = operation("convertChunk", (options) =>
  convertSettings(options, (options.task ?? options.template) === undefined ? "rows" : "chat"),
);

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
