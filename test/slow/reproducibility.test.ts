import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { describe, expect, it } from "vitest";
import { range } from "../reference/random.js";
import { MAIN } from "../support/cli.js";
import { collect, useFiles, usePool } from "../support/pool.js";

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
