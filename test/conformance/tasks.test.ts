/** The rows that `--task` makes. */
import { describe, expect, it } from "vitest";
import { type LabelRow, verify } from "../../dist/index.js";
import { KINDS } from "../reference/index.js";
import { solvable } from "../reference/search.js";
import type { Puzzle } from "../reference/types.js";
import { examplesOf, TASKS } from "../support/formatted.js";
import { collect, groupBy, pairsOf, QUIET, usePool } from "../support/pool.js";

const pool = usePool();

function isChild(puzzle: Puzzle, parent: string, child: string): boolean {
  const [from, to] = [puzzle.parse(parent), puzzle.parse(child)];
  return puzzle.continues(from, to) && puzzle.depth(to) === puzzle.depth(from) + 1;
}

function expectEvenMix(rows: LabelRow[]): void {
  for (const pair of pairsOf(rows)) expect(pair[0].task).toBe(pair[1].task);
  const tasks = groupBy(rows, (row) => row.task);
  expect([...tasks.keys()].sort()).toEqual(TASKS.toSorted());
  for (const group of tasks.values()) {
    expect(group).toHaveLength(rows.length / TASKS.length);
    expect(group.filter((row) => row.solvable)).toHaveLength(group.length / 2);
  }
}

describe.each(KINDS)("$kind", ({ kind, load, sizes }) => {
  const base = { kind, ...sizes[0], ...QUIET, seed: "tasks" };

  it("generates answers that earn their reward", async () => {
    for (const size of sizes) {
      for (const row of await collect(pool.generate({ ...base, ...size, count: 30 })))
        expect(verify({ ...row, completion: `Solution: ${row.answer}` }).reward, row.answer).toBe(1);
    }
  });

  it.each(["check", "transition"] as const)("gives each %s row a true dead child", async (task) => {
    for (const size of sizes) {
      const rows = await collect(pool.label({ ...base, ...size, task, count: 80 }));
      expect(rows.filter((row) => row.solvable)).toHaveLength(40);
      for (const row of rows) {
        const puzzle = load(row.problem);
        const child = puzzle.parse(row.dead_child as string);
        expect(row.task).toBe(task);
        expect(solvable(puzzle, puzzle.parse(row.state))).toBe(row.solvable);
        expect(isChild(puzzle, row.state, row.dead_child as string), JSON.stringify(row)).toBe(true);
        expect([puzzle.breaksRule(child), solvable(puzzle, child)]).toEqual([false, false]);
      }
    }
  });

  it("gives a transition its true ancestors", async () => {
    const rows = await collect(pool.label({ ...base, task: "transition", count: 200 }));
    for (const row of rows) {
      const puzzle = load(row.problem);
      const parent = row.parent as string;
      expect(isChild(puzzle, parent, row.state)).toBe(true);
      expect(row.parent_solvable).toBe(solvable(puzzle, puzzle.parse(parent)));
      if (row.depth === 1) expect(row.grandparent).toBeNull();
      else expect(isChild(puzzle, row.grandparent as string, parent)).toBe(true);
    }
    expect(new Set(rows.map((row) => row.parent_solvable)).size).toBe(2);
  });

  it("gives a trace the path from the start, through its parent", async () => {
    for (const task of ["trace", "transition,trace"]) {
      const rows = await collect(pool.label({ ...base, task, count: 60 }));
      const traces = rows.filter((one) => one.task === "trace");
      expect(traces).not.toHaveLength(0);
      for (const row of traces) {
        const puzzle = load(row.problem);
        const states = [...(row.path as string[]), row.state];
        expect(states[0]).toBe(puzzle.print(puzzle.start));
        expect(states.slice(1).every((state, index) => isChild(puzzle, states[index], state))).toBe(true);
        if (row.parent) expect(states.at(-2)).toBe(row.parent);
      }
    }
  });

  it("mixes tasks evenly and by whole pairs, in label and in convert", async () => {
    const options = { ...base, count: 320 };
    expectEvenMix(await collect(pool.label({ ...options, task: TASKS })));
    const rows = await collect(pool.label({ ...options, task: "transition" }));
    expectEvenMix(
      (await collect(pool.convert(rows, { task: TASKS, format: "rows" }))) as unknown as LabelRow[],
    );
  });
});

describe("convert with several tasks", () => {
  it("does not follow labels that alternate", async () => {
    const states = ["(1 * 2), 3, 4", "((1 - 2) - 3), 4"];
    const rows = Array.from({ length: 400 }, (_, index) => ({
      problem: "1 2 3 4",
      state: states[index % 2],
    }));
    const examples = await examplesOf(pool.convert(rows, { task: "check,solve" }));
    const checks = examples.filter(({ truth }) => truth.task === "check");
    expect(checks).toHaveLength(200);
    expect(Math.abs(checks.filter(({ truth }) => truth.state === states[0]).length - 100)).toBeLessThan(20);
  });
});

describe("a trace of a hand whose terms have equal values", () => {
  it("still gets its path", async () => {
    const row = { problem: "2 2 4 5 8", state: "((4 + 8) * 5), (2 + 2)" };
    const [{ path }] = await collect(pool.convert([row], { task: "trace", format: "rows" }));
    expect(path).toHaveLength(3);
  });
});
