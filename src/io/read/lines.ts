import { threadKernel } from "../../kernel/kernel.js";
import { errorLine } from "../../kinds/framer.js";
import { LIMITS } from "../../limits.js";
import type { Chunk } from "../batch.js";
import { CHUNK_BYTES } from "../batch.js";
import type { Blocks } from "./blocks.js";
import { requireUtf8 } from "./decode.js";

export const NEWLINE = 0x0a;
const OPEN_BRACE = 0x7b;

export const TOO_LONG = errorLine("row", `longer than the limit of ${LIMITS.rowBytes / 2 ** 20} MiB`);

export function countLines(bytes: Uint8Array): number {
  return threadKernel().countLines(bytes);
}

/** Unlike `Buffer.concat`, never takes from Node's shared pool, which cannot be transferred. */
function joinOwned(parts: readonly Uint8Array[]): Chunk["bytes"] {
  const length = parts.reduce((sum, part) => sum + part.length, 0);
  const bytes = new Uint8Array(Buffer.allocUnsafeSlow(length).buffer);
  let offset = 0;
  for (const part of parts) {
    bytes.set(part, offset);
    offset += part.length;
  }
  return bytes;
}

/** Holds the start of a line until its end arrives, and only its length once that is past the limit. */
class LineCutter {
  private held: Buffer[] = [];
  private heldBytes = 0;
  private nextLine = 1;

  cut(block: Buffer): Chunk | undefined {
    const end = block.lastIndexOf(NEWLINE) + 1;
    const chunk = end > 0 ? this.release(block.subarray(0, end)) : undefined;
    this.heldBytes += block.length - end;
    if (this.heldBytes > LIMITS.rowBytes) this.held = [];
    else if (end < block.length) this.held.push(Buffer.from(block.subarray(end)));
    return chunk;
  }

  end(): Chunk | undefined {
    if (this.heldBytes === 0) return undefined;
    // A log that is still being written may stop inside a character. That spoils its last row, not its encoding.
    const last = Buffer.concat(this.held);
    if (last[0] === OPEN_BRACE) this.held = [last.subarray(0, last.findLastIndex((byte) => byte < 0x80) + 1)];
    return this.release(Buffer.of(NEWLINE));
  }

  private release(lines: Buffer): Chunk {
    const firstEnd = lines.indexOf(NEWLINE);
    const tooLong = this.heldBytes + firstEnd > LIMITS.rowBytes;
    const bytes = joinOwned(
      tooLong ? [Buffer.from(TOO_LONG), lines.subarray(firstEnd)] : [...this.held, lines],
    );
    const firstLine = this.nextLine;
    requireUtf8(bytes, firstLine);
    this.nextLine += countLines(bytes);
    this.held = [];
    this.heldBytes = 0;
    return { bytes, firstLine };
  }
}

/** Passes on the whole lines of each block at once, so a pipe that pauses holds no row back. */
export async function* cutLines(blocks: Blocks): AsyncGenerator<Chunk> {
  const cutter = new LineCutter();
  for await (const block of blocks) {
    for (let start = 0; start < block.length; start += CHUNK_BYTES) {
      const chunk = cutter.cut(block.subarray(start, start + CHUNK_BYTES));
      if (chunk) yield chunk;
    }
  }
  const last = cutter.end();
  if (last) yield last;
}
