import { execFile } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { describe, expect, it } from "vitest";
import { createPool, FinestepError, type Progress } from "../../../dist/index.js";
import { coloring } from "../../reference/coloring.js";
import { range } from "../../reference/random.js";
import { walk } from "../../reference/search.js";
import { collect, usePool } from "../../support/pool.js";

const SOLVABLE = { kind: "game24", problem: "3 3 8 8" };
const DEAD = { kind: "game24", problem: "1 1 1 1" };
/** Its tree has more nodes than any machine will walk. */
const ENDLESS = { kind: "sudoku", problem: ".".repeat(81) };

const pool = usePool();

/** The tree of `n` lone vertices and two colours: the first takes colour 1, and each other takes both. */
function binaryTree(n: number) {
  return {
    row: { kind: "coloring", problem: `n=${n} k=2` },
    size: { nodes: 2 ** n, solvable_nodes: 2 ** n, solutions: 2 ** (n - 1), complete: true },
  };
}

describe("a bigint", () => {
  it("keeps its digits as an id, and comes back in a kept column", async () => {
    const kept = { key: 2n ** 64n - 1n, more: [{ low: -(2n ** 63n) }, 0.5, 7, "12345678901234567890"] };
    const rows = [{ ...SOLVABLE, id: 2n ** 63n + 1n, ...kept }];
    expect(await collect(pool.check(rows, { keep: ["key", "more"] }))).toEqual([
      { line: 1, id: "9223372036854775809", solvable: true, reason: null, ...kept },
    ]);
  });

  it("is not given to a caller who gave none", async () => {
    const answers = await collect(pool.check([{ ...SOLVABLE, size: 2 ** 60 }], { keep: ["size"] }));
    expect(answers).toMatchObject([{ size: 2 ** 60 }]);
  });

  it("is a seed of the same digits", async () => {
    const made = (seed: bigint | string) => collect(pool.generate({ kind: "game24", count: 2, seed }));
    expect(await made(2n ** 63n + 1n)).toEqual(await made("9223372036854775809"));
  });
});

async function expectAborted(run: Promise<unknown>): Promise<void> {
  await expect(run).rejects.toBeInstanceOf(FinestepError);
  await expect(run).rejects.toMatchObject({ code: "aborted" });
}

async function expectUsable(): Promise<void> {
  expect(await collect(pool.check([SOLVABLE, DEAD]))).toMatchObject([
    { solvable: true },
    { solvable: false },
  ]);
}

describe("order", () => {
  it("answers in input order, though the first rows take longest", async () => {
    const slow = { kind: "game24", problem: "1 2 3 4 5 6 = 99991" };
    const isSolvable = (index: number) => index >= 3 && index % 7 < 3;
    async function* rows() {
      for (const index of range(40_000)) {
        yield { id: `row ${index}`, ...(index < 3 ? slow : isSolvable(index) ? SOLVABLE : DEAD) };
      }
    }
    const answers = await collect(pool.check(rows()));
    const misplaced = answers.filter(
      ({ line, id, solvable }, index) =>
        line !== index + 1 || id !== `row ${index}` || solvable !== isSolvable(index),
    );
    expect([answers.length, misplaced.slice(0, 3)]).toEqual([40_000, []]);
  });

  it("puts an error in a bad row's place and answers the others", async () => {
    const rows = [
      SOLVABLE,
      { id: "short", kind: "sudoku", problem: "123" },
      { kind: "chess", problem: "e4" },
      DEAD,
    ];
    expect(await collect(pool.check(rows))).toEqual([
      { line: 1, solvable: true, reason: null },
      { line: 2, id: "short", error: expect.stringMatching(/^problem: /) },
      { line: 3, error: expect.stringMatching(/^kind: /) },
      { line: 4, solvable: false, reason: "dead_end" },
    ]);
  });

  it("keeps jobs that run at once apart", async () => {
    const jobs = [SOLVABLE, DEAD].map((row) => collect(pool.check(Array(20_000).fill(row))));
    const labels = (await Promise.all(jobs)).map((answers) => [
      ...new Set(answers.map((row) => row.solvable)),
    ]);
    expect(labels).toEqual([[true], [false]]);
  });

  it("keeps the order of a batch that spans many tasks", async () => {
    const solved = [..."1234341221434321"].map(Number);
    const isBroken = (index: number) => index % 11 === 3;
    const states = new Uint8Array(16 * 200_000);
    for (const index of range(200_000)) states.set(solved.with(0, isBroken(index) ? 2 : 0), 16 * index);
    const codes = await pool.checkBatch({ kind: "sudoku", size: 4, states });
    expect(codes).toHaveLength(200_000);
    expect(codes.findIndex((code, index) => code !== (isBroken(index) ? -1 : 1))).toBe(-1);
  });

  it("passes on an error that the rows throw", async () => {
    function* rows() {
      yield SOLVABLE;
      throw new Error("the source failed");
    }
    await expect(collect(pool.check(rows()))).rejects.toThrow("the source failed");
  });
});

describe("back-pressure", () => {
  it("stops reading an endless input while nobody takes the answers, and closes it afterwards", async () => {
    const source = { read: 0, closed: false };
    function* rows() {
      try {
        // The end is far past any window, and only keeps a fault from filling the memory.
        for (; source.read < 2_000_000; source.read++) yield SOLVABLE;
      } finally {
        source.closed = true;
      }
    }
    for await (const _ of pool.check(rows())) {
      for (let before = -1; before !== source.read; await sleep(100)) before = source.read;
      break;
    }
    expect(source.read).toBeLessThan(200_000);
    await expect.poll(() => source.closed).toBe(true);
  });

  it("gives the first rows of an output that would never end", async () => {
    for (const rows of [pool.label({ kind: "sudoku", count: 1e12 }), pool.tree([ENDLESS], { nodes: true })]) {
      const iterator = rows[Symbol.asyncIterator]();
      expect((await iterator.next()).value).toMatchObject({ kind: "sudoku", solvable: expect.any(Boolean) });
      await iterator.return?.(undefined);
    }
    await expectUsable();
  });
});

describe("progress", () => {
  it("rises to the number of rows and errors", async () => {
    const reports: Progress[] = [];
    const rows = range(30_000).map((index) => (index % 1000 ? SOLVABLE : { kind: "game24", problem: "x" }));
    await collect(pool.check(rows, { onProgress: (progress) => reports.push({ ...progress }) }));
    const done = reports.map((report) => report.rows);
    expect(new Set(done).size).toBeGreaterThan(1);
    expect(done).toEqual(done.toSorted((a, b) => a - b));
    expect(reports.at(-1)).toMatchObject({ rows: 30_000, errors: 30 });
  });

  it("counts the nodes of a tree", async () => {
    const { row, size } = binaryTree(24);
    let last: Progress | undefined;
    await collect(pool.tree([row], { onProgress: (progress) => (last = progress) }));
    expect(last).toEqual({ rows: 1, errors: 0, nodes: size.nodes });
  });
});

describe("cancellation", () => {
  it("refuses a signal that has already fired", async () => {
    const signal = AbortSignal.abort();
    await expectAborted(collect(pool.check([SOLVABLE], { signal })));
    await expectAborted(collect(pool.generate({ kind: "sudoku", count: 1, signal })));
  });

  it("stops inside one endless tree, which reports progress, and leaves the pool usable", async () => {
    const stop = new AbortController();
    const onProgress = ({ nodes }: Progress) => nodes > 0 && stop.abort();
    await expectAborted(collect(pool.tree([ENDLESS], { signal: stop.signal, onProgress })));
    await expectUsable();
  });

  it("stops inside one endless search", async () => {
    const options = { maxSolutions: 1e15, budget: 1e15, signal: AbortSignal.timeout(100) };
    await expectAborted(collect(pool.solve([ENDLESS, ENDLESS], options)));
    await expectUsable();
  });

  it("stops while the input is silent", async () => {
    async function* rows() {
      yield SOLVABLE;
      await new Promise(() => {});
    }
    await expectAborted(collect(pool.check(rows(), { signal: AbortSignal.timeout(50) })));
  });

  it("ends running and later jobs when the pool is closed", async () => {
    const closing = createPool({ threads: 1 });
    const running = expectAborted(collect(closing.tree([ENDLESS])));
    await sleep(100);
    await closing.close();
    await running;
    await expectAborted(collect(closing.check([SOLVABLE])));
  });
});

describe("one large tree", () => {
  it.each([1, 5])("has the same counts and budget on %i threads", async (threads) => {
    const { row, size } = binaryTree(24);
    const own = createPool({ threads });
    const [whole, exact, short] = await Promise.all(
      [undefined, size.nodes, size.nodes - 1].map((budget) => collect(own.tree([row, DEAD], { budget }))),
    ).finally(() => own.close());
    expect(whole).toMatchObject([size, { solutions: 0, complete: true }]);
    expect(exact).toEqual(whole);
    expect(short[0]).toMatchObject({ nodes: null, complete: false });
  });

  it("streams its nodes in the order of a plain walk", async () => {
    // The path 0-14-15-1 can be coloured only when its ends differ, so both labels occur.
    const problem = "n=16 k=2 0-14 1-15 14-15";
    const puzzle = coloring.load(problem);
    const expected = (walk(puzzle, puzzle.start) ?? []).map(({ state, node, parent, depth, solvable }) =>
      String([puzzle.print(state), node, parent, depth, solvable]),
    );
    const streamed = (await collect(pool.tree([{ kind: "coloring", problem }], { nodes: true }))).map(
      ({ state, node, parent_node, depth, solvable }) => String([state, node, parent_node, depth, solvable]),
    );
    expect(streamed).toHaveLength(expected.length);
    expect(streamed.find((node, index) => node !== expected[index])).toBeUndefined();
  });
});

it("lets the process end when a pool is idle and never closed", async () => {
  const script = `
    import(${JSON.stringify(new URL("../../../dist/index.js", import.meta.url))}).then(async ({ createPool }) => {
      createPool({ threads: 1 });
      for await (const row of createPool({ threads: 2 }).check(["3 3 8 8"])) console.log(row.solvable);
    });`;
  const { stdout } = await promisify(execFile)(process.execPath, ["-e", script], {
    timeout: 60_000,
    env: { ...process.env, FORCE_COLOR: "0" },
  });
  expect(stdout).toBe("true\n");
});
