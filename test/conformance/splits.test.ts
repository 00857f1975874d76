import { describe, expect, it } from "vitest";
import type { GenerateOptions } from "../../dist/index.js";
import { KINDS } from "../reference/index.js";
import { Random } from "../reference/random.js";
import { collect, QUIET, useFiles, usePool } from "../support/pool.js";

const SPLITS = ["train", "validation", "test"] as const;

const pool = usePool();
const write = useFiles();

async function problems(options: GenerateOptions): Promise<string[]> {
  return (await collect(pool.generate({ ...options, ...QUIET }))).map((row) => row.problem);
}

describe("hands of four", () => {
  it("have 300 distinct states in the test split", async () => {
    const rows = await collect(pool.label({ kind: "game24", split: "test", count: 300, ...QUIET }));
    expect(new Set(rows.map(({ problem, state }) => problem + state)).size).toBe(300);
  });

  it("are parted 80, 10 and 10 in a hundred", async () => {
    const solvable = 1362;
    for (const [index, share] of [0.8, 0.1, 0.1].entries()) {
      const hands = new Set(await problems({ kind: "game24", split: SPLITS[index], count: solvable }));
      expect(Math.abs(hands.size / solvable - share), SPLITS[index]).toBeLessThan(0.04);
    }
  });
});

describe.each(KINDS)("$kind", ({ kind, disguise, canonical, tiny }) => {
  const random = new Random(kind);
  // The states of hands have splits of their own, so many a hand has no pair in its split.
  const isAlwaysPaired = kind !== "game24";
  const disguised = (list: string[]) => list.map((problem) => ({ kind, problem: disguise(problem, random) }));

  it("gives unrelated problems for different seeds", async () => {
    const first = await problems({ kind, count: 100, seed: "a" });
    expect(await problems({ kind, count: 100, seed: "a" })).toEqual(first);
    const second = await problems({ kind, count: 100, seed: "b" });
    // Two draws of 100 from the 1,362 hands share about 7.
    expect(second.filter((problem) => first.includes(problem)).length).toBeLessThan(20);
  });

  it("puts no problem in two splits, in a space so small that seeds meet the same ones", async () => {
    const splitOf = new Map<string, string>();
    let met = 0;
    for (const split of SPLITS) {
      for (const seed of ["a", "b"]) {
        for (const problem of new Set(
          await problems({ kind, ...tiny, split, seed: split + seed, count: 60 }),
        )) {
          const form = canonical(problem);
          if (splitOf.has(form)) met++;
          expect(splitOf.get(form) ?? split, problem).toBe(split);
          splitOf.set(form, split);
        }
      }
    }
    expect(met).toBeGreaterThan(10);
  });

  it("keeps a renamed or reordered problem in its split", async () => {
    for (const home of SPLITS) {
      const from = disguised(
        await problems({ kind, split: home, seed: home, count: isAlwaysPaired ? 40 : 120 }),
      );
      for (const split of SPLITS) {
        const rows = await collect(pool.label({ from, split, perProblem: 2, ...QUIET }));
        if (split === home) expect(rows.length).toBeGreaterThan(40);
        else expect(rows, `${home} problems in ${split}`).toEqual([]);
      }
    }
  });

  it.runIf(isAlwaysPaired)("parts problems 80, 10 and 10 in a hundred", async () => {
    const from = (await problems({ kind, seed: "shares", split: "all", count: 1000 })).map((problem) => ({
      kind,
      problem,
    }));
    const sizes: number[] = [];
    for (const split of SPLITS) {
      sizes.push((await collect(pool.label({ from, split, perProblem: 2, ...QUIET }))).length);
    }
    const total = sizes[0] + sizes[1] + sizes[2];
    for (const [index, share] of [0.8, 0.1, 0.1].entries()) {
      expect(Math.abs(sizes[index] / total - share), SPLITS[index]).toBeLessThan(0.04);
    }
  });

  it.each(["generate", "label"] as const)("skips excluded problems in %s, however disguised", async (job) => {
    const run = async (exclude?: string) => {
      const rows = await collect(pool[job]({ kind, count: 200, seed: "exclude", exclude, ...QUIET }));
      return rows.map((row) => row.problem);
    };
    const seen = [...new Set(await run())];
    const rest = await run(write(disguised(seen).map((row) => JSON.stringify(row))));
    expect(rest).toHaveLength(200);
    expect(rest.filter((problem) => seen.includes(problem))).toEqual([]);
  });
});

it("refuses to generate when every problem is excluded", async () => {
  const exclude = ["2 12", "3 8", "4 6", "11 13", "12 12"].map((problem) => ({ kind: "game24", problem }));
  const options = { kind: "game24", numbers: 2, count: 5, split: "all" } as const;
  expect(await problems({ ...options, exclude: exclude.slice(1) })).toEqual(
    Array(5).fill(expect.stringMatching(/^(2 12|12 2)$/)),
  );
  await expect(problems({ ...options, exclude })).rejects.toMatchObject({ code: "no_problem" });
});

it.each(["sudoku", "coloring", "grid", "chain"])(
  "gives unrelated runs of %s for two counts without a seed",
  async (kind) => {
    const [small, large] = [await problems({ kind, count: 20 }), await problems({ kind, count: 300 })];
    expect(small.filter((problem) => large.includes(problem))).toEqual([]);
    expect(await problems({ kind, count: 20 })).toEqual(small);
  },
);

it("keeps a default run in a small space out of the test split, and takes every split elsewhere", async () => {
  const held = new Set(await problems({ kind: "game24", split: "test", count: 400 }));
  const sorted = (hand: string) => hand.split(" ").sort().join();
  const isHeld = (hand: string) => [...held].some((other) => sorted(other) === sorted(hand));
  expect((await problems({ kind: "game24", count: 200 })).filter(isHeld)).toEqual([]);
  expect((await problems({ kind: "game24", count: 200, split: "all" })).some(isHeld)).toBe(true);
  const kind = "sudoku";
  expect(await problems({ kind, count: 20 })).toEqual(await problems({ kind, count: 20, split: "all" }));
});
