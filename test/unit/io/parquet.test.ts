import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { fileSource } from "../../../dist/io/read/source.js";
import { useScratch } from "../../support/cli.js";
import { fixture, PYARROW_ROWS } from "../../support/fixtures.js";
import { collect, usePool } from "../../support/pool.js";

const pool = usePool();
const scratch = useScratch();
const OPTIONS = { map: { problem: "board" }, keep: ["board", "note", "large", "turns"] };

it.each(["snappy", "zstd", "gzip"])("reads nested columns that pyarrow wrote with %s", async (codec) => {
  expect(await collect(pool.check(fixture(`${codec}.parquet`), OPTIONS))).toEqual(PYARROW_ROWS);
});

it("reads LZ4 with a column of nulls", async () => {
  expect(await collect(pool.check(fixture("lz4.parquet"), { keep: ["state"] }))).toEqual([
    { line: 1, solvable: true, reason: null, state: null },
  ]);
});

/** The first two values of each column of `TYPES` in fixtures/parquet.py. The third is null. */
const TYPES = {
  int64: ["-9223372036854775808", "9007199254740993"],
  uint64: ["18446744073709551615", "0"],
  int8: ["-128", "127"],
  float32: ["0.10000000149011612", '"NaN"'],
  float64: ["-0.0", '"-Infinity"'],
  whole_float: ["1.0", "100000000000000000000.0"],
  price: ["0.30", "-1234567.89"],
  wide: ['"12345678901234567890.123456789"', '"-0.000000001"'],
  bytes: ['{"base64":"/wD+"}', '"é"'],
  uuid: ['"00000000-0000-0000-0000-000000000001"', '"ffffffff-ffff-ffff-ffff-ffffffffffff"'],
  text: [JSON.stringify('\ufeff"a"\\\n\x01😀'), '""'],
  nanos: ['"2023-11-14T22:13:20.123456789Z"', '"1969-12-31T23:59:59.999999999Z"'],
  local: ['"2023-11-14T22:13:20.000001"', '"1970-01-01T00:00:00.000000"'],
  day: ['"2024-02-29"', '"0001-01-01"'],
  clock: ['"23:59:59.999999999"', '"00:00:00.000000000"'],
  span: ["1152921504606846976", "-5"],
  category: ['"b"', '"a"'],
  map: ['{"10":"x","2":null}', "{}"],
  nested: ['[{"at":"1970-01-01T00:00:00.001Z","n":4611686018427387904},null]', "[]"],
  nothing: ["null", "null"],
  "a.b": ["1", "2"],
  a: ['{"b":3}', '{"b":4}'],
  reason: ["0.5", "2.0"],
};

it("writes each of pyarrow's types as JSON with its exact value", async () => {
  const members = (row: number) =>
    Object.entries(TYPES).map(([name, values]) => `"${name}":${values[row] ?? null}`);
  const chunks = await collect(fileSource([fixture("types.parquet")])({}));
  expect(String(Buffer.concat(chunks.map(({ bytes }) => bytes)))).toBe(
    [0, 1, 2].map((row) => `{"problem":"3 8",${members(row)}}\n`).join(""),
  );
});

it("names a file that is cut off or has lost its pages", async () => {
  const whole = readFileSync(fixture("snappy.parquet"));
  for (const bytes of [whole.subarray(0, -20), Buffer.from(whole).fill(0, 4, 400)]) {
    await expect(collect(pool.check(scratch.write("bad", bytes), OPTIONS))).rejects.toThrow(
      /damaged or cut-off/,
    );
  }
});
