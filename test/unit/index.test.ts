/** The synchronous functions at their edges: limits, refusals and the forms of a batch. */
import { describe, expect, it } from "vitest";
import { check, checkBatch, createPool, FinestepError, moves, solve, tree } from "../../dist/index.js";
import { coloring, printGraph } from "../reference/coloring.js";
import { game24 } from "../reference/game24.js";
import { range } from "../reference/random.js";
import { isSolution } from "../reference/search.js";

const HAND = { kind: "game24", problem: "3 3 8 8" } as const;

function refusal(action: () => unknown) {
  try {
    action();
  } catch (error) {
    if (error instanceof FinestepError) return { code: error.code, message: error.message };
    throw error;
  }
}

describe("limits", () => {
  it("colours 1,024 vertices, and sees an odd cycle through all but one", () => {
    const cycle = (length: number) =>
      printGraph({ n: 1024, k: 2, edges: range(length).map((v) => [v, (v + 1) % length]) });
    const { witness } = check({ kind: "coloring", problem: cycle(1024) }, { witness: true });
    const puzzle = coloring.load(cycle(1024));
    expect(isSolution(puzzle, puzzle.start, witness ?? "")).toBe(true);
    expect(check({ kind: "coloring", problem: cycle(1023) })).toEqual({
      solvable: false,
      reason: "dead_end",
    });
  });

  it("uses all 64 colours", () => {
    const clique = (n: number) => ({
      kind: "coloring",
      problem: printGraph({ n, k: 64, edges: range(n).flatMap((b) => range(b).map((a) => [a, b])) }),
    });
    expect(tree(clique(64))).toEqual({ nodes: 65, solvable_nodes: 65, solutions: 1, complete: true });
    expect([check(clique(64)).solvable, check(clique(65)).solvable]).toEqual([true, false]);
  });

  it.each(["1 2 3 4 5 6 7 8 = 100", "3 7 25 50 = 1260", "2147483647 4294967294 = 9223372028264841218"])(
    "solves %s exactly",
    (problem) => {
      const puzzle = game24.load(problem);
      expect(isSolution(puzzle, puzzle.start, solve({ kind: "game24", problem }).solution ?? "")).toBe(true);
    },
  );

  it.each([
    ["problem", { kind: "game24", problem: "2147483647 4294967295" }],
    ["problem", { kind: "game24", problem: "1 1 1 1 1 1 1 1 1" }],
    ["problem", { kind: "game24", problem: "24" }],
    ["problem", { kind: "game24", problem: "1.5 2 3 4" }],
    ["state", { ...HAND, state: "(3 ^ 3), 8, 8" }],
    ["state", { ...HAND, state: "(3 + 3, 8, 8" }],
    ["problem", { kind: "coloring", problem: "n=1025 k=2" }],
    ["problem", { kind: "coloring", problem: "n=3 k=65" }],
    ["problem", { kind: "coloring", problem: "n=3 k=2 0-3" }],
    ["state", { kind: "coloring", problem: "n=3 k=2 0-1", state: "1 2" }],
    ["problem", { kind: "sudoku", problem: ".".repeat(80) }],
    ["problem", { kind: "sudoku", problem: "5".padEnd(16, ".") }],
    ["state", { kind: "sudoku", problem: ".".repeat(81), state: ".".repeat(16) }],
    ["kind", { kind: "chess", problem: "e4" }],
  ])("names the %s field when it refuses %j", (field, row) => {
    for (const operation of [check, solve, tree, moves]) {
      expect(refusal(() => operation(row))).toEqual({
        code: "bad_row",
        message: expect.stringMatching(`^${field}: `),
      });
    }
  });

  it.each([
    () => check(HAND, { budget: -1 }),
    () => check(HAND, { budget: Number.NaN }),
    () => solve(HAND, { maxSolutions: 0 }),
    () => tree(HAND, { budget: 1.5 }),
    () => createPool({ threads: 0 }),
  ])("refuses bad option %#", (action) => {
    expect(refusal(action)?.code).toBe("bad_option");
  });
});

describe("checkBatch", () => {
  it.each([Int8Array, Int32Array, Float64Array])("reads hands from a typed array, form %#", (Values) => {
    const hands = [
      [3, 1, 3, 1, 8, 1, 8, 1],
      [1, 1, 1, 1, 1, 1, 1, 1],
      [8, 1, 1, 3, 0, 0, 0, 0],
      [-8, 1, 2, -6, 0, 0, 0, 0],
      [48, 2, 0, 0, 0, 0, 0, 0],
    ];
    expect([...checkBatch({ kind: "game24", states: Values.from(hands.flat()) })]).toEqual([1, 0, 1, 1, 1]);
  });

  it("takes the size and target of hands", () => {
    const states = Int32Array.of(2, 1, 5, 1, 4, 1, 6, 1, 3, 1, 8, 1);
    expect([...checkBatch({ kind: "game24", states, numbers: 2, target: 10 })]).toEqual([1, 1, 0]);
  });

  it("reads only the part of a buffer that a view covers", () => {
    const states = Uint8Array.of(9, 9, 9, 1, 1, 0, 1, 0, 2, 1, 0, 1, 9).subarray(3, 12);
    expect([...checkBatch({ kind: "coloring", problem: "n=3 k=2 0-1 1-2", states })]).toEqual([-1, 0, 1]);
  });

  it("gives no labels for no states", () => {
    expect(checkBatch({ kind: "sudoku", states: new Uint8Array() })).toEqual(new Int8Array());
  });

  it("refuses a ragged batch, and a graph's states without the graph", () => {
    const code = expect.stringMatching(/^bad_/);
    expect(refusal(() => checkBatch({ kind: "sudoku", states: new Uint8Array(82) }))).toMatchObject({ code });
    expect(refusal(() => checkBatch({ kind: "coloring", states: new Uint8Array(4) }))).toMatchObject({
      code,
    });
  });
});
