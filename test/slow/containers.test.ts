/** Writing Parquet and folders of parts. container-faults.test.ts has the round trips and the faults. */
import { gunzipSync } from "node:zlib";
import {
  asyncBufferFromFile,
  parquetMetadataAsync,
  parquetReadObjects,
  parquetSchema,
  type SchemaTree,
} from "hyparquet";
import { describe, expect, it } from "vitest";
import { useScratch } from "../support/cli.js";
import { fixture } from "../support/fixtures.js";
import { outputsIn, sha256 } from "../support/outputs.js";

const scratch = useScratch();
const { run, write } = scratch;
const { read, manifestOf, parquetRows } = outputsIn(scratch);

describe("Parquet", () => {
  it("gives a column of several types one, and loses no value", async () => {
    const notes = [1, "a", [2], { b: null }, null];
    const lines = notes.map((note, index) => JSON.stringify({ problem: "4 6", note, score: index / 2 }));
    run(`check ${write("notes.jsonl", `${lines.join("\n")}\n{`)} --keep note,score -o notes.parquet`);
    const rows = await parquetRows("notes.parquet");
    expect(rows.map(({ note }) => note)).toEqual(["1", '"a"', "[2]", '{"b":null}', null, null]);
    expect(rows.map(({ score }) => score)).toEqual([0, 0.5, 1, 1.5, 2, null]);
    expect(rows[5].error).toContain("JSON");
  });

  it("takes every digit of a long whole number from JSON Lines", async () => {
    const rows = [
      '"a":9007199254740993,"b":18446744073709551615,"c":[{"n":-9223372036854775808}],"d":1e3,"e":"9007199254740993"',
      '"a":-1,"b":0,"c":[],"d":123456789012345678901234567890,"e":"\\":9007199254740993"',
    ];
    run("check --keep a,b,c,d,e -o long.parquet", rows.map((row) => `{"problem":"3 8",${row}}\n`).join(""));
    expect(await parquetRows("long.parquet")).toMatchObject([
      { a: 2n ** 53n + 1n, b: 2n ** 64n - 1n, c: [{ n: -(2n ** 63n) }], d: "1000", e: "9007199254740993" },
      { a: -1n, b: 0n, c: [], d: "123456789012345678901234567890", e: '":9007199254740993' },
    ]);
  });

  it.each([
    ["typed.parquet", ""],
    ["parts.parquet/", "part-00000.parquet"],
  ])(
    "gives kept columns the types and the stored values that pyarrow gave them, in %s",
    async (output, part) => {
      const typeOf = ({ element: { type, logical_type, converted_type }, children }: SchemaTree): unknown =>
        children.length > 0
          ? children.map(typeOf)
          : converted_type === "DECIMAL"
            ? logical_type
            : [type, logical_type];
      async function stored(path: string) {
        const file = await asyncBufferFromFile(path);
        const metadata = await parquetMetadataAsync(file);
        const parsers = { timestampFromMicroseconds: String, timestampFromNanoseconds: String };
        const rows = await parquetReadObjects({ file, metadata, utf8: false, parsers: parsers as never });
        const columns = parquetSchema(metadata).children.map((column) => {
          const { name } = column.element;
          return [name, { type: typeOf(column), values: rows.map((row) => row[name]) }];
        });
        return Object.fromEntries(columns);
      }
      expect(run(`check ${fixture("types.parquet")} --keep all -o ${output}`).status).toBe(0);
      const { reason, ...given } = await stored(fixture("types.parquet"));
      expect(await stored(scratch.path(output + part))).toMatchObject({
        ...given,
        // The library marks a UUID only in the Arrow schema.
        uuid: {
          type: ["FIXED_LEN_BYTE_ARRAY", undefined],
          values: [Uint8Array.of(...Array(15).fill(0), 1), new Uint8Array(16).fill(255), null],
        },
        input_reason: reason,
        reason: { type: ["BYTE_ARRAY", { type: "STRING" }] },
      });
    },
  );
});

describe("a folder of parts", () => {
  const LABEL = "label sudoku game24 --count 2500 --seed a";

  it.each([
    ["plain/", (bytes: Buffer) => bytes],
    ["zipped.jsonl.gz/", gunzipSync],
  ])("%s joins to the one file, and its manifest is true", (folder, unpack) => {
    run(`${LABEL} --part-rows 1000 -o ${folder}`);
    const { parts, ...manifest } = manifestOf(folder);
    expect(manifest).toMatchObject({
      format_version: 1,
      command: "label",
      options: { kind: ["sudoku", "game24"], count: 2500, seed: "a" },
      complete: true,
      rows: 2500,
    });
    const files = parts.map(({ name }: { name: string }) => read(folder + name));
    expect(parts).toMatchObject(
      [1000, 1000, 500].map((rows, index) => ({ rows, sha256: sha256(files[index]) })),
    );
    expect(files.map((bytes: Buffer) => unpack(bytes)).join("")).toBe(run(LABEL).stdout);
  });

  it("counts each part's error rows", () => {
    expect(run("check --part-rows 2 -o errors/", '4 6\n{"id":"x"}\n3 8\n').status).toBe(1);
    expect(manifestOf("errors").parts).toMatchObject([{ errors: 1 }, { errors: 0 }]);
  });
});
