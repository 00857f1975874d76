import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { useScratch } from "../../support/cli.js";
import { fixture, PYARROW_ROWS } from "../../support/fixtures.js";
import { collect, usePool } from "../../support/pool.js";

const pool = usePool();
const scratch = useScratch();
const OPTIONS = { map: { problem: "board" }, keep: ["board", "note", "large", "turns"] };

it.each(["snappy", "zstd", "gzip"])("reads nested columns that pyarrow wrote with %s", async (codec) => {
  expect(await collect(pool.check(fixture(`${codec}.parquet`), OPTIONS))).toEqual(PYARROW_ROWS);
});

it("names a file that is cut off or has lost its pages", async () => {
  const whole = readFileSync(fixture("snappy.parquet"));
  for (const bytes of [whole.subarray(0, -20), Buffer.from(whole).fill(0, 4, 400)]) {
    await expect(collect(pool.check(scratch.write("bad", bytes), OPTIONS))).rejects.toThrow(
      /damaged or cut-off/,
    );
  }
});
