/** One move a turn. test/conformance/verify.test.ts holds what is true of every kind. */
import { describe, expect, it } from "vitest";
import { prompt, step } from "../../../dist/index.js";

const HAND = { kind: "game24", problem: "3 3 8 8" } as const;
const BOARD = { kind: "sudoku", problem: "..343412..434321" } as const;
const GRAPH = { kind: "coloring", problem: "n=4 k=3 0-1 0-2 1-2 2-3", state: "1 2 0 0" } as const;

describe("step", () => {
  it("plays a game to its end, with a way back from a dead end", () => {
    const dead = step({ ...HAND, id: "a" }, "3 + 3 = 6");
    expect(dead).toMatchObject({ legal: true, solvable: false, row: { id: "a", path: ["3, 3, 8, 8"] } });
    let last = step(dead.row, "undo");
    expect(last).toMatchObject({ justified: true, solvable: true, row: { state: "3, 3, 8, 8", path: [] } });
    for (const move of ["8 / 3 = 8/3", "3 - 8/3 = 1/3", "8 / (1/3) = 24"]) last = step(last.row, move);
    expect(last).toMatchObject({ solved: true, row: { state: "(8 / (3 - (8 / 3)))" } });
    expect(step(last.row, "undo")).toMatchObject({ legal: true, justified: false, solved: false });
  });

  it.each([
    "<think>3 + 3 = 6</think>8 / 3 = 8/3",
    "3 + 3 = 6\nNo, that fails.\n**Move:** 8 / 3 = 8/3",
    "3 + 3 = 6\n<answer>8 / 3 = 8/3</answer>",
    "A fraction is needed.\n\\[ \\boxed{8 \\div 3 = \\frac{8}{3}} \\]",
    "8/3=16/6 (left: 8, 3, 8/3)",
  ])("finds the move in %j", (turn) => {
    expect(step(HAND, turn).row.state).toBe("(8 / 3), 3, 8");
  });

  it.each([
    [HAND, "", "no_answer"],
    [HAND, "pass", "unparsable"],
    [HAND, "<think>8 / 3 = 8/3", "truncated"],
    [HAND, "undo", "invalid_move"],
    [HAND, "8 / 3 = 2.67", "wrong_value"],
    [HAND, "8 * 4 = 32", "wrong_numbers"],
    [HAND, "8 * 3 = 24 (left: 24)", "wrong_numbers"],
    [HAND, "3 + 3 = 6\n8 + 8 = 16", "multiple_moves"],
    [HAND, "3 + 3 = 6, then 8 + 8 = 16", "multiple_moves"],
    [HAND, "undo, then 8 + 8 = 16", "multiple_moves"],
    [{ ...HAND, state: "(3 - 3), 8, 8" }, "8 / 0 = 0", "rule_broken"],
    [BOARD, "r1c3 = 1", "changed_given"],
    [BOARD, "r1c1 = 3", "rule_broken"],
    [BOARD, "r5c1 = 1", "invalid_move"],
    [BOARD, "r1c1 = 1 or 2", "unparsable"],
    [GRAPH, "v2 = 1", "rule_broken"],
    [GRAPH, "v0 = 3", "invalid_move"],
    [GRAPH, "v3 = 4", "invalid_move"],
  ])("refuses a move and stays put: %j, %j", (row, move, reason) => {
    const result = step(row, move);
    expect(result).toMatchObject({ legal: false, reason, solvable: null, solved: false });
    expect(result.row.path).toEqual([]);
  });

  it("shows in the next prompt the moves that were undone from its state, and only those", () => {
    const undone = (...turns: string[]) => {
      const row = turns.reduce<object>((last, turn) => step(last, turn).row, HAND);
      return /undone: (.*)\.$/m.exec(prompt(row, { turn: true }).replace(/.*can be undone.*/, ""))?.[1];
    };
    const [sum, product] = ["3 + 3 = 6 (left: 6 8 8)", "3 * 8 = 24 (left: 3 8 24)"];
    const deeper = "6 + 8 = 14 (left: 8 14)";
    expect(undone(sum)).toBeUndefined();
    expect(undone(sum, "undo", product, "undo", sum, "undo", "undo")).toBe(`${sum}; ${product}`);
    expect(undone(sum, "undo", product)).toBeUndefined();
    expect(undone(sum, deeper, "undo", "undo")).toBe(sum);
    expect(undone(sum, deeper, "undo", "undo", sum)).toBe(deeper);
    expect(() => step({ ...HAND, undone: ["3 + 3 = 6"] }, "undo")).toThrow(/^undone: expected/);
  });

  it("leaves solvable null when the budget runs out", () => {
    const hand = { kind: "game24", problem: "1 1 1 1 1 1 1 = 1000" } as const;
    expect(step(hand, "1 + 1 = 2", { budget: 1 })).toMatchObject({ legal: true, solvable: null });
  });
});
