/** Reads files and standard input. */

import { constants, fstatSync } from "node:fs";
import { access, open, stat } from "node:fs/promises";
import { FinestepError, printable } from "../../errors.js";
import type { FrameOptions, Warn } from "../../kinds/framer.js";
import type { ReadOptions } from "../../types.js";
import type { Chunk } from "../batch.js";
import { CHUNK_BYTES } from "../batch.js";
import { badInput, causeOf } from "../errors.js";
import { type Blocks, peek } from "./blocks.js";
import { decode, withLineFeeds } from "./decode.js";
import type { InputFile } from "./folder.js";
import { frame } from "./frame.js";
import { cutLines } from "./lines.js";
import { magicOf, unpack } from "./unpack.js";

export const STANDARD_INPUT = "-";
const PARQUET = "PAR1";

function nameOf(path: string): string {
  return path === STANDARD_INPUT ? "standard input" : printable(path);
}

function withFileName(path: string, error: unknown): unknown {
  if (error instanceof FinestepError && error.code !== "bad_input") return error;
  const cause = error instanceof FinestepError ? error.message : causeOf(error);
  return badInput(`${nameOf(path)}: ${cause}`, error);
}

/** Throws unless `path` can be read, without opening it, which would use up a named pipe. */
export async function checkInput(path: string): Promise<{ rereadable: boolean }> {
  try {
    if (path === STANDARD_INPUT) {
      if (fstatSync(0).isDirectory()) throw badInput("is a directory");
      return { rereadable: false };
    }
    const stats = await stat(path);
    await access(path, constants.R_OK);
    return { rereadable: stats.isFile() || stats.isDirectory() };
  } catch (error) {
    throw withFileName(path, error);
  }
}

async function* fileBlocks(path: string): Blocks {
  const file = await open(path);
  const buffer = Buffer.allocUnsafeSlow(CHUNK_BYTES);
  try {
    for (;;) {
      const { bytesRead } = await file.read(buffer, 0, buffer.length, null);
      if (bytesRead === 0) return;
      yield buffer.subarray(0, bytesRead);
    }
  } finally {
    await file.close();
  }
}

async function parquetLines(path: string, blocks: Blocks): Promise<Blocks> {
  const { readParquetFile, readParquetStream } = await import("../parquet/read.js");
  if (!(await checkInput(path)).rereadable) return readParquetStream(blocks);
  // Leaving the loop closes the file.
  for await (const _ of blocks) break;
  return readParquetFile(path);
}

/** The bytes of any text input, as one record a line. */
export async function textLines(blocks: Blocks, options: FrameOptions): Promise<Blocks> {
  return frame(await withLineFeeds(await decode(await unpack(blocks))), options);
}

/** A folder stands for its parts or shards. */
export async function filesOf(path: string): Promise<InputFile[]> {
  try {
    const isFolder = path !== STANDARD_INPUT && (await stat(path)).isDirectory();
    return isFolder ? await (await import("./folder.js")).filesIn(path) : [{ path }];
  } catch (error) {
    throw withFileName(path, error);
  }
}

export async function* readInput(
  { path, sha256 }: InputFile,
  options: ReadOptions,
  onWarning?: Warn,
): AsyncGenerator<Chunk> {
  const warn: Warn = (message) => onWarning?.(`${nameOf(path)}: ${message}`);
  try {
    if (sha256 !== undefined && sha256 !== (await (await import("../manifest.js")).checksumOf(path)))
      throw badInput("does not match its manifest; run the command that made it again");
    const raw =
      path === STANDARD_INPUT ? (await import("./pipe.js")).pipeBlocks(process.stdin) : fileBlocks(path);
    const [magic, blocks] = await peek(raw, magicOf);
    yield* cutLines(
      magic === PARQUET ? await parquetLines(path, blocks) : await textLines(blocks, { ...options, warn }),
    );
  } catch (error) {
    throw withFileName(path, error);
  }
}
