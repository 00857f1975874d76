/** Rows whose columns are not as finestep writes them. */

import { describe, expect, it } from "vitest";
import { type ColumnMap, check, solve, verify } from "../../../dist/index.js";
import { useScratch } from "../../support/cli.js";
import { collect, usePool } from "../../support/pool.js";

const pool = usePool();
const scratch = useScratch();

describe("map", () => {
  const map = { problem: "board", target: "Sum", completion: "output", id: "key" };
  const row = { key: 7, id: "x", problem: "Make it", board: "3 7", Sum: 21, output: "Solution: 3*7" };

  it.each([
    ["JSON Lines", JSON.stringify(row)],
    ["a JSON array", JSON.stringify([row], null, 2)],
    ["a table", "Export\nKEY;Question;Board;sum;Output;target\n7;Make it;3 7;21;Solution: 3*7;5"],
  ])("names the columns of %s", async (_layout, text) => {
    const path = scratch.write("input", text);
    expect(await collect(pool.verify(path, { map, keep: ["problem", "completion"] }))).toMatchObject([
      { id: "7", reward: 1, completion: "Solution: 3*7" },
    ]);
    expect(await collect(pool.check(path, { map }))).toMatchObject([{ id: "7", solvable: true }]);
    expect(await collect(pool.tree(path, { map }))).toMatchObject([{ nodes: 7, solutions: 1 }]);
    expect(await collect(pool.convert(path, { map }))).toMatchObject([
      { id: "7", problem: "3 7 = 21", completion: "Solution: 3*7" },
    ]);
  });

  it("wins over a finestep row's own column, and reaches into an object", async () => {
    const rows = [{ kind: "game24", problem: "3 8", info: { cards: [3, 7] } }];
    expect(await collect(pool.check(rows, { map: { problem: "info.cards" } }))).toMatchObject([
      { solvable: false },
    ]);
  });

  it("leaves other layouts to find the problem", () => {
    const item = { inputs: { initial_state: [3, 8] }, completion: "Solution: 3+8", text: "Solution: 3*8" };
    expect(verify(item, { map: { completion: "text" } }).reward).toBe(1);
    expect(verify({ ...item, text: null }, { map: { completion: "text" } }).reason).toBe("no_answer");
  });

  it("takes a mapped column out of its usual meaning", () => {
    expect(verify({ nums: "3 8", target: "Solution: 3*8" }, { map: { completion: "target" } }).reward).toBe(
      1,
    );
  });

  it("serves from and exclude, whose file may lack the column", async () => {
    const options = { from: [{ board: "4 5 6 10" }, { board: "1 2 3 4" }], map: { problem: "board" } };
    for (const exclude of [["4 3 2 1"], scratch.write("seen", "board\n4 3 2 1")]) {
      const rows = await collect(pool.label({ ...options, exclude, format: "chat" }));
      expect(new Set(rows.map((row) => JSON.parse(row.ground_truth as string).problem))).toEqual(
        new Set(["4 5 6 10"]),
      );
    }
  });

  it("never passes over a column that is not there", async () => {
    expect(() => check({ problem: "3 8", now: "11" }, { map: { state: "nwo" } })).toThrow(
      /state: .*no column 'nwo'/,
    );
    const table = scratch.write("table", "board,now\n3 8,(3 + 8)");
    const read = (map?: ColumnMap) => collect(pool.check(table, { map }));
    await expect(read({ problem: "board", state: "nwo" })).rejects.toThrow(/no column 'nwo'/);
    await expect(read({ problem: "bord" })).rejects.toThrow(/no column 'bord'/);
    await expect(read()).rejects.toThrow(/--map problem=COLUMN/);
    await expect(read({ board: "problem" } as ColumnMap)).rejects.toMatchObject({ code: "bad_option" });
    expect(await read({ problem: "board", state: "now" })).toMatchObject([{ solvable: false }]);
  });
});

it("reads a table's replies and tasks in any case, and its empty cells as no value", async () => {
  const table =
    "Kind,Problem,State,Task,grandparent,Completion\ngame24,3 8,,,,Solution: 3*8\ngame24,3 8,(3 + 8),check,,Answer: (B)";
  expect(await collect(pool.verify(scratch.write("table", table)))).toMatchObject([
    { task: "solve", reward: 1 },
    { task: "check", reward: 1 },
  ]);
});

it("reads FineReason rows that hold a null wherever another row has a value", () => {
  const absent = {
    initial: null,
    graph: null,
    chromatic_number: null,
    initial_state: null,
    clues: null,
    current: null,
  };
  const clue = { text: "Ann has the cat.", conditions: "T[r('cat')][c('name')] == 'Ann'" };
  const initial = [
    ["name", "pet"],
    ["Ann", ""],
    ["Bob", ""],
  ];
  const kinds: [object, RegExp][] = [
    [
      {
        initial: [
          [1, 2, 3, 4],
          [3, 4, 1, 2],
          [2, 1, 4, 3],
          [4, 3, 2, 0],
        ],
      },
      /^1234341221434321$/,
    ],
    [{ graph: [[1], [0]], chromatic_number: 2 }, /^(1 2|2 1)$/],
    [{ initial_state: [3, 8] }, /3 \* 8|8 \* 3/],
    [
      { initial, categories: "name: Ann, Bob\npet: cat, dog", clues: { 1: clue, 2: null } },
      /Ann, cat; Bob, dog/,
    ],
  ];
  for (const [inputs, solution] of kinds)
    expect(solve({ problem: null, metadata: null, inputs: { ...absent, ...inputs } }).solution).toMatch(
      solution,
    );
});

it("names a data frame that was saved by columns", () => {
  expect(() => check({ problem: { 0: "3 8", 1: "4 6" } })).toThrow(/orient="records"/);
});
