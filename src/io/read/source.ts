/** Files, streams and rows in memory, as chunks for the workers. */

import { FinestepError, quote } from "../../errors.js";
import type { Warn } from "../../kinds/framer.js";
import type { ReadOptions, RowSource } from "../../types.js";
import type { Source } from "../batch.js";
import { checkInput, filesOf, readInput, STANDARD_INPUT } from "./files.js";
import { cutLines } from "./lines.js";
import { blocksOfRows } from "./rows.js";

const pathsOfSource = new WeakMap<Source, readonly string[]>();

/** Reads the files in order, and standard input for `-` or no file. */
export function fileSource(paths: readonly string[], onWarning?: Warn): Source {
  const inputs = paths.length > 0 ? paths : [STANDARD_INPUT];
  const source: Source = async function* (options) {
    const files = (await Promise.all(inputs.map(filesOf))).flat();
    for (const { path } of files) await checkInput(path);
    for (const file of files) {
      for await (const chunk of readInput(file, options, onWarning))
        yield files.length > 1 ? { ...chunk, file: file.path } : chunk;
    }
  };
  pathsOfSource.set(source, inputs);
  return source;
}

/** Reads objects, and strings as bare problems. The line of each is its position, from 1. */
export function rowSource(rows: Iterable<unknown> | AsyncIterable<unknown>): Source {
  if (
    typeof rows !== "object" ||
    rows === null ||
    !(Symbol.iterator in rows || Symbol.asyncIterator in rows)
  ) {
    throw new FinestepError(
      "bad_input",
      `rows: expected an array or another iterable of rows, not ${quote(rows)}`,
    );
  }
  return (options) => cutLines(blocksOfRows(rows, options));
}

/** A path names a file. */
export function sourceOf(rows: RowSource, onWarning?: Warn): Source {
  return typeof rows === "string" ? fileSource([rows], onWarning) : rowSource(rows);
}

export interface Replayable {
  source: Source;
  dispose(): Promise<void>;
}

async function isRereadable(source: Source): Promise<boolean> {
  const paths = pathsOfSource.get(source);
  return paths !== undefined && (await Promise.all(paths.map(checkInput))).every((input) => input.rereadable);
}

/** Gives a source that can be read any number of times, by keeping a copy where it must. */
export async function replayable(source: Source, options: ReadOptions): Promise<Replayable> {
  if (await isRereadable(source)) return { source, dispose: async () => undefined };
  const spool = await (await import("./spool.js")).Spool.create();
  try {
    for await (const chunk of source(options)) await spool.append(chunk);
  } catch (error) {
    await spool.close();
    throw error;
  }
  return { source: () => spool.read(), dispose: () => spool.close() };
}
