import { describe, expect, it } from "vitest";
import type { LabelOptions, LabelRow } from "../../dist/index.js";
import { range } from "../reference/random.js";
import { label } from "../support/label.js";
import { pairsOf } from "../support/pool.js";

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

  const deadEnds = (rows: LabelRow[]) => rows.filter((row) => !row.solvable);
  const depthOf = (row: LabelRow) => (row.needs_guess ? Infinity : Number(row.lookahead));

  describe.each(["sudoku", "coloring"])("of %s", (kind) => {
    it.each([
      [1, 0],
      [2, 1],
      [3, 2],
      [4, 3],
      [5, Infinity],
    ])("has at difficulty %i no dead end that shows before round %d", async (difficulty, least) => {
      const { rows, warnings } = await label({ kind, difficulty, count: 60 });
      expect(Math.min(...deadEnds(rows).map(depthOf))).toBeGreaterThanOrEqual(least);
      expect(warnings).toEqual([]);
    });

    it("keeps to a range that is given, whatever the difficulty", async () => {
      const { rows } = await label({ kind, lookahead: "0..1", difficulty: 4, count: 40 });
      expect(Math.max(...deadEnds(rows).map(depthOf))).toBeLessThanOrEqual(1);
    });
  });

  it.each<LabelOptions>([
    { kind: "sudoku", size: 4, difficulty: 5 },
    // With two colours, forced moves settle every connected graph, so no dead end needs a guess.
    { from: ["n=8 k=2 0-1 1-2 2-3 3-4 4-5 5-6 6-7"], difficulty: 5, count: 2 },
    // Every dead end of this path shows at once.
    { from: ["n=4 k=2 0-2 1-3 2-3"], kind: "coloring", count: 2 },
  ])("takes the deepest dead ends there are in %j, and says so", async (options) => {
    const { rows, warnings } = await label({ count: 10, ...options });
    expect(deadEnds(rows).length).toBeGreaterThan(0);
    expect(warnings).toContainEqual(expect.stringContaining("too few dead ends"));
  });

  it("says that it gave up, and not that there is no pair", async () => {
    await expect(label({ kind: "sudoku", size: 4, lookahead: "40..50", count: 2 })).rejects.toThrow(
      /gave up after/,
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
