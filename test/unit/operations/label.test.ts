import { describe, expect, it } from "vitest";
import type { LabelOptions } from "../../../dist/index.js";
import { range } from "../../reference/random.js";
import { label } from "../../support/label.js";
import { pairsOf } from "../../support/pool.js";

describe("label", () => {
  it.each([
    { kind: "sudoku", depth: "5..9", allowed: [5, 6, 7, 8, 9] },
    { kind: "coloring", depth: "..6", allowed: range(7) },
    { kind: "game24", depth: 2, allowed: [2] },
  ])("keeps whole $kind pairs at depth $depth", async ({ kind, depth, allowed }) => {
    const { rows } = await label({ kind, depth, count: 100 });
    expect(pairsOf(rows).map(({ length }) => length)).toEqual(Array(50).fill(2));
    expect(allowed).toEqual(expect.arrayContaining(rows.map((row) => row.depth)));
  });

  it.each([
    { kind: "sudoku", horizon: "3..5", allowed: [3, 4, 5] },
    { kind: "sudoku", horizon: "15..", allowed: [15, 16] },
    { kind: "coloring", horizon: "4..6", allowed: [4, 5, 6] },
    { kind: "game24", horizon: 2, allowed: [2] },
  ])("keeps whole $kind pairs whose dead end has horizon $horizon", async ({ kind, horizon, allowed }) => {
    const { rows } = await label({ kind, horizon, count: 100 });
    expect(pairsOf(rows).map(({ length }) => length)).toEqual(Array(50).fill(2));
    expect(allowed).toEqual(
      expect.arrayContaining(rows.filter((row) => !row.solvable).map((row) => row.horizon)),
    );
  });

  it("writes exactly an odd count", async () => {
    expect((await label({ kind: "sudoku", count: 7 })).rows).toHaveLength(7);
  });

  it.each<LabelOptions>([
    { kind: "game24", depth: "7.." },
    { kind: "game24", numbers: 2 },
    { kind: "coloring", vertices: 6, density: 1 },
    { kind: "sudoku", depth: "9..3" },
    { kind: "sudoku", perProblem: 1 },
    { kind: "sudoku", broken: 1.5 },
  ])("refuses %j, which no problem can meet", async (options) => {
    await expect(label({ count: 10, ...options })).rejects.toMatchObject({
      code: expect.stringMatching(/^(no_problem|bad_option)$/),
    });
  });
});
