import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";
import { createPool, type LabelRow } from "../../dist/index.js";

/** A pool for one test file, closed when the file is done. */
export function usePool(threads = 2) {
  const pool = createPool({ threads });
  afterAll(() => pool.close());
  return pool;
}

/** Gives a function that writes lines to a new temporary file and returns its path. */
export function useFiles(): (lines: string[]) => string {
  const folder = mkdtempSync(join(tmpdir(), "finestep-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  let written = 0;
  return (lines) => {
    const path = join(folder, `${written++}.txt`);
    writeFileSync(path, `${lines.join("\n")}\n`);
    return path;
  };
}

export async function collect<Row>(rows: AsyncIterable<Row>): Promise<Row[]> {
  const all: Row[] = [];
  for await (const row of rows) all.push(row);
  return all;
}

export function groupBy<Row, Key>(rows: Row[], keyOf: (row: Row) => Key): Map<Key, Row[]> {
  const groups = new Map<Key, Row[]>();
  for (const row of rows) {
    const group = groups.get(keyOf(row));
    if (group) group.push(row);
    else groups.set(keyOf(row), [row]);
  }
  return groups;
}

export function pairsOf(rows: LabelRow[]): LabelRow[][] {
  return [...groupBy(rows, (row) => row.pair).values()];
}

/** For runs in a space so small that a warning about repeats is expected. */
export const QUIET = { onWarning() {} };
