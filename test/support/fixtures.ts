/** The files in fixtures/ and golden/. */
import { fileURLToPath } from "node:url";
/** As fixtures/parquet.py gives them to pyarrow. */
export const PYARROW_ROWS = Array.from({ length: 60 }, (_, i) => ({
  line: i + 1,
  board: [(i % 13) + 1, 8],
  note: i % 3 === 0 ? null : `é${i}`,
  large: String(2n ** 60n + BigInt(i % 2)),
  turns:
    i % 7 === 0
      ? null
      : Array.from({ length: i % 4 }, (_, j) => ({ role: "user", cells: [Array(j).fill(j), []] })),
  solvable: i % 13 === 2,
  reason: i % 13 === 2 ? null : "dead_end",
}));

export function fixture(name: string): string {
  return fileURLToPath(new URL(`../fixtures/${name}`, import.meta.url));
}

export const golden = (name: string): string => fileURLToPath(new URL(`../golden/${name}`, import.meta.url));
