import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { describe, expect, it } from "vitest";
import type { GenerateOptions } from "../../dist/index.js";
import { KINDS } from "../reference/index.js";
import { Random, range } from "../reference/random.js";
import { MAIN } from "../support/cli.js";
import { collect, QUIET, useFiles, usePool } from "../support/pool.js";

const SPLITS = ["train", "validation", "test"] as const;

const pool = usePool();
const write = useFiles();

async function output(...args: string[]): Promise<string[]> {
  const { stdout } = await promisify(execFile)(process.execPath, [MAIN, ...args], { maxBuffer: 2 ** 28 });
  return stdout.split(/(?<=\n)/);
}

/** Names the first line that differs, where a diff of two whole outputs would take minutes. */
function expectSame(actual: string[], expected: string[]): void {
  const line = expected.findIndex((text, index) => text !== actual[index]);
  expect(actual[line], `line ${line + 1}`).toBe(expected[line]);
  expect(actual).toHaveLength(expected.length);
}

async function problems(options: GenerateOptions): Promise<string[]> {
  return (await collect(pool.generate({ ...options, ...QUIET }))).map((row) => row.problem);
}

describe("the bytes of the command line", () => {
  const mixed = ["sudoku", "coloring", "game24", "--seed", "bytes"];

  async function expectSameEverywhere(args: string[]): Promise<string[]> {
    const whole = await output(...args, "--threads", "1");
    for (const threads of ["2", "5"]) expectSame(await output(...args, "--threads", threads), whole);
    const shards = await Promise.all(range(3).map((index) => output(...args, "--shard", `${index}/3`)));
    for (const shard of shards) expect(shard.length).toBeGreaterThan(whole.length / 6);
    expectSame(shards.flat(), whole);
    return whole;
  }

  it("are the same for generate on 1, 2 and 5 threads and from shards", async () => {
    expect(await expectSameEverywhere(["generate", ...mixed, "--count", "1501"])).toHaveLength(1501);
  });

  it("are the same for label on 1, 2 and 5 threads and from shards", async () => {
    const args = ["label", ...mixed, "--count", "10001", "--broken", "0.2"];
    expect(await expectSameEverywhere(args)).toHaveLength(10_001);
  });

  it("are the same for label --from on 1, 2 and 5 threads and from shards", async () => {
    const source = await collect(pool.generate({ kind: mixed.slice(0, 3), count: 1200, seed: "source" }));
    const file = write(source.map((row) => JSON.stringify(row)));
    expect((await expectSameEverywhere(["label", "--from", file, "--seed", "bytes"])).length).toBeGreaterThan(
      1200,
    );
  });
});

describe.each(KINDS)("$kind", ({ kind, disguise, canonical, tiny }) => {
  const random = new Random(kind);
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
      const from = disguised(await problems({ kind, split: home, seed: home, count: 40 }));
      for (const split of SPLITS) {
        const rows = await collect(pool.label({ from, split, perProblem: 2, ...QUIET }));
        if (split === home) expect(rows.length).toBeGreaterThan(40);
        else expect(rows, `${home} problems in ${split}`).toEqual([]);
      }
    }
  });

  it("parts problems 80, 10 and 10 in a hundred", async () => {
    const from = (await problems({ kind, seed: "shares", count: 1000 })).map((problem) => ({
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
  const options = { kind: "game24", numbers: 2, count: 5 };
  expect(await problems({ ...options, exclude: exclude.slice(1) })).toEqual(
    Array(5).fill(expect.stringMatching(/^(2 12|12 2)$/)),
  );
  await expect(problems({ ...options, exclude })).rejects.toMatchObject({ code: "no_problem" });
});
