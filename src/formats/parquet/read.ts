/** Reads Parquet as JSON Lines, a row group at a time. */
import { open } from "node:fs/promises";
import { type AsyncBuffer, parquetMetadataAsync, parquetReadObjects } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { FinestepError } from "../../errors.js";
import { CHUNK_BYTES } from "../chunk.js";
import type { Blocks } from "../input/blocks.js";
import { causeOf } from "../system-error.js";
import { JSON_PATHS, type Path, parsedAt } from "./schema.js";

/** A whole number too large for JSON's readers becomes text, so that no digit is lost. */
function plain(_name: string, value: unknown): unknown {
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  return value instanceof Uint8Array ? new TextDecoder().decode(value) : value;
}

async function* linesOf(file: AsyncBuffer): Blocks {
  try {
    const metadata = await parquetMetadataAsync(file);
    const paths: Path[] = JSON.parse(
      metadata.key_value_metadata?.find(({ key }) => key === JSON_PATHS)?.value ?? "[]",
    );
    let rowStart = 0;
    for (const group of metadata.row_groups) {
      const rowEnd = rowStart + Number(group.num_rows);
      let text = "";
      for (const row of await parquetReadObjects({ file, metadata, compressors, rowStart, rowEnd })) {
        text += `${JSON.stringify(paths.reduce(parsedAt, row), plain)}\n`;
        if (text.length < CHUNK_BYTES) continue;
        yield Buffer.from(text);
        text = "";
      }
      yield Buffer.from(text);
      rowStart = rowEnd;
    }
  } catch (error) {
    throw new FinestepError("bad_input", `is damaged or cut-off Parquet (${causeOf(error)})`, {
      cause: error,
    });
  }
}

export async function* readParquetFile(path: string): Blocks {
  const handle = await open(path);
  try {
    const { size } = await handle.stat();
    const slice = async (start: number, end = size): Promise<ArrayBuffer> => {
      const bytes = new Uint8Array(Math.min(end, size) - start);
      await handle.read(bytes, 0, bytes.length, start);
      return bytes.buffer;
    };
    yield* linesOf({ byteLength: size, slice });
  } finally {
    await handle.close();
  }
}

/** Its index is at its end, so Parquet from a pipe is held whole. */
export async function* readParquetStream(blocks: Blocks): Blocks {
  const parts: Buffer[] = [];
  for await (const block of blocks) parts.push(Buffer.from(block));
  yield* linesOf(new Uint8Array(Buffer.concat(parts)).buffer);
}
