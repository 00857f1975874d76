/** Reads Parquet as JSON Lines. A row group may be far larger than memory, so it is unpacked in windows of rows. */

import { type FileHandle, open } from "node:fs/promises";
import { quote } from "../../errors.js";
import { LIMITS } from "../../limits.js";
import { badInput } from "../errors.js";
import type { Blocks } from "../read/blocks.js";
import { orDamaged } from "../read/blocks.js";
import { TOO_LONG } from "../read/lines.js";
import { cannotSpool, openAnonymousFile } from "../read/spool.js";
import { Decoder, Trap } from "./decoder.js";
import { noteSchema } from "./metadata.js";
import type { Group, OpenFile } from "./worker.js";

const MIB = 2 ** 20;
/** The decoder's memory: what any file gets, and all that WebAssembly can address. */
const [MIN_CAP, MAX_CAP] = [192 * MIB, 4096 * MIB];
/** The library reads a group's stored bytes again for each window, so a larger group gets larger windows. */
const [MIN_WINDOW, MAX_WINDOW] = [32 * MIB, 256 * MIB];
const BATCH_BYTES = MIB;
/** What a value costs in memory besides its bytes. */
const VALUE_BYTES = 8;
/** How fast a window shrinks after it has met the cap, and grows again. */
const [SHRINKING, GROWTH] = [32, 8];
/** Each row that alone meets the cap costs a few new threads. */
const MAX_UNPACKABLE_ROWS = 8;

function total({ columns }: Group, measure: "values" | "storedBytes" | "bytes"): number {
  return columns.reduce((sum, column) => sum + column[measure], 0);
}

/** Refuses a file from its footer, before anything is unpacked. */
function checkLimits(group: Group): void {
  if (!(group.rows >= 0)) throw new Error("a row group has no size");
  if (total(group, "storedBytes") > LIMITS.parquetGroupBytes)
    throw badInput(
      `has a row group past the limit of ${LIMITS.parquetGroupBytes / 2 ** 30} GiB; write smaller row groups`,
    );
  const rows = Math.max(1, group.rows);
  for (const { name, values, bytes } of group.columns) {
    if (values / rows > LIMITS.rowValues)
      throw badInput(
        `has a row past the limit of ${LIMITS.rowValues / 1e6} million values, in the column ${quote(name)}`,
      );
    if (bytes / rows > LIMITS.parquetCellBytes)
      throw badInput(
        `has a row past the limit of ${LIMITS.parquetCellBytes / MIB} MiB, in the column ${quote(name)}`,
      );
  }
}

/**
 * The cap has room for a stored group, a page as large as it with its copies, and a window. A false footer gains
 * nothing.
 */
function capFor(group: Group): number {
  const needed = 2 * total(group, "storedBytes") + 4 * total(group, "bytes");
  return Math.min(MAX_CAP, MIN_CAP * Math.ceil(0.75 + needed / MIN_CAP));
}

class Reader {
  private decoder = Decoder.take(MIN_CAP);
  /** The bytes that a row last took. A footer does not show how often a dictionary's texts are used. */
  private rowBytes = 1;
  private maxRows = Infinity;
  private unpackable = 0;

  constructor(private readonly file: OpenFile) {}

  async *lines(): Blocks {
    try {
      const { groups, schema } = await this.decoder.call("open", this.file);
      groups.forEach(checkLimits);
      noteSchema(schema);
      const cap = groups.reduce((most, group) => Math.max(most, capFor(group)), MIN_CAP);
      if (cap > MIN_CAP) await this.restart(cap);
      for (const [index, group] of groups.entries()) yield* this.linesOf(index, group);
    } finally {
      await this.decoder.release();
    }
  }

  private async restart(cap: number): Promise<void> {
    await this.decoder.end();
    this.decoder = Decoder.take(cap);
    await this.decoder.call("open", this.file);
  }

  private async *linesOf(index: number, group: Group): Blocks {
    const windowBytes = Math.min(Math.max(total(group, "bytes"), MIN_WINDOW), MAX_WINDOW);
    const claimed = (total(group, "bytes") + VALUE_BYTES * total(group, "values")) / group.rows;
    for (let offset = 0; offset < group.rows; ) {
      const rowBytes = Math.max(claimed, this.rowBytes);
      const rows = Math.min(group.rows - offset, this.maxRows, Math.ceil(windowBytes / rowBytes));
      const batchRows = Math.min(rows, Math.ceil(BATCH_BYTES / rowBytes));
      try {
        this.rowBytes = (await this.decoder.call("decode", { group: index, offset, rows, batchRows })) / rows;
      } catch (error) {
        if (!(error instanceof Trap) || (rows === 1 && error.heldBytes < LIMITS.rowBytes)) throw error;
        if (rows === 1) {
          if (++this.unpackable > MAX_UNPACKABLE_ROWS)
            throw badInput(`has more than ${MAX_UNPACKABLE_ROWS} rows that are too large to unpack`);
          yield Buffer.from(`${TOO_LONG}\n`);
          offset++;
        }
        this.maxRows = Math.ceil(rows / SHRINKING);
        await this.restart(this.decoder.capBytes);
        continue;
      }
      for (let block = await this.decoder.call("next"); block; block = await this.decoder.call("next"))
        if (block.length > 0) yield Buffer.from(block.buffer, block.byteOffset, block.length);
      this.maxRows *= GROWTH;
      offset += rows;
    }
  }
}

async function* readOpenFile(handle: FileHandle): Blocks {
  const { size } = await handle.stat();
  yield* new Reader({ fd: handle.fd, size, tooLong: TOO_LONG }).lines();
}

export async function* readParquetFile(path: string): Blocks {
  const handle = await open(path);
  try {
    yield* orDamaged("Parquet", readOpenFile(handle));
  } finally {
    await handle.close();
  }
}

/** Its index is at its end, so Parquet from a pipe is first copied to a file. */
export async function* readParquetStream(blocks: Blocks): Blocks {
  const handle = await openAnonymousFile();
  try {
    for await (const block of blocks) await handle.appendFile(block).catch(cannotSpool);
    yield* orDamaged("Parquet", readOpenFile(handle));
  } finally {
    await handle.close();
  }
}
