/** Reads Parquet as JSON Lines, a few rows at a time. */
import { type FileHandle, open } from "node:fs/promises";
import {
  type AsyncBuffer,
  parquetMetadataAsync,
  parquetSchema,
  type RowGroup,
  type SchemaTree,
} from "hyparquet";
import { assembleNested } from "hyparquet/src/assemble.js";
import { DEFAULT_PARSERS } from "hyparquet/src/convert.js";
import { FinestepError } from "../../errors.js";
import { LIMITS } from "../../limits.js";
import { CHUNK_BYTES } from "../chunk.js";
import type { Blocks } from "../read/blocks.js";
import { TOO_LONG } from "../read/lines.js";
import { cannotSpool, namelessFile } from "../read/spool.js";
import { causeOf } from "../system-error.js";
import { Column, type Held, wholeNumber } from "./column.js";
import { JSON_PATHS, type Path, parsedAt } from "./schema.js";

/** The values, of all columns together, that are made into objects at once. */
const BATCH_VALUES = 8192;

/** For a row that may hold bytes, or name one long text of a dictionary any number of times. */
function carefulLine(row: unknown): string {
  let length = 0;
  const line = JSON.stringify(row, (_name, stored: unknown) => {
    if (typeof stored === "bigint") return wholeNumber(stored);
    const value = stored instanceof Uint8Array ? new TextDecoder().decode(stored) : (stored ?? null);
    if (typeof value === "string") length += value.length;
    return length > LIMITS.rowBytes ? undefined : value;
  });
  return length > LIMITS.rowBytes ? TOO_LONG : line;
}

/** Some rows, column by column. */
interface Batch {
  rows: number;
  columns: [name: string, values: unknown[]][];
  /** Whether all is short and fit for JSON as it is. */
  isPlain: boolean;
}

function* linesIn({ rows, columns, isPlain }: Batch, jsonPaths: Path[]): Iterable<string> {
  for (let index = 0; index < rows; index++) {
    const stored: Record<string, unknown> = {};
    for (const [name, values] of columns) stored[name] = values[index] ?? null;
    const row = jsonPaths.reduce<unknown>(parsedAt, stored);
    yield isPlain ? JSON.stringify(row) : carefulLine(row);
  }
}

async function* batchesOf(file: AsyncBuffer, schema: SchemaTree, group: RowGroup): AsyncGenerator<Batch> {
  const held: Held = { pageBytes: 0, values: 0, characters: 0 };
  const columns = group.columns.map(({ meta_data }) => {
    if (!meta_data) throw new Error("a column is encrypted, or has no description");
    return new Column(file, schema, meta_data, held);
  });
  for (let left = Number(group.num_rows); left > 0; ) {
    let rows = Math.min(left, BATCH_VALUES);
    for (const column of columns)
      rows = Math.min(rows, await column.rowsAtHand(BATCH_VALUES / columns.length));
    const values = new Map<string, unknown[]>();
    held.values = held.characters = 0;
    for (const column of columns) values.set(column.path, await column.take(rows));
    for (const child of schema.children) assembleNested(values, child, DEFAULT_PARSERS);
    yield {
      rows,
      columns: schema.children.map(({ element: { name } }) => [name, values.get(name) ?? []]),
      isPlain: held.characters <= LIMITS.rowBytes,
    };
    left -= rows;
  }
}

async function bufferOf(handle: FileHandle): Promise<AsyncBuffer> {
  const { size } = await handle.stat();
  const slice = async (start: number, end = size): Promise<ArrayBuffer> => {
    const length = Math.min(end, size) - start;
    if (length > LIMITS.parquetBytes) throw new Error("its index is too long");
    const bytes = new Uint8Array(length);
    await handle.read(bytes, 0, length, start);
    return bytes.buffer;
  };
  return { byteLength: size, slice };
}

async function* linesOf(handle: FileHandle): Blocks {
  try {
    const file = await bufferOf(handle);
    const metadata = await parquetMetadataAsync(file);
    const schema = parquetSchema(metadata);
    const paths: Path[] = JSON.parse(
      metadata.key_value_metadata?.find(({ key }) => key === JSON_PATHS)?.value ?? "[]",
    );
    let text = "";
    for (const group of metadata.row_groups) {
      for await (const batch of batchesOf(file, schema, group)) {
        for (const line of linesIn(batch, paths)) {
          text += `${line}\n`;
          // Short of a chunk, so that the last row does not usually spill into one of its own.
          if (text.length < CHUNK_BYTES * 0.95) continue;
          yield Buffer.from(text);
          text = "";
        }
      }
    }
    yield Buffer.from(text);
  } catch (error) {
    if (error instanceof FinestepError) throw error;
    throw new FinestepError("bad_input", `is damaged or cut-off Parquet (${causeOf(error)})`, {
      cause: error,
    });
  }
}

export async function* readParquetFile(path: string): Blocks {
  const handle = await open(path);
  try {
    yield* linesOf(handle);
  } finally {
    await handle.close();
  }
}

/** Its index is at its end, so Parquet from a pipe is first copied to a file. */
export async function* readParquetStream(blocks: Blocks): Blocks {
  const handle = await namelessFile();
  try {
    for await (const block of blocks) await handle.appendFile(block).catch(cannotSpool);
    yield* linesOf(handle);
  } finally {
    await handle.close();
  }
}
