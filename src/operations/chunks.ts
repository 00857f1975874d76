/** The operations that answer row by row, on a runner. */

import type { Batch } from "../io/batch.js";
import type { Source } from "../io/chunk.js";
import type { Step } from "../pool/ordered.js";
import type { Runner } from "../pool/runner.js";
import type {
  CheckOptions,
  ConvertOptions,
  KeepOptions,
  RunOptions,
  SolveOptions,
  StateBatch,
  VerifyOptions,
} from "../types.js";
import type { ChunkResult } from "./lines.js";
import { Run, supervise } from "./run.js";
import { answerSettings, convertSettings, promptSettings, verifySettings } from "./settings.js";
import type { TaskOf } from "./tasks.js";

/** Few enough that hard states are shared out evenly, and enough that the round trip does not count. */
const STATES_PER_TASK = 2048;

/** Each job, and how the options become its settings. */
export const CHUNK_OPERATIONS = {
  check: { job: "checkChunk", settingsOf: answerSettings },
  solve: { job: "solveChunk", settingsOf: answerSettings },
  verify: { job: "verifyChunk", settingsOf: verifySettings },
  convert: {
    job: "convertChunk",
    // A task or a template asks for prompts.
    settingsOf: (options: ConvertOptions) =>
      convertSettings(options, (options.task ?? options.template) === undefined ? "rows" : "chat"),
  },
  moves: { job: "movesChunk", settingsOf: promptSettings },
  step: { job: "stepChunk", settingsOf: promptSettings },
  prompt: { job: "promptChunk", settingsOf: promptSettings },
} as const;

export type ChunkOperationName = keyof typeof CHUNK_OPERATIONS;

/** Reads a source and gives batches of rows. Its options are checked at once. */
export type Operation<Options> = (
  runner: Runner,
  source: Source,
  options: Options & KeepOptions & RunOptions,
) => AsyncGenerator<Batch>;

export function chunkRows(
  name: ChunkOperationName,
  runner: Runner,
  source: Source,
  options: RunOptions,
): AsyncGenerator<Batch> {
  const { job, settingsOf } = CHUNK_OPERATIONS[name];
  const settings = settingsOf(options as object);
  return supervise(runner, options, (run) =>
    run.eachChunk<ChunkResult>(source(settings), (chunk) =>
      run.task(job, { chunk, settings } as TaskOf<typeof job>),
    ),
  );
}

export const checkRows: Operation<CheckOptions> = (...call) => chunkRows("check", ...call);
export const solveRows: Operation<SolveOptions> = (...call) => chunkRows("solve", ...call);
export const verifyRows: Operation<VerifyOptions> = (...call) => chunkRows("verify", ...call);
export const convertRows: Operation<ConvertOptions> = (...call) => chunkRows("convert", ...call);

export async function checkStateBatch(
  runner: Runner,
  whole: StateBatch,
  options: RunOptions,
): Promise<Int8Array> {
  const { count, layout } = (await import("./check-batch/worker.js")).examineBatch(whole);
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
