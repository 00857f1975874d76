import { describe, expect, it } from "vitest";
import { KINDS } from "../reference/index.js";
import { range } from "../reference/random.js";
import { collect, pairsOf, QUIET, usePool } from "../support/pool.js";

const pool = usePool();

const ascending = (values: number[]) => values.toSorted((a, b) => a - b);

/** How many cells, vertices or numbers a solution has to deal with. */
const LENGTHS: Record<string, (problem: string) => number> = {
  sudoku: (problem) => problem.split(".").length - 1,
  coloring: (problem) => Number(/^n=(\d+)/.exec(problem)?.[1]),
  game24: (problem) => problem.split(" ").length,
  grid: (problem) => problem.split("||")[1].split(/[,|]/).length,
};

describe.each(KINDS)("a $kind curriculum", ({ kind }) => {
  it.each(["generate", "label"] as const)("raises the length in %s", async (job) => {
    const rows = await collect(pool[job]({ kind, count: 240, curriculum: "length", ...QUIET }));
    const lengths = rows.map(({ problem }) => LENGTHS[kind](problem));
    const [usual] = await collect(pool.generate({ kind, count: 1 }));
    expect(lengths).toEqual(ascending(lengths));
    expect(lengths[0]).toBeLessThan(lengths[239]);
    expect(lengths[239]).toBe(LENGTHS[kind](usual.problem));
  });

  it("raises the difficulty evenly, and keeps pairs whole", async () => {
    const rows = await collect(
      pool.label({ kind, count: 40, curriculum: "difficulty", difficulty: 4, ...QUIET }),
    );
    expect(rows.map((row) => row.difficulty)).toEqual(range(40).map((index) => 1 + Math.floor(index / 10)));
    expect(pairsOf(rows).map((pair) => pair.map((row) => row.solvable).sort())).toEqual(
      Array(20).fill([false, true]),
    );
  });
});

describe("a curriculum", () => {
  const kind = KINDS.map((known) => known.kind);

  it.each(["length", "difficulty"] as const)(
    "of %s joins from shards, and mixes kinds evenly",
    async (curriculum) => {
      const options = { kind, count: 61 * kind.length, curriculum, ...QUIET };
      const whole = await collect(pool.generate(options));
      const shards = await Promise.all(
        range(7).map((index) => collect(pool.generate({ ...options, shard: `${index}/7` }))),
      );
      expect(shards.flat()).toEqual(whole);
      expect(new Set(whole.map((row) => row.id)).size).toBe(whole.length);
      expect(kind.map((name) => whole.filter((row) => row.kind === name).length)).toEqual(kind.map(() => 61));
    },
  );

  it("reaches both ends with fewer rows than stages", async () => {
    const rows = await collect(pool.generate({ kind: "sudoku", count: 3, curriculum: "difficulty" }));
    expect(rows.map((row) => row.difficulty)).toEqual([1, 3, 5]);
  });

  it.each([
    { curriculum: "size" },
    { curriculum: "length", from: ["3 3 8 8"] },
    { curriculum: "difficulty", difficulty: 1 },
  ])("refuses %j", async (options) => {
    await expect(collect(pool.label({ kind: "game24", ...options }))).rejects.toMatchObject({
      code: "bad_option",
    });
  });
});
