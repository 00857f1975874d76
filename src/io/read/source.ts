/** Files, streams and rows in memory, as chunks for the workers. */

import { quote } from "../../errors.js";
import type { Warn } from "../../kinds/framer.js";
import type { ReadOptions, RowSource } from "../../types.js";
import type { Source } from "../batch.js";
import { badInput } from "../errors.js";
import { checkInput, checkPart, filesOf, readInput, STANDARD_INPUT } from "./files.js";
import { cutLines } from "./lines.js";
import { blocksOfRows } from "./rows.js";
import type { Replayable } from "./spool.js";

const pathsOfSource = new WeakMap<Source, readonly string[]>();

/** Reads the files in order, and standard input for `-` or no file. */
export function fileSource(paths: readonly string[], onWarning?: Warn): Source {
  const inputs = paths.length > 0 ? paths : [STANDARD_INPUT];
  const source: Source = async function* (options, readers) {
    const files = (await Promise.all(inputs.map(filesOf))).flat();
    for (const { path } of files) await checkInput(path);
    // The checksums of the next parts are found while this one is read.
    const checks: Promise<void>[] = [];
    for (const [index, { path }] of files.entries()) {
      while (checks.length < Math.min(files.length, index + (readers?.threads ?? 1))) {
        checks.push(checkPart(files[checks.length], readers));
        checks.at(-1)?.catch(() => undefined);
      }
      await checks[index];
      for await (const chunk of readInput(path, options, onWarning, readers))
        yield files.length > 1 ? { ...chunk, file: path } : chunk;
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
    throw badInput(`rows: expected an array or another iterable of rows, not ${quote(rows)}`);
  }
  return (options) => cutLines(blocksOfRows(rows, options));
}

/** A path names a file. */
export function sourceOf(rows: RowSource, onWarning?: Warn): Source {
  return typeof rows === "string" ? fileSource([rows], onWarning) : rowSource(rows);
}

/** Gives a source that can be read any number of times, by keeping a copy where it must. */
export async function replayable(source: Source, options: ReadOptions): Promise<Replayable> {
  const paths = pathsOfSource.get(source);
  if (paths && (await Promise.all(paths.map(checkInput))).every((input) => input.rereadable))
    return { source, dispose: async () => undefined };
  return (await import("./spool.js")).spool(source(options));
}
