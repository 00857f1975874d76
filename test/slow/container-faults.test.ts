import { once } from "node:events";
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, it, vi } from "vitest";
import { rowsOf, useScratch } from "../support/cli.js";
import { fixture, PYARROW_ROWS } from "../support/fixtures.js";
import { outputsIn } from "../support/outputs.js";

const scratch = useScratch();
const { path, run, write } = scratch;
const { read, manifestOf, contentsOf, parquetRows } = outputsIn(scratch);

/** Parquet has a null wherever a row lacks a column. */
const withoutNulls = (rows: unknown): unknown =>
  JSON.parse(
    JSON.stringify(rows, (_, value) => (typeof value === "bigint" ? Number(value) : (value ?? undefined))),
  );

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
    expect(rowsOf(expected)).toHaveLength(3000);
    expect(run("check labels.parquet").stdout).toBe(expected);
    expect(run("check", read("labels.parquet")).stdout).toBe(expected);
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

  it("is read with long replies in pyarrow's default pages", () => {
    const { status, stdout } = run(`verify ${fixture("long-replies.parquet")}`);
    expect(status).toBe(0);
    expect(rowsOf(stdout).map(({ correct }) => correct)).toEqual(
      Array.from({ length: 1100 }, (_, i) => i % 2 === 0),
    );
  });

  it("has the same bytes at any thread count, in each of its parts", () => {
    for (const threads of [1, 2])
      run(`label sudoku --count 1200 --part-rows 100 --threads ${threads} -o on-${threads}.parquet/`);
    expect(contentsOf("on-1.parquet")).toHaveLength(13);
    expect(contentsOf("on-1.parquet")).toEqual(contentsOf("on-2.parquet"));
  });

  it("keeps the values of a column whose type is another in a second input", async () => {
    write("more.jsonl", '{"problem":"4 6","int8":128,"price":0.125,"nanos":"soon"}\n');
    run(`check ${fixture("types.parquet")} more.jsonl --keep int8,price,nanos -o widened.parquet`);
    expect(await parquetRows("widened.parquet")).toMatchObject([
      { int8: -128n, price: 0.3, nanos: "2023-11-14T22:13:20.123456789Z" },
      { int8: 127n },
      { int8: null },
      { int8: 128n, price: 0.125, nanos: "soon" },
    ]);
  });

  it.each([65_536, 140_000])("holds %i rows, in whole or several row groups", async (count) => {
    expect(run("check -o groups.parquet", "3 8\n".repeat(count)).status).toBe(0);
    const lines = (await parquetRows("groups.parquet")).map(({ line }) => Number(line));
    expect(lines).toEqual(Array.from({ length: count }, (_, index) => index + 1));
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

  it("is an input, as Parquet too", () => {
    run(`${LABEL} --part-rows 1000 -o input.parquet/`);
    const ids = (text: string) => rowsOf(text).map(({ id }) => id);
    const checked = ids(run("check input.parquet").stdout);
    expect(checked).toHaveLength(2500);
    expect(checked).toEqual(ids(run(LABEL).stdout));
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
});

it("reads Parquet from a pipe", () => {
  const { stdout } = scratch.run(
    "check --map problem=board --keep all",
    readFileSync(fixture("zstd.parquet")),
  );
  // `JSON.parse` would round these numbers.
  expect(stdout).not.toContain('"large":"');
  expect(rowsOf(stdout.replace(/"large":(\d+)/g, '"large":"$1"'))).toEqual(PYARROW_ROWS);
});

it("reports on verdicts in gzip, Parquet and folders of parts", () => {
  const rollouts = "nums,completion\n3 8,Solution: 3*8\n3 8,Solution: 3+8";
  scratch.write("v.gz", gzipSync('{"correct":true}\n{"correct":true}'));
  scratch.run("verify -o v.parquet/ --part-rows 1", rollouts);
  expect(JSON.parse(scratch.run("report v.gz v.parquet --json").stdout)).toMatchObject({
    rows: 4,
    accuracy: 0.75,
  });
});
