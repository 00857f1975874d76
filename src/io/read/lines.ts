/** Cuts bytes into chunks of whole lines. */

import { threadKernel } from "../../kernel/kernel.js";
import { errorLine } from "../../kinds/framer.js";
import { LIMITS } from "../../limits.js";
import type { Chunk } from "../batch.js";
import { CHUNK_BYTES, joinOwned, NEWLINE } from "../batch.js";
import type { Blocks } from "./blocks.js";
import { requireUtf8 } from "./decode.js";

const OPEN_BRACE = 0x7b;

export const TOO_LONG = errorLine("row", `longer than the limit of ${LIMITS.rowBytes / 2 ** 20} MiB`);

export function countLines(bytes: Uint8Array): number {
  return threadKernel().countLines(bytes);
}

/** Passes on the whole lines of each block at once, so a pipe that pauses holds no row back. */
export async function* cutLines(blocks: Blocks, firstLine = 1): AsyncGenerator<Chunk> {
  // The start of a line is held until its end arrives. Past the limit, only its length is kept.
  let held: Buffer[] = [];
  let heldBytes = 0;
  let nextLine = firstLine;

  function chunkEndingIn(lines: Buffer): Chunk {
    const firstEnd = lines.indexOf(NEWLINE);
    const isTooLong = heldBytes + firstEnd > LIMITS.rowBytes;
    const parts = isTooLong ? [Buffer.from(TOO_LONG), lines.subarray(firstEnd)] : [...held, lines];
    const chunk = { bytes: new Uint8Array(joinOwned(parts).buffer), firstLine: nextLine };
    requireUtf8(chunk.bytes, nextLine);
    nextLine += countLines(chunk.bytes);
    held = [];
    heldBytes = 0;
    return chunk;
  }

  for await (const block of blocks) {
    for (let start = 0; start < block.length; start += CHUNK_BYTES) {
      const piece = block.subarray(start, start + CHUNK_BYTES);
      const end = piece.lastIndexOf(NEWLINE) + 1;
      const chunk = end > 0 ? chunkEndingIn(piece.subarray(0, end)) : undefined;
      heldBytes += piece.length - end;
      if (heldBytes > LIMITS.rowBytes) held = [];
      else if (end < piece.length) held.push(Buffer.from(piece.subarray(end)));
      if (chunk) yield chunk;
    }
  }
  if (heldBytes === 0) return;
  // A log that is still being written may stop inside a character. That spoils its last row, not its encoding.
  const last = Buffer.concat(held);
  if (last[0] === OPEN_BRACE) held = [last.subarray(0, last.findLastIndex((byte) => byte < 0x80) + 1)];
  yield chunkEndingIn(Buffer.of(NEWLINE));
}

/** The line for a problem given as text, which may be blank, start with `#` or hold newlines. */
export function problemLine(problem: string): string {
  return JSON.stringify({ problem });
}
