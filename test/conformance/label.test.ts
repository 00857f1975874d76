import { describe, expect, it } from "vitest";
import type { LabelOptions } from "../../dist/index.js";
import { KINDS } from "../reference/index.js";
import { Random } from "../reference/random.js";
import { verdict } from "../reference/search.js";
import { sudoku } from "../reference/sudoku.js";
import { label } from "../support/label.js";
import { collect, groupBy, QUIET, useFiles, usePool } from "../support/pool.js";

const pool = usePool();
const write = useFiles();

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

  it("goes on with a problem's next pairs in a later pass, and repeats no state", async () => {
    const from = (await problems(12)).map((problem) => ({ kind, problem }));
    const states = async (options: LabelOptions) =>
      (await label({ from, ...options })).rows.map((row) => `${row.problem} ${row.state}`);
    const [few, many] = [await states({ perProblem: 2 }), await states({ count: 600 })];
    expect(many.length).toBeGreaterThan(few.length);
    expect(new Set(many).size).toBe(many.length);
  });

  it("stops at the count when a file holds enough, and warns when it does not", async () => {
    const from = (await problems(30)).map((problem) => ({ kind, problem }));
    expect(await label({ from, count: 20 })).toMatchObject({ rows: { length: 20 }, warnings: [] });
    const short = await label({ from: from.slice(0, 2), count: 2000, perProblem: 4 });
    expect(short.rows.length).toBeLessThanOrEqual(8);
    expect(short.warnings).toHaveLength(1);
  });
});

describe("label --from", () => {
  it("labels the states of a Sudoku with many solutions, and passes over one with none", async () => {
    const [many, none] = [`1${".".repeat(35)}`, `12345678.........9${".".repeat(63)}`];
    const from = [many, none].map((problem) => ({ kind: "sudoku", problem }));
    const { rows } = await label({ from, perProblem: 40, lookahead: "1.." });
    expect(rows.map((row) => row.problem)).toEqual(Array(40).fill(many));
    const puzzle = sudoku.load(many);
    for (const row of rows) expect(row).toMatchObject(verdict(puzzle, puzzle.parse(row.state)));
  });
});
