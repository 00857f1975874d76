import { describe, expect, it } from "vitest";
import type { GenerateOptions } from "../../../dist/index.js";
import { coloring, parseGraph } from "../../reference/coloring.js";
import { sudoku } from "../../reference/sudoku.js";
import { collect, groupBy, QUIET, usePool } from "../../support/pool.js";

const pool = usePool();

const generate = (options: GenerateOptions) =>
  collect(pool.generate({ seed: "generate", ...options, ...QUIET }));
const problems = async (options: GenerateOptions) => (await generate(options)).map((row) => row.problem);
const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;
const blanks = (problem: string) => problem.split(".").length - 1;

describe("generate", () => {
  it("defaults to about 48 blanks, 20 vertices and four cards from 1 to 13", async () => {
    const boards = await problems({ kind: "sudoku", count: 50 });
    expect(Math.abs(mean(boards.map(blanks)) - 48)).toBeLessThanOrEqual(1);
    for (const graph of await problems({ kind: "coloring", count: 20 })) expect(graph).toMatch(/^n=20 /);
    for (const hand of await problems({ kind: "game24", count: 200 })) {
      expect(`${hand} `).toMatch(/^(([1-9]|1[0-3]) ){4}$/);
    }
  });

  it("follows the sizes that it is given", async () => {
    for (const board of await problems({ kind: "sudoku", size: 6, count: 10 }))
      expect(board).toMatch(/^[.1-6]{36}$/);
    for (const hand of await problems({ kind: "game24", numbers: 5, target: -7, count: 10 })) {
      expect(hand).toMatch(/^(\d+ ){5}= -7$/);
    }
    const graphs = (await problems({ kind: "coloring", vertices: 70, density: 0.1, count: 10 })).map(
      parseGraph,
    );
    expect(graphs.map(({ n }) => n)).toEqual(Array(10).fill(70));
    expect(mean(graphs.map(({ edges }) => edges.length / (35 * 69)))).toBeCloseTo(0.1, 1);
  });

  it("gives graphs whose chromatic number is the colours asked for", async () => {
    for (const problem of await problems({ kind: "coloring", vertices: 12, colors: 4, count: 10 })) {
      expect([parseGraph(problem).k, coloring.wellPosed(problem)], problem).toEqual([4, true]);
    }
  });

  it.each([
    { kind: ["sudoku", "coloring", "game24"], expected: { sudoku: 200, coloring: 200, game24: 200 } },
    { kind: ["sudoku:2", "game24:1"], expected: { sudoku: 400, game24: 200 } },
  ])("mixes $kind by weight", async ({ kind, expected }) => {
    const rows = await generate({ kind, count: 600 });
    const groups = groupBy(rows, (row) => row.kind as string);
    for (const [name, count] of Object.entries(expected)) {
      expect(Math.abs((groups.get(name)?.length ?? 0) - count), name).toBeLessThanOrEqual(12);
    }
    expect(new Set(rows.slice(0, 40).map((row) => row.kind)).size).toBe(kind.length);
    expect(new Set(rows.map((row) => row.id)).size).toBe(600);
  });

  it("warns when more hands are asked for than exist", async () => {
    const warnings: string[] = [];
    await collect(pool.generate({ kind: "game24", count: 3000, onWarning: (text) => warnings.push(text) }));
    expect(warnings).toEqual([expect.stringMatching(/repeat/)]);
  });

  it.each<GenerateOptions>([
    { kind: "game24", numbers: 2, target: 1000 },
    { kind: "game24", numbers: 4, target: 28_560 },
    { kind: "game24", numbers: 9 },
    { kind: "coloring", vertices: 5, colors: 9 },
    { kind: "coloring", vertices: 8, density: 1, colors: 3 },
    { kind: "coloring", vertices: 2000 },
    { kind: "grid", size: 7 },
    { kind: "sudoku", size: 5 },
    { kind: "sudoku", difficulty: 6 },
    { kind: "sudoku", shard: "2/2" },
    { kind: "chess" },
  ])("refuses %j, which no problem can meet", async (options) => {
    await expect(generate({ count: 10, ...options })).rejects.toMatchObject({
      code: expect.stringMatching(/^(no_problem|bad_option)$/),
    });
  });
});

describe("difficulty", () => {
  it.each([sudoku, coloring])(
    "keeps $kind problems well posed at the top level",
    async ({ kind, wellPosed }) => {
      const made = await problems({ kind, difficulty: 5, count: 6 });
      expect(made.map(wellPosed)).toEqual(Array(6).fill(true));
    },
  );
});

it("makes Sudokus with exactly the blanks that are asked for", async () => {
  for (const [size, blanks] of [
    [4, 5],
    [6, 20],
    [9, 10],
    [9, 57],
  ]) {
    const rows = await collect(usePool().generate({ kind: "sudoku", size, blanks, count: 5 }));
    expect(rows.map(({ problem }) => problem.split(".").length - 1)).toEqual(Array(5).fill(blanks));
  }
  await expect(collect(usePool().generate({ kind: "sudoku", blanks: 65 }))).rejects.toThrow(/at most 64/);
});
