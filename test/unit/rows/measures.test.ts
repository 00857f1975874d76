import { describe, expect, test } from "vitest";
import { searchSettings } from "../../../dist/options/settings.js";
import { measuresOf } from "../../../dist/rows/measures.js";
import { readRecord } from "../../../dist/rows/record.js";
import { KINDS } from "../../reference/index.js";
import { Random } from "../../reference/random.js";
import { horizon, play, verdict } from "../../reference/search.js";
import { collect, QUIET, usePool } from "../../support/pool.js";

const pool = usePool(1);

function measure(row: object, budget?: number) {
  return measuresOf(readRecord(row, {}), searchSettings({ budget }));
}

describe("measures", () => {
  test.for(KINDS.filter(({ kind }) => kind !== "grid"))(
    "of $kind agree with the reference off the tree",
    async (reference) => {
      const random = new Random(7);
      const options = {
        kind: reference.kind as "sudoku",
        count: 40,
        seed: "m",
        ...reference.sizes[1],
        ...QUIET,
      };
      let deadEnds = 0;
      for (const { kind, problem } of await collect(pool.generate(options))) {
        const puzzle = reference.load(problem);
        const state = play(puzzle, puzzle.start, random.int(1, 8), random);
        const isDead = verdict(puzzle, state).reason === "dead_end";
        deadEnds += Number(isDead);
        expect(measure({ kind, problem, state: puzzle.print(state) })).toMatchObject({
          depth: puzzle.depth(state),
          horizon: isDead ? horizon(puzzle, state) : null,
        });
      }
      expect(deadEnds).toBeGreaterThan(3);
    },
  );

  test.for(["sudoku", "coloring", "game24", "grid"] as const)(
    "of %s are those that label writes",
    async (kind) => {
      for (const row of await collect(pool.label({ kind, count: 200, seed: "m", ...QUIET })))
        expect(measure(row)).toMatchObject({ depth: row.depth, horizon: row.horizon });
    },
  );

  test.for([
    ["1.3.34..2.4.43.1", 7, null],
    ["n=4 k=3 0-1 0-2 1-2", 4, 0.5],
    ["n=1 k=1", 1, 0],
    ["1 2 3 4 5 = 60", 5, null],
  ] as const)("of the problem %s", ([problem, size, density]) => {
    expect(measure({ problem })).toEqual({ depth: null, horizon: null, size, density });
  });

  test("count a grid's cells", async () => {
    const [row] = await collect(pool.generate({ kind: "grid", size: "4x3", count: 1 }));
    expect(measure(row).size).toBe(12);
  });

  test("have no horizon for a broken state, or when the budget runs out", () => {
    expect(measure({ problem: "n=3 k=2 0-1 1-2", state: "1 1 0" })).toMatchObject({
      depth: 2,
      horizon: null,
    });
    const hopeless = { problem: "1 1 1 1 1 1 = 999", state: "(1 + 1), 1, 1, 1, 1" };
    expect([measure(hopeless).horizon, measure(hopeless, 1).horizon]).toEqual([4, null]);
  });
});
