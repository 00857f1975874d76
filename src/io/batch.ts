/** The buffers that pass between threads: chunks of input, and batches of output. */
import type { MessagePort } from "node:worker_threads";
import type { Bytes } from "../kernel/kernel.js";
import type { ReadOptions } from "../types.js";

/**
 * Whole lines of UTF-8, one record a line: a JSON object or a bare problem. Blank lines and lines
 * that start with `#` hold no record but keep the numbering. A record that could not be framed
 * stands as `{"error": "..."}`.
 */
export interface Chunk {
  /** Ends with a newline, and owns its buffer, which is transferred to a worker. */
  bytes: Uint8Array<ArrayBuffer>;
  /** The 1-based number of the first line. */
  firstLine: number;
  /** Set when several files were given. */
  file?: string;
}

/** Something to read rows from. Each call reads it again from the start, where that is possible. */
export type Source = (options: ReadOptions) => AsyncIterable<Chunk>;

export const CHUNK_BYTES = 512 * 1024;
/** Where to stop filling a chunk, so that the last row does not usually spill into one of its own. */
export const FILLED_BYTES = CHUNK_BYTES * 0.95;
export const [NEWLINE, RETURN] = [0x0a, 0x0d];

/** Output rows as JSON Lines. */
export interface Batch {
  /** Owns its buffer, which is transferred between threads. */
  bytes: Bytes;
  /** `rows` includes the `errors`. */
  rows: number;
  errors: number;
  /** The names in `keep` that none of its input rows had. */
  lacking?: readonly string[];
}

/** Unlike `Buffer.concat`, this never takes from Node's shared pool, which cannot be transferred to another thread. */
export function joinOwned(parts: readonly Uint8Array[]): Bytes {
  const bytes = Buffer.allocUnsafeSlow(parts.reduce((sum, part) => sum + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    bytes.set(part, offset);
    offset += part.length;
  }
  return bytes;
}

export function ownedBytes(text: string): Bytes {
  const bytes = Buffer.allocUnsafeSlow(Buffer.byteLength(text));
  bytes.write(text);
  return bytes;
}

/** Smaller buffers may share their memory with others, and are cheaper to leave to the collector. */
const MIN_RELEASED_BYTES = 16 * 1024;

let closedPort: MessagePort | undefined;

/**
 * Frees a large buffer at once, since the collector would let tens of megabytes pile up in each thread. `bytes` is
 * empty afterwards, unless it is only a part of its buffer.
 */
export function release(bytes: Uint8Array): void {
  if (bytes.length < MIN_RELEASED_BYTES || bytes.length < bytes.buffer.byteLength) return;
  if (!closedPort) {
    closedPort = new MessageChannel().port1;
    closedPort.close();
  }
  // What is transferred to a closed port is dropped, and Node 20 has no other way to detach a buffer.
  closedPort.postMessage(null, [bytes.buffer as ArrayBuffer]);
}

/** Text is encoded once there is this much. A longer string would survive a garbage collection, which copies its pieces. */
const PENDING_CHARACTERS = 4096;
const MAX_BYTES_PER_CHARACTER = 3;
const BLOCK_BYTES = 2 ** 18;

/** The last batch's block is reused, because allocating one for each batch causes full garbage collections. */
let spareBlock: Buffer<ArrayBuffer> | undefined;
const MAX_SPARE_BYTES = 2 ** 22;
const NO_BLOCK = Buffer.alloc(0);

/** Gathers a batch from text and from the kernel's bytes. */
export class BatchWriter {
  private readonly parts: Bytes[] = [];
  private text = "";
  private block = NO_BLOCK;
  private used = 0;
  private rows = 0;
  private errors = 0;

  /** Adds one row's JSON. */
  addRow(json: string): void {
    this.text += `${json}\n`;
    this.rows++;
    if (this.text.length >= PENDING_CHARACTERS) this.encodeText();
  }

  addError(json: string): void {
    this.addRow(json);
    this.errors++;
  }

  addBytes(bytes: Bytes, rows: number): void {
    this.flushText();
    this.parts.push(bytes);
    this.rows += rows;
  }

  finish(): Batch {
    this.flushText();
    const { parts, rows, errors, block } = this;
    if (block !== NO_BLOCK && block.length <= MAX_SPARE_BYTES) [spareBlock, this.block] = [block, NO_BLOCK];
    return { bytes: parts.length === 1 ? parts[0] : joinOwned(parts), rows, errors };
  }

  private encodeText(): void {
    if (this.block === NO_BLOCK && spareBlock) [this.block, spareBlock] = [spareBlock, undefined];
    const room = MAX_BYTES_PER_CHARACTER * this.text.length;
    if (this.used + room > this.block.length) {
      const larger = Buffer.allocUnsafeSlow(Math.max(BLOCK_BYTES, 2 * this.used + room));
      this.block.copy(larger, 0, 0, this.used);
      this.block = larger;
    }
    this.used += this.block.write(this.text, this.used);
    this.text = "";
  }

  private flushText(): void {
    if (this.used > 0) {
      this.encodeText();
      const bytes = Buffer.allocUnsafeSlow(this.used);
      this.block.copy(bytes);
      this.parts.push(bytes);
    } else if (this.text !== "") this.parts.push(ownedBytes(this.text));
    this.text = "";
    this.used = 0;
  }
}
