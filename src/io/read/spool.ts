/** Temporary copies of input that can be read only once, such as a pipe. */

import { randomUUID } from "node:crypto";
import { type FileHandle, open, unlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { printable } from "../../errors.js";
import type { Chunk, Source } from "../batch.js";
import { badInput, causeOf } from "../errors.js";

export interface Replayable {
  source: Source;
  dispose(): Promise<void>;
}

/** Before each chunk stand its length, its first line and the index of its file's name. */
const HEADER_FIELDS = 3;

export function cannotSpool(error: unknown): never {
  const message = `cannot keep a copy of the input in ${printable(tmpdir())}: ${causeOf(error)}`;
  throw badInput(message, error);
}

/** A file without a name, so that nothing is left behind however the process ends. */
export async function openAnonymousFile(): Promise<FileHandle> {
  const path = join(tmpdir(), `finestep-${randomUUID()}`);
  const handle = await open(path, "wx+", 0o600).catch(cannotSpool);
  await unlink(path).catch(cannotSpool);
  return handle;
}

/** Copies chunks to disk, from where they can be read any number of times. */
export async function spool(chunks: AsyncIterable<Chunk>): Promise<Replayable> {
  const handle = await openAnonymousFile();
  const names: (string | undefined)[] = [];
  let size = 0;

  /** Returns the position after the bytes read. */
  async function fill(bytes: Uint8Array, position: number): Promise<number> {
    const { bytesRead } = await handle.read(bytes, 0, bytes.length, position).catch(cannotSpool);
    if (bytesRead < bytes.length) cannotSpool(new Error("the copy ends early"));
    return position + bytesRead;
  }

  async function* source(): AsyncGenerator<Chunk> {
    const header = new Float64Array(HEADER_FIELDS);
    for (let position = 0; position < size; ) {
      position = await fill(new Uint8Array(header.buffer), position);
      const [length, firstLine, name] = header;
      const bytes = new Uint8Array(length);
      position = await fill(bytes, position);
      yield { bytes, firstLine, file: names[name] };
    }
  }

  try {
    for await (const { bytes, firstLine, file } of chunks) {
      if (names.length === 0 || names.at(-1) !== file) names.push(file);
      const header = new Uint8Array(Float64Array.of(bytes.length, firstLine, names.length - 1).buffer);
      await writeFile(handle, [header, bytes]).catch(cannotSpool);
      size += header.length + bytes.length;
    }
  } catch (error) {
    await handle.close();
    throw error;
  }
  return { source, dispose: () => handle.close() };
}
