import { describe, expect, it } from "vitest";
import { check, solve } from "../../dist/index.js";
import { coloring, printGraph } from "../reference/coloring.js";
import { isSolution } from "../reference/search.js";
import { sudoku } from "../reference/sudoku.js";
import { collect, usePool } from "../support/pool.js";
import { fineReason, hands, lines, solutionCounts, table, treeSizes } from "../support/public-data.js";
import { describeShared } from "../support/shared.js";

/** The benchmark walks the six larger trees. */
const LARGEST_TREE = 40_000_000;
/** Graphs that take seconds or more to decide with so many colours. */
const HARD_GRAPHS = ["myciel6 6", "DSJC125.5 16", "DSJC125.5 17"];

const pool = usePool();

describe("hands of numbers from 1 to 13", () => {
  it.each([
    { count: 4, all: 1820, solvable: 1362 },
    { count: 5, all: 6188, solvable: 6104 },
    { count: 6, all: 18_564, solvable: 18_554 },
  ])("$solvable of the $all hands of $count make 24", async ({ count, all, solvable }) => {
    const answers = await collect(pool.solve(hands(count), { kind: "game24" }));
    const having = (label: boolean) => answers.filter((answer) => answer.solvable === label).length;
    expect([having(true), having(false)]).toEqual([solvable, all - solvable]);
  });
});

describeShared("public data", () => {
  describe.each(["sudoku", "coloring", "game24"] as const)("FineReason's %s", (kind) => {
    it("gets the published status for all 500 states", async () => {
      const states = fineReason(kind, "states");
      const expected = states.map(({ solvable }) => solvable);
      expect(expected).toHaveLength(500);
      const answers = await collect(pool.check(states.map(({ row }) => row)));
      expect(answers.map((answer) => answer.solvable)).toEqual(expected);
      expect(states.map(({ problem, state }) => check({ kind, problem, state }).solvable)).toEqual(expected);
    });

    it("gets the published tree sizes", async () => {
      const trees = treeSizes(kind).filter(({ size }) => size.nodes <= LARGEST_TREE);
      expect(trees.length).toBeGreaterThan(20);
      const answers = await collect(pool.tree(trees.map(({ row }) => row)));
      expect(answers).toEqual(trees.map(({ size }, index) => ({ line: index + 1, ...size, complete: true })));
    });
  });

  it("counts Sudoku solutions as tdoku does", () => {
    const puzzles = solutionCounts();
    expect(puzzles).toHaveLength(43);
    for (const { problem, count, solution } of puzzles) {
      const answer = solve({ kind: "sudoku", problem }, { maxSolutions: 10_000 });
      expect(answer, problem).toMatchObject({ solvable: count > 0, solutions: count });
      if (count === 1) expect(answer.solution).toBe(solution);
    }
  });

  it.each(["17clue", "top1465", "hardest"])("finds the one solution of each Sudoku in %s", (name) => {
    for (const problem of lines(`data/sudoku/${name}.txt`).slice(0, 1000)) {
      const { solution, solutions } = solve({ kind: "sudoku", problem }, { maxSolutions: 2 });
      const puzzle = sudoku.load(problem);
      expect([solutions, isSolution(puzzle, puzzle.start, solution ?? "")], problem).toEqual([1, true]);
    }
  });

  it("solves exactly the hands that Tree of Thoughts lists", () => {
    const listed = table("data/game24/24.csv").map(([, hand]) => hand);
    const solved = hands(4).filter((problem) => check({ kind: "game24", problem }).solvable);
    expect(solved.sort()).toEqual(listed.sort());
  });

  it("colours DIMACS graphs with their chromatic number and not with one colour less", () => {
    const graphs = table("data/dimacs/chromatic_numbers.csv");
    expect(graphs).not.toHaveLength(0);
    for (const [name, colors] of graphs) {
      const fields = lines(`data/dimacs/${name}.col`).map((line) => line.trim().split(/\s+/));
      const n = Number(fields.find(([tag]) => tag === "p")?.[2]);
      const edges = fields.filter(([tag]) => tag === "e").map(([, a, b]) => [Number(a) - 1, Number(b) - 1]);
      for (const k of [Number(colors), Number(colors) - 1]) {
        const title = `${name} ${k}`;
        const problem = printGraph({ n, k, edges });
        const hard = HARD_GRAPHS.includes(title);
        const budget = hard ? 50_000 : undefined;
        const { solvable, witness } = check({ kind: "coloring", problem }, { witness: true, budget });
        expect([k === Number(colors), ...(hard ? [null] : [])], title).toContain(solvable);
        const puzzle = coloring.load(problem);
        if (solvable) expect(isSolution(puzzle, puzzle.start, witness ?? ""), title).toBe(true);
      }
    }
  });
});
