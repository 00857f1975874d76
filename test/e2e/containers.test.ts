import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { asyncBufferFromFile, parquetReadObjects } from "hyparquet";
import { describe, expect, it, vi } from "vitest";
import { rowsOf, useScratch } from "../support/cli.js";

const scratch = useScratch();
const { path, run, write } = scratch;

const read = (name: string): Buffer => readFileSync(path(name));
const manifestOf = (folder: string) => JSON.parse(String(read(`${folder}/manifest.json`)));
const sha256 = (bytes: Buffer): string => createHash("sha256").update(bytes).digest("hex");
const contentsOf = (folder: string) =>
  readdirSync(path(folder)).map((name) => [name, sha256(read(`${folder}/${name}`))]);

/** Parquet has a null wherever a row lacks a column. */
const withoutNulls = (rows: unknown): unknown =>
  JSON.parse(
    JSON.stringify(rows, (_, value) => (typeof value === "bigint" ? Number(value) : (value ?? undefined))),
  );
const parquetRows = async (name: string) =>
  parquetReadObjects({ file: await asyncBufferFromFile(path(name)) });

describe("Parquet", () => {
  it.each([
    "label sudoku coloring game24 grid --task transition",
    "generate sudoku chain grid --format verl",
    "generate game24 chain --format prm",
  ])("holds the rows of `%s`", async (command) => {
    expect(run(`${command} -o rows.parquet`).status).toBe(0);
    expect(withoutNulls(await parquetRows("rows.parquet"))).toEqual(
      withoutNulls(rowsOf(run(command).stdout)),
    );
  });

  it("is read from a file or a pipe", () => {
    run("label sudoku coloring --count 3000 -o labels.parquet");
    const expected = run("check", run("label sudoku coloring --count 3000").stdout).stdout;
    expect(run("check labels.parquet").stdout).toBe(expected);
    expect(run("check", read("labels.parquet")).stdout).toBe(expected);
  });

  it("gives a column of several types one, and loses no value", async () => {
    const notes = [1, "a", [2], { b: null }, null];
    const lines = notes.map((note, index) => JSON.stringify({ problem: "4 6", note, score: index / 2 }));
    run(`check ${write("notes.jsonl", `${lines.join("\n")}\n{`)} --keep note,score -o notes.parquet`);
    const rows = await parquetRows("notes.parquet");
    expect(rows.map(({ note }) => note)).toEqual(["1", '"a"', "[2]", '{"b":null}', null, null]);
    expect(rows.map(({ score }) => score)).toEqual([0, 0.5, 1, 1.5, 2, null]);
    expect(rows[5].error).toContain("JSON");
  });

  it.each([
    "label sudoku coloring game24 grid --format finereason",
    "generate sudoku coloring chain --format reasoning-gym",
  ])("gives back the rows of `%s`, whose fields differ by kind", (command) => {
    run(`${command} -o mixed.parquet`);
    const { status, stdout } = run("convert mixed.parquet");
    expect([status, stdout]).toEqual([0, run("convert", run(command).stdout).stdout]);
  });

  it("has the same columns in every part", async () => {
    const rollouts = [
      {},
      { problem: "4 6", completion: "4*6" },
      { problem: "4 6", task: "trace", completions: ["undo"] },
    ];
    run("verify --part-rows 1 -o verdicts.parquet/", rollouts.map((row) => JSON.stringify(row)).join("\n"));
    const parts = await Promise.all(
      [0, 1, 2].map((part) => parquetRows(`verdicts.parquet/part-0000${part}.parquet`)),
    );
    expect(new Set(parts.map(([row]) => Object.keys(row).join())).size).toBe(1);
  });

  it("can be empty", () => {
    expect(run("check -o empty.parquet").status).toBe(0);
    expect(run("check empty.parquet")).toMatchObject({ status: 0, stdout: "" });
  });

  it("is refused when cut off", () => {
    run("generate sudoku -o whole.parquet");
    const { status, stderr } = run(`check ${write("cut.parquet", read("whole.parquet").subarray(0, -20))}`);
    expect([status, stderr]).toEqual([2, expect.stringContaining("cut-off Parquet")]);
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

  it("is an input, as Parquet too", () => {
    run(`${LABEL} --part-rows 1000 -o input.parquet/`);
    const ids = (text: string) => rowsOf(text).map(({ id }) => id);
    expect(ids(run("check input.parquet").stdout)).toEqual(ids(run(LABEL).stdout));
  });

  it.each([
    ["label sudoku coloring --count 30000 --curriculum difficulty --difficulty 2", "label"],
    ["generate sudoku --count 60000 --shard 1/2", "shard.parquet"],
    ["check many.txt", "check"],
  ])("keeps its parts after SIGKILL, and ends with the same bytes: %s", async (command, name) => {
    write("many.txt", "1 1 1 1 1 = 99\n".repeat(60_000));
    const start = `${command} --part-rows 3001 -o`;
    const child = scratch.start(`${start} killed-${name}/ --threads 1`);
    const isStarted = () => existsSync(path(`killed-${name}/part-00001.${name.split(".")[1] ?? "jsonl"}`));
    await vi.waitUntil(isStarted, { timeout: 60_000, interval: 1 });
    await vi.waitUntil(() => manifestOf(`killed-${name}`).parts.length > 0, { timeout: 60_000, interval: 1 });
    child.kill("SIGKILL");
    await once(child, "exit");
    const { complete, parts } = manifestOf(`killed-${name}`);
    expect(complete).toBe(false);
    expect(run(`check killed-${name}`).stderr).toContain("is not complete");

    const first = () => statSync(path(`killed-${name}/${parts[0].name}`)).ino;
    const before = first();
    expect(run(`${start} killed-${name}/`).status).toBe(0);
    expect(first()).toBe(before);
    run(`${start} whole-${name}/`);
    expect(contentsOf(`killed-${name}`)).toEqual(contentsOf(`whole-${name}`));
  });

  it("makes a damaged part again", () => {
    run(`${LABEL} --part-rows 1000 -o damaged/`);
    const whole = contentsOf("damaged");
    writeFileSync(path("damaged/part-00001.jsonl"), "{}\n");
    run(`${LABEL} --part-rows 1000 -o damaged/`);
    expect(contentsOf("damaged")).toEqual(whole);
  });

  it("refuses other options, or a changed input, and keeps what it has", () => {
    write("hands.txt", "4 6\n3 8\n");
    run("check hands.txt -o taken/");
    const before = contentsOf("taken");
    write("hands.txt", "4 6\n3 9\n");
    for (const [command, cause] of [
      ["check hands.txt --witness", "another value of witness"],
      ["solve hands.txt", "the command check"],
      ["check hands.txt", "the input has changed"],
    ])
      expect(run(`${command} -o taken/`)).toMatchObject({
        status: 2,
        stderr: expect.stringContaining(cause),
      });
    expect(contentsOf("taken")).toEqual(before);
  });

  it("counts each part's error rows", () => {
    expect(run("check --part-rows 2 -o errors/", '4 6\n{"id":"x"}\n3 8\n').status).toBe(1);
    expect(manifestOf("errors").parts).toMatchObject([{ errors: 1 }, { errors: 0 }]);
  });
});
