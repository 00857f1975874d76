/** Runs an operation that answers row by row. */
import type { Batch } from "../io/batch.js";
import type { ChunkResult } from "./lines.js";
import type { Call, RowByRow } from "./operation.js";
import { supervise } from "./run.js";

export function answerChunks(work: RowByRow, call: Call): AsyncGenerator<Batch> {
  const settings = work.settings(call.options as never);
  return supervise(call, (run) =>
    run.eachChunk<ChunkResult>(call.source(settings), (chunk) =>
      run.task(work.task, { chunk, settings } as never),
    ),
  );
}
