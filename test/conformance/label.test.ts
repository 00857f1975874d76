import { describe, expect, it } from "vitest";
import type { LabelOptions } from "../../dist/index.js";
import { KINDS } from "../reference/index.js";
import { Random, range } from "../reference/random.js";
import { verdict } from "../reference/search.js";
import { collect, groupBy, pairsOf, QUIET, useFiles, usePool } from "../support/pool.js";

const pool = usePool();
const write = useFiles();

async function label(options: LabelOptions) {
  const warnings: string[] = [];
  const rows = await collect(
    pool.label({ seed: "label", ...options, onWarning: (text) => warnings.push(text) }),
  );
  return { rows, warnings };
}

describe.each(KINDS)("label $kind", ({ kind, load, disguise }) => {
  const problems = async (count: number) => {
    const made = await collect(pool.generate({ kind, count, seed: "source", ...QUIET }));
    return [...new Set(made.map(({ problem }) => disguise(problem, new Random(problem))))];
  };

  it("makes half the rows solvable and half dead ends, each with its own id", async () => {
    const { rows, warnings } = await label({ kind, count: 600 });
    const reasons = groupBy(rows, (row) => row.reason);
    expect([reasons.get(null)?.length, reasons.get("dead_end")?.length]).toEqual([300, 300]);
    expect(new Set(rows.map((row) => row.id)).size).toBe(600);
    expect(warnings).toEqual([]);
  });

  it("breaks a rule in the asked share of the unsolvable rows", async () => {
    const share = async (broken: number) => {
      const { rows } = await label({ kind, count: 1000, broken });
      expect(rows.filter((row) => row.solvable)).toHaveLength(500);
      return rows.filter((row) => row.reason === "rule_broken").length / 500;
    };
    expect(Math.abs((await share(0.3)) - 0.3)).toBeLessThan(0.07);
    expect(await share(1)).toBe(1);
  });

  it("takes no more rows from a problem than allowed", async () => {
    const from = (await problems(40)).map((problem) => ({ kind, problem }));
    for (const perProblem of [2, 5]) {
      const { rows } = await label({ from, perProblem });
      const taken = [...groupBy(rows, (row) => row.problem).values()].map(({ length }) => length);
      expect(Math.max(...taken)).toBe(perProblem - (perProblem % 2));
    }
  });

  it("labels the problems of a file, and no others", async () => {
    const source = await problems(30);
    const { rows } = await label({ from: write(source.map((problem) => JSON.stringify({ kind, problem }))) });
    expect(new Set(rows.map((row) => row.problem)).size).toBeGreaterThan(source.length / 2);
    expect(new Set(rows.map((row) => `${row.problem} ${row.state}`)).size).toBe(rows.length);
    for (const row of rows) {
      const puzzle = load(row.problem);
      expect(source).toContain(row.problem);
      expect(row).toMatchObject(verdict(puzzle, puzzle.parse(row.state)));
    }
  });

  it("stops at the count when a file holds enough, and warns when it does not", async () => {
    const from = (await problems(30)).map((problem) => ({ kind, problem }));
    expect(await label({ from, count: 20 })).toMatchObject({ rows: { length: 20 }, warnings: [] });
    const short = await label({ from: from.slice(0, 2), count: 2000, perProblem: 4 });
    expect(short.rows.length).toBeLessThanOrEqual(8);
    expect(short.warnings).toHaveLength(1);
  });
});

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

  it("repeats under 2% of 6,000 four-card rows, and does not warn", async () => {
    const { rows, warnings } = await label({ kind: "game24", count: 6000 });
    const unordered = (text: string, separator: string) => text.split(separator).sort().join();
    const distinct = new Set(
      rows.map((row) => `${unordered(row.problem, " ")} ${unordered(row.state, ", ")}`),
    );
    expect(rows).toHaveLength(6000);
    expect(1 - distinct.size / 6000).toBeLessThan(0.02);
    expect(warnings).toEqual([]);
  });

  it("warns once when more rows are asked for than four cards hold", async () => {
    const { rows, warnings } = await label({ kind: "game24", count: 100_000 });
    expect(rows).toHaveLength(100_000);
    expect(warnings).toEqual([expect.stringMatching(/repeat/)]);
  });

  it.each<LabelOptions>([
    { kind: "game24", depth: "7.." },
    { kind: "game24", horizon: "9.." },
    { kind: "game24", numbers: 2 },
    { kind: "sudoku", size: 4, depth: "30..40" },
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
