/** What `bench` feeds its operations: a seeded sample of rows, repeated to any length. */

import { FinestepError } from "../../errors.js";
import type { Batch, Source } from "../../io/batch.js";
import { CHUNK_BYTES } from "../../io/batch.js";
import { kindNamed, requireSearch } from "../../kinds/registry.js";
import type { KindName, LabelRow, PuzzleRow, StateArray, StateBatch } from "../../types.js";

export function parseRows<Row>(batches: readonly Batch[], most = Infinity): Row[] {
  const text = Buffer.concat(batches.map(({ bytes }) => bytes)).toString();
  const count = batches.reduce((sum, { rows }) => sum + rows, 0);
  return text.split("\n", Math.min(count, most)).map((line) => JSON.parse(line));
}

export async function collectRows<Row>(batches: AsyncIterable<Batch>): Promise<Row[]> {
  const all: Batch[] = [];
  for await (const batch of batches) all.push(batch);
  return parseRows(all);
}

/** Gives sources that go round the rows for `count` lines, at the cost of one copy, as a file would. */
export function repeatedRows(rows: readonly PuzzleRow[]): (count: number) => Source {
  const lines = rows.map(({ kind, problem, state }) => `${JSON.stringify({ kind, problem, state })}\n`);
  const text = Buffer.from(lines.join(""));
  const starts = [0];
  for (const line of lines) starts.push(starts[starts.length - 1] + Buffer.byteLength(line));
  const linesPerChunk = Math.ceil((CHUNK_BYTES * rows.length) / text.length);
  return (count) =>
    async function* () {
      for (let done = 0; done < count; ) {
        const first = done % rows.length;
        const taken = Math.min(linesPerChunk, rows.length - first, count - done);
        const bytes = new Uint8Array(text.subarray(starts[first], starts[first + taken]));
        yield { bytes, firstLine: done + 1 };
        done += taken;
      }
    };
}

/** Whether `checkBatch` takes states of many problems at once. */
export function statesStandAlone(kind: KindName): boolean {
  try {
    requireSearch(kindNamed(kind)).batchLayout({ kind, states: new Uint8Array() });
    return true;
  } catch (error) {
    if (error instanceof FinestepError && error.code === "bad_option") return false;
    throw error;
  }
}

/** Gives batches that go round the rows' states for `count` states. */
export function repeatedStates(rows: readonly LabelRow[]): (count: number) => StateBatch {
  const [{ kind, problem: firstProblem }] = rows;
  const problem = statesStandAlone(kind) ? undefined : firstProblem;
  const { values, width } = requireSearch(kindNamed(kind)).batchLayout({
    kind,
    problem,
    states: new Uint8Array(),
  });
  const allocate = (count: number): Exclude<StateArray, BigInt64Array> =>
    width === values ? new Uint8Array(count * values) : new Int32Array(count * values);
  const sample = allocate(rows.length);
  const shared = problem === undefined ? undefined : requireSearch(kindNamed(kind)).parse(problem, {});
  rows.forEach((row, index) => {
    const puzzle = shared ?? requireSearch(kindNamed(kind)).parse(row.problem, {});
    sample.set(puzzle.toNumbers(puzzle.parseState(row.state, "state")), index * values);
  });
  return (count) => {
    const states = allocate(count);
    for (let at = 0; at < states.length; at += sample.length) {
      states.set(sample.subarray(0, states.length - at), at);
    }
    return { kind, problem, states };
  };
}
