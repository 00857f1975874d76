/** A pipe gives 64 KiB at a time, and a task that small costs as much to hand over as to do. */
import { PassThrough, pipeline, type Readable } from "node:stream";
import { CHUNK_BYTES, release } from "../batch.js";
import type { Blocks } from "./blocks.js";

const PIPE_BYTES = 64 * 1024;
const MAX_READS = CHUNK_BYTES / PIPE_BYTES;

/** Joins the reads that came in while the workers were busy, and never waits for more. */
export async function* pipeBlocks(pipe: Readable): Blocks {
  const waiting = new PassThrough({ objectMode: true, highWaterMark: MAX_READS });
  // A failure also destroys `waiting`, so it surfaces below.
  pipeline(pipe, waiting, () => undefined);
  for await (const first of waiting) {
    const reads: Buffer[] = [first];
    while (reads.length < MAX_READS && waiting.readableLength > 0) reads.push(waiting.read());
    const block = reads.length > 1 ? Buffer.concat(reads) : first;
    yield block;
    for (const used of [block, ...reads]) release(used);
  }
}
