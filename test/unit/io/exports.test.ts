/** Files as other programs export them. */
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { parquetWriteBuffer } from "hyparquet-writer";
import { describe, expect, it } from "vitest";
import { jsonLines, useScratch } from "../../support/cli.js";
import { collect, usePool } from "../../support/pool.js";

const pool = usePool();
const scratch = useScratch();

const checked = (content: string | Uint8Array, options = {}) =>
  collect(pool.check(scratch.write("input", content), options));
const outcomes = async (content: string | Uint8Array, options = {}) =>
  (await checked(content, options)).map(({ error, solvable }) => error ?? solvable);

/** `printf '3 8\n' | zstd` and `printf '3 7\n' | zstd`. */
const FRAMES = ["28b52ffd04582100003320380afcae8484", "28b52ffd04582100003320370aed1dcb5f"].map((hex) =>
  Buffer.from(hex, "hex"),
);

it.each<[string, string | Uint8Array]>([
  ["Python's NaN", '{"problem":"3 8","a":NaN,"b":"NaN"}\n{"problem":"3 7","a":[-Infinity, Infinity]}\n'],
  ["NaN in an array", '[{"problem":"3 8","state":NaN},\n{"problem":"3 7"}]'],
  ["a wrapper", '{"name": "hands", "data": [{"problem": "3 8"}, {"problem": "3 7"}], "count": 2}'],
  ["an indented wrapper", JSON.stringify({ data: [{ problem: "3 8" }, { problem: "3 7" }] }, null, 2)],
  ["a user's own errors", '{"problem":"3 8","error":"none"}\n{"problem":"3 7","error":0.5}\n'],
  [
    "a user's own truth",
    '{"problem":"3 8","ground_truth":"3*8"}\n{"problem":"3 7","ground_truth":{"a":1}}\n',
  ],
  ["a row that starts with a heading", 'note,problem\n# One,3 8\n"## Two",3 7\n'],
  ["a quote inside a cell", 'note,problem\n5" wide,3 8\n6" wide,3 7\n'],
  ["a stray quote among tabs", 'note\tproblem\n"Well\t3 8\nso" it is\t3 7\n'],
  ["two Zstandard frames", Buffer.concat(FRAMES)],
])("reads %s", async (_name, content) => {
  expect(await outcomes(content)).toEqual([true, false]);
});

it.each<[string, string | Uint8Array, RegExp]>([
  [
    "a quote that is never closed",
    'note,problem\n"Well,3 8\nb,3 7\n',
    /quote on line 2.*never rightly closed/,
  ],
  ["a stray quote that joins rows", 'note,problem\n"Well,3 8\nso" it is,3 7\n', /quote on line 2.*line 3/],
  ["rows that may be one cell", 'note\tproblem\n"Well\t3 8\nso"\t3 7\n', /could be rows too/],
  ["cut-off Zstandard", FRAMES[0].subarray(0, -6), /cut-off Zstandard/],
])("refuses %s", async (_name, content, cause) => {
  await expect(checked(content)).rejects.toThrow(cause);
});

it("maps into JSON that a cell holds as text", async () => {
  const table = `meta\n"{""hand"": [3, 7], ""sum"": 10}"\n"{'hand': [3, 7], 'sum': 11}"\n`;
  expect(await outcomes(table, { map: { problem: "meta.hand", target: "meta.sum" } })).toEqual([true, false]);
});

it("gives verdicts their types back after a trip through pandas", () => {
  const table = [
    ",line,kind,task,correct,reward,reason,answer,well_formed,solvable,keeps_solvable,sample",
    "0,1,game24,transition,True,1,ok,x,True,True,1.0,0.0",
    "1,2,game24,transition,True,0,ok,x,True,True,0.0,1.0",
    "2,3,game24,transition,False,0,no_answer,,False,True,,",
  ];
  expect(JSON.parse(scratch.run("report --json", table.join("\n")).stdout)).toMatchObject({
    errors: 0,
    transition: [{ direction: "move_on", rows: 3, right: 2, keeps_solvable: 1 }],
  });
});

describe("a hand's target", () => {
  it.each([{ target: "21" }, { target: 21 }, { goal: 21 }, { Target: "21.0" }, { GOAL: 21, target: 21 }])(
    "is read from %j, with or without a kind",
    async (columns) => {
      const rows = [{ kind: "game24" }, {}].map((kind) => ({ ...kind, problem: "3 7", ...columns }));
      expect(await outcomes(jsonLines(rows))).toEqual([true, true]);
    },
  );

  it.each([
    { kind: "game24", my_target: 21 },
    { kind: "game24", meta: { goal: 21 } },
    { kind: "game24", target: 21, goal: 10 },
    { answer: 21 },
    { prompt: "Use each number once to make 21." },
  ])("is not taken as 24 beside %j", async (columns) => {
    expect(await outcomes(jsonLines([{ problem: "3 8", ...columns }]))).toEqual([
      expect.stringMatching(/^target: /),
    ]);
  });

  it.each([{ answer: "3*8" }, { answer: 24 }, { result: 1 }, { kind: "game24", target: "Solution: 3*8" }])(
    "stays 24 beside %j",
    async (columns) => expect(await outcomes(jsonLines([{ problem: "3 8", ...columns }]))).toEqual([true]),
  );
});

describe("a folder without a manifest", () => {
  function folder(name: string, files: Record<string, string>): string {
    for (const [file, problem] of Object.entries(files)) {
      const path = scratch.path(`${name}/${file}`);
      mkdirSync(dirname(path), { recursive: true });
      const shard = parquetWriteBuffer({ columnData: [{ name: "problem", data: [problem] }] });
      writeFileSync(path, file.endsWith(".parquet") ? new Uint8Array(shard) : problem);
    }
    return scratch.path(name);
  }

  it("is read in the order of its shards' numbers, past the files that writers leave", async () => {
    const files = {
      "p-10.parquet": "3 7",
      "p-9.parquet": "3 8",
      _SUCCESS: "",
      ".p-9.parquet.crc": "",
      "README.md": "",
    };
    expect(await collect(pool.check(folder("whole", files)))).toMatchObject([
      { solvable: true },
      { solvable: false },
    ]);
  });

  it.each<[string, Record<string, string>, RegExp]>([
    ["short", { "train-00000-of-00002.parquet": "3 8" }, /1 of the 2 shards/],
    ["mixed", { "a.parquet": "3 8", "b.jsonl": "3 8" }, /'b.jsonl' as well/],
    ["parted", { "target=21/a.parquet": "3 7" }, /column 'target' only in its folders' names/],
  ])("is refused if it is %s", async (name, files, cause) => {
    await expect(collect(pool.check(folder(name, files)))).rejects.toThrow(cause);
  });
});
