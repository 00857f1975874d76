/** The work on files that the main thread hands to the workers. They share its file descriptors. */

import { createHash } from "node:crypto";
import { readSync, writeSync } from "node:fs";
import type { Bytes } from "../kernel/kernel.js";
import { CHUNK_BYTES, free, joinOwned } from "./batch.js";
import { badInput, causeOf } from "./errors.js";
import type { GroupTask, KeptTask } from "./parquet/write.js";
import * as ranges from "./read/ranges.js";

/** `pieces` are given away. */
export interface WriteTask {
  fd: number;
  position: number;
  pieces: Bytes[];
}

/** A failure is then the file's, and not the worker's. The caller names the file. */
function onFile<Task, Result>(work: (task: Task) => Result): (task: Task) => Promise<Awaited<Result>> {
  return async (task): Promise<Awaited<Result>> => {
    try {
      return await work(task);
    } catch (error) {
      throw badInput(causeOf(error), error);
    } finally {
      (task as Partial<WriteTask>).pieces?.forEach(free);
    }
  };
}

function writeAll({ fd, position, pieces }: WriteTask): object {
  let at = position;
  for (const piece of pieces) {
    // A short write is how a full disk first shows.
    for (let done = 0; done < piece.length; ) done += writeSync(fd, piece, done, undefined, at + done);
    at += piece.length;
  }
  return {};
}

const parquet = () => import("./parquet/write.js");

export const write = onFile(writeAll);

/** Gives one member of a gzip file. */
export const compress = onFile(async ({ pieces }: Pick<WriteTask, "pieces">) => {
  const { gzipSync } = await import("node:zlib");
  const text = joinOwned(pieces);
  const bytes = joinOwned([gzipSync(text, { chunkSize: CHUNK_BYTES })]);
  free(text);
  return { bytes };
});

/** Writes whole rows, and gives the shapes of their columns. */
export const writeRows = onFile(async (task: WriteTask) => {
  writeAll(task);
  return { shapes: (await import("./parquet/columns.js")).shapesIn(task.pieces) };
});

export const tryKeptTypes = onFile(async (task: KeptTask) => (await parquet()).tryKeptTypes(task));

export const encodeGroup = onFile(async (task: GroupTask) => (await parquet()).encodeGroup(task));

export const checksum = onFile(({ fd }: { fd: number }) => {
  const hash = createHash("sha256");
  const buffer = Buffer.allocUnsafeSlow(CHUNK_BYTES / 2);
  for (let position = 0, length = -1; length !== 0; position += length) {
    length = readSync(fd, buffer, { position });
    hash.update(buffer.subarray(0, length));
  }
  free(buffer);
  return { sha256: hash.digest("hex") };
});

export const countPieces = onFile(ranges.countPieces);
