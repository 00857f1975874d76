import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { fixture } from "../../support/capped.js";
import { rowsOf, useScratch } from "../../support/cli.js";
import { collect, usePool } from "../../support/pool.js";

const pool = usePool();
const scratch = useScratch();

/** As fixtures/parquet.py gives them to pyarrow. */
const ROWS = Array.from({ length: 60 }, (_, i) => ({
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
const OPTIONS = { map: { problem: "board" }, keep: ["board", "note", "large", "turns"] };

it.each(["snappy", "zstd", "gzip"])("reads nested columns that pyarrow wrote with %s", async (codec) => {
  expect(await collect(pool.check(fixture(`${codec}.parquet`), OPTIONS))).toEqual(ROWS);
});

it("reads Parquet from a pipe", () => {
  const { stdout } = scratch.run(
    "check --map problem=board --keep all",
    readFileSync(fixture("zstd.parquet")),
  );
  expect(rowsOf(stdout)).toEqual(ROWS);
});

it("names a file that is cut off or has lost its pages", async () => {
  const whole = readFileSync(fixture("snappy.parquet"));
  for (const bytes of [whole.subarray(0, -20), Buffer.from(whole).fill(0, 4, 400)]) {
    await expect(collect(pool.check(scratch.write("bad", bytes), OPTIONS))).rejects.toThrow(
      /damaged or cut-off/,
    );
  }
});
