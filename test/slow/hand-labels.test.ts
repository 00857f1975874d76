/** What `label` promises of hands: splits that share no state, and values that tell no label. */
import { describe, expect, it } from "vitest";
import type { LabelOptions, LabelRow } from "../../dist/index.js";
import { game24, valuesOf } from "../reference/game24.js";
import { verdict } from "../reference/search.js";
import { blindScores } from "../support/blind.js";
import { label } from "../support/label.js";
import { collect, QUIET, usePool } from "../support/pool.js";

const SPLITS = ["train", "validation", "test"] as const;

const rowsOf = async (options: LabelOptions) => (await label({ kind: "game24", ...options })).rows;
const sorted = (values: string[]) => values.toSorted().join(" ");
const countDistinct = (rows: LabelRow[]) =>
  new Set(rows.map(({ problem, state }) => `${problem} ${sorted(state.split(", "))}`)).size;

function cuesOf(problem: string, state: string): Record<string, number> {
  const puzzle = game24.load(problem);
  const values = valuesOf(state).map((text) =>
    text
      .split("/")
      .map(Number)
      .reduce((top, bottom) => top / bottom),
  );
  const divides = (value: number) => Number.isInteger(value) && 24 % value === 0;
  return {
    ...puzzle.cues(puzzle.parse(state)),
    newest: values[0],
    newestDivides: Number(divides(values[0])),
    anyDivides: Number(values.some(divides)),
  };
}

describe("the splits of hands", () => {
  it("share no state, whatever the seed and size, and no state in train is a hand that is held out", async () => {
    const splitOf = new Map<string, string>();
    for (const split of SPLITS) {
      // The few hands of three in validation have no pair of states there.
      for (const numbers of split === "validation" ? [4, 5, 6] : [3, 4, 5, 6]) {
        for (const { state } of await rowsOf({ split, numbers, seed: split + numbers, count: 2000 })) {
          const values = sorted(valuesOf(state));
          expect(splitOf.get(values) ?? split, values).toBe(split);
          splitOf.set(values, split);
        }
      }
    }
    let met = 0;
    for (const split of ["validation", "test"] as const) {
      for (const numbers of [3, 4]) {
        const hands = usePool().generate({ kind: "game24", split, numbers, count: 200, ...QUIET });
        for (const problem of new Set((await collect(hands)).map((row) => row.problem))) {
          const home = splitOf.get(sorted(problem.split(" ")));
          expect(home ?? split, problem).toBe(split);
          met += Number(home !== undefined);
        }
      }
    }
    expect(met).toBeGreaterThan(20);
  });

  it.each(["a", "b", "c"])(
    "hold 300 distinct rows of four cards in test, and 4,000 in train: seed %s",
    async (seed) => {
      expect(countDistinct(await rowsOf({ split: "test", count: 300, seed }))).toBe(300);
      expect(countDistinct(await rowsOf({ split: "train", count: 4000, seed }))).toBe(4000);
    },
  );
});

describe("a hand's values", () => {
  it.each<[LabelOptions, LabelOptions]>([
    [{}, {}],
    [{}, { split: "test" }],
    [{ split: "test" }, { split: "test" }],
    [{ split: "all" }, { split: "all" }],
    [{ numbers: 5 }, { numbers: 5 }],
    [
      { kind: "sudoku:2 game24", size: 6 },
      { kind: "sudoku:2 game24", size: 6 },
    ],
  ])("tell no label, fitted on %j and scored on %j", async (fitted, scored) => {
    for (const task of [undefined, "check"] as const) {
      const [train, heldOut] = [
        await rowsOf({ ...fitted, task, count: 6144, seed: "fit" }),
        await rowsOf({ ...scored, task, count: 6144, seed: "score" }),
      ].map((rows) => rows.filter(({ kind }) => kind === "game24"));
      for (const column of task ? (["state", "dead_child"] as const) : (["state"] as const)) {
        const [known, asked] = [train, heldOut].map((rows) =>
          rows.map((row) => ({ label: row.solvable, cues: cuesOf(row.problem, row[column] as string) })),
        );
        for (const name of Object.keys(known[0].cues)) {
          const examples = (set: typeof known) => set.map(({ label, cues }) => ({ cue: cues[name], label }));
          // A dead child often has one term, which is its newest and its largest.
          const isNewest = name === "newest" || (name === "largestTerm" && column === "dead_child");
          const best = Math.max(...Object.values(blindScores(examples(known), examples(asked))));
          expect.soft(best, `${name} of ${column} for ${task}`).toBeLessThanOrEqual(isNewest ? 0.58 : 0.55);
        }
      }
    }
  });
});

describe("larger hands", () => {
  it.each<LabelOptions>([
    { numbers: 6 },
    { numbers: 7 },
    { numbers: 4, maxNumber: 100, target: "10..999" },
    { numbers: 6, maxNumber: 100, target: "100..999", depth: "2.." },
  ])("get true labels, dead children and parents: %j", async (sizes) => {
    const rows = await rowsOf({ ...sizes, count: 100, task: "transition" });
    expect(countDistinct(rows)).toBe(100);
    for (const row of rows) {
      const puzzle = game24.load(row.problem);
      const judge = (state: unknown) => verdict(puzzle, puzzle.parse(state as string));
      expect(row).toMatchObject(judge(row.state));
      expect(judge(row.dead_child).reason).toBe("dead_end");
      if (row.parent_solvable === false) expect(judge(row.parent).reason).toBe("dead_end");
    }
  });

  it("repeat no state over several laps of the deck", async () => {
    const { rows, warnings } = await label({ kind: "game24", numbers: 5, count: 60_000, perProblem: 8 });
    expect(warnings).toEqual([expect.stringMatching(/drawn again/)]);
    expect(countDistinct(rows)).toBe(60_000);
  });
});
