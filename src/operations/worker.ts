/** What each thread of the pool runs. */
import { move, transferableSymbol, valueSymbol, workerData } from "piscina";
import type { Batch } from "../io/batch.js";
import type { Chunk } from "../io/chunk.js";
import { release } from "../io/release.js";
import { useKernelModule } from "../kernel/module.js";
import { type Request, respond } from "./respond.js";

useKernelModule(workerData);

export default async function handle(request: Request): Promise<unknown> {
  const response = await respond(request);
  const { chunk } = request.task as { chunk?: Chunk };
  if (chunk) release(chunk.bytes);
  if (!("result" in response && "bytes" in response.result)) return response;
  const { buffer } = (response.result as Batch).bytes;
  return move({ [transferableSymbol]: buffer, [valueSymbol]: response } as never);
}
