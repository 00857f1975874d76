/** Reads the problems of `--from` and `--exclude` on a runner. */

import { FinestepError } from "../errors.js";
import type { Source } from "../io/batch.js";
import { sourceOf } from "../io/read/source.js";
import type { Reading } from "../rows/map.js";
import type { ErrorRow, ReadOptions, RowSource } from "../types.js";
import type { Entry, Given } from "./label/given.js";
import type * as Worker from "./label/worker.js";
import type { Run } from "./run.js";

export async function* readEntries(
  run: Run,
  source: Source,
  settings: Reading & { anyKind?: boolean; withStates?: boolean },
): AsyncGenerator<Entry[]> {
  const results = run.eachChunk(source(settings, run.readers), (chunk) =>
    run.tasks<typeof Worker>("label").readProblems({ chunk, settings }),
  );
  for await (const { entries } of results) yield entries;
}

/**
 * Sorted, and in memory that all threads share. A row that cannot be read could let a problem leak, so it ends the run.
 * `takeState` is given the hash of each state that the rows name.
 */
export async function readFingerprints(
  run: Run,
  rows: RowSource | undefined,
  settings: ReadOptions,
  takeState?: (hash: number) => void,
): Promise<Float64Array> {
  if (rows === undefined || rows === null) return new Float64Array();
  const parts: Float64Array[] = [];
  // The number of colours is no part of a fingerprint, so a DIMACS file need not be given one.
  for await (const entries of readEntries(
    run,
    sourceOf(rows, (message) => run.warn(message)),
    { ...settings, colors: 1, anyKind: true, withStates: takeState !== undefined, mapIsOptional: true },
  )) {
    const problems = entries.map(requireProblem);
    parts.push(Float64Array.from(problems, ({ fingerprint }) => fingerprint));
    for (const { state } of problems) if (state !== undefined) takeState?.(state);
  }
  const all = new Float64Array(new SharedArrayBuffer(parts.reduce((sum, part) => sum + part.byteLength, 0)));
  let offset = 0;
  for (const part of parts) {
    all.set(part, offset);
    offset += part.length;
  }
  return all.sort();
}

function requireProblem(entry: Entry): Given {
  if (typeof entry !== "string") return entry;
  const { line, error } = JSON.parse(entry) as ErrorRow;
  throw new FinestepError("bad_input", `line ${line} of the problems to compare with: ${error}`);
}
