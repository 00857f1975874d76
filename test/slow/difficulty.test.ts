/** Each level of difficulty costs a plain search more than the one below. */
import { describe, expect, it } from "vitest";
import type { GenerateOptions } from "../../dist/index.js";
import { coloring } from "../reference/coloring.js";
import { game24 } from "../reference/game24.js";
import { grid } from "../reference/grid.js";
import { sudoku } from "../reference/sudoku.js";
import { collect, QUIET, usePool } from "../support/pool.js";

const pool = usePool();

const generate = (options: GenerateOptions) =>
  collect(pool.generate({ seed: "generate", ...options, ...QUIET }));
const problems = async (options: GenerateOptions) => (await generate(options)).map((row) => row.problem);
const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

describe("difficulty", () => {
  it.each([
    { reference: sudoku, size: {}, levels: [1, 2, 3, 4, 5], count: 40 },
    { reference: coloring, size: {}, levels: [1, 2, 3, 4, 5], count: 20 },
    { reference: coloring, size: { vertices: 22 }, levels: [1, 3, 5], count: 80 },
    { reference: game24, size: { numbers: 4 }, levels: [1, 3, 5], count: 100 },
    { reference: grid, size: {}, levels: [1, 2, 3, 4, 5], count: 20 },
    { reference: grid, size: { size: 4 }, levels: [1, 2, 3, 4, 5], count: 150 },
  ])(
    "raises a plain search's effort on $reference.kind with $size",
    async ({ reference, size, levels, count }) => {
      const efforts: number[] = [];
      for (const difficulty of levels) {
        const made = await problems({ kind: reference.kind, difficulty, count, ...size });
        // The mean of logarithms, since one unlucky search would otherwise decide a level.
        efforts.push(mean(made.map((problem) => Math.log(reference.effort(problem)))));
      }
      for (const [index, effort] of efforts.slice(1).entries()) {
        expect(effort, `level ${levels[index + 1]} of ${efforts}`).toBeGreaterThan(efforts[index]);
      }
    },
  );
});
