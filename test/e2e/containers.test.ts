/** Writing Parquet and folders of parts. slow/containers.test.ts has the round trips and the faults. */
import { gunzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { useScratch } from "../support/cli.js";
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
