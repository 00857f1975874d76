/** A worker's side of the pool. */

import { move, transferableSymbol, valueSymbol, workerData } from "piscina";
import type { Batch, Chunk } from "../io/batch.js";
import { free } from "../io/batch.js";
import { useKernelModule } from "../kernel/module.js";
import type { FindTask } from "./task.js";
import { type Request, respond } from "./task.js";

/** What a worker's module must export as its default. */
export function taskHandler(find: FindTask): (request: Request) => Promise<unknown> {
  useKernelModule(workerData);
  return async (request) => {
    const response = await respond(find, request);
    const { chunk } = request.task as { chunk?: Chunk };
    if (chunk && !chunk.range) free(chunk.bytes);
    if (!("result" in response && "bytes" in response.result)) return response;
    const { buffer } = (response.result as Batch).bytes;
    return move({ [transferableSymbol]: buffer, [valueSymbol]: response } as never);
  };
}
