import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";
import { createPool, type LabelRow, type Pool } from "../../dist/index.js";

const pools = new Map<number, Pool>();

/** Test files share their pools, since new threads start cold. An idle pool needs no closing. */
export function usePool(threads = 2): Pool {
  const pool = pools.get(threads) ?? createPool({ threads });
  pools.set(threads, pool);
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
