/** The credit of each claim of short replies, and what lazy replies earn. */
import { describe, expect, it } from "vitest";
import { annotate, moves } from "../../../dist/index.js";
import { creditsOf, totalCredit } from "../../support/annotated.js";
import { CAFE } from "../../support/grids.js";

const HAND = { kind: "game24", problem: "4 5 6 10" };
/** It has four blanks, and its one solution is 1234 3412 2143 4321. */
const SUDOKU = { kind: "sudoku", problem: "...434122.434321" };
const SOLUTION = "1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1";
const SQUARE = { kind: "coloring", problem: "n=4 k=2 0-1 1-2 2-3 0-3" };
const GRID = { kind: "grid", problem: CAFE };

it("is given only on request", () => {
  expect(annotate({ ...HAND, completion: "4 * 5 = 20" }).claims[0]).not.toHaveProperty("credit");
});

it.each([
  [
    "each step",
    HAND,
    "4 * 5 = 20\n10 - 6 = 4\n20 + 4 = 24\nAnswer: 4 * 5 + (10 - 6)",
    [1 / 3, 1 / 3, 1 / 3, 0],
  ],
  ["an answer alone", HAND, "Answer: 4 * 5 + (10 - 6)", [1]],
  ["a step on the second try", HAND, "4 * 10 = 40\n4 * 5 = 20\n10 - 6 = 4", [0, 1 / 6, 1 / 3]],
  ["an answer on the second try", HAND, "4 + 5 + 6 + 10 = 25\n4 * 5 + 10 - 6 = 24", [0, 1 / 2]],
  ["another way to the same depth", HAND, "4 * 5 = 20\n5 * 6 = 30", [1 / 3, 0]],
  ["a good step with false arithmetic", HAND, "4 * 5 = 21\n10 - 6 = 4", [-1 / 2, 1 / 6]],
  ["false arithmetic as a trial", HAND, "Try 4 * 5 = 21.", [-1 / 2]],
  ["arithmetic on other numbers", HAND, "7 * 7 = 49\n7 * 7 = 48\n7×7=48\n7 * 8 = 55", [0, -1 / 2, 0, -1 / 6]],
  [
    "a repeat that could be a second step",
    { ...HAND, problem: "2 2 3 3 = 36" },
    "2 * 3 = 6\n2 * 3 = 6",
    [1 / 3, 0],
  ],
  [
    "a claim that was cut in two",
    { ...HAND, finish_reason: "length" },
    "6 + 10 = 17\n4 * 5 = 2",
    [-1 / 2, 0],
  ],
  ["a whole claim in a cut reply", { ...HAND, finish_reason: "length" }, "4 * 5 = 2\n", [-1 / 2]],
  ["steps and then the rest at once", SUDOKU, `r1c1 = 1\nr1c1 = 1\n\n${SOLUTION}`, [1 / 4, 0, 3 / 4]],
  ["an exclusion", SUDOKU, "r1c1 cannot be 2.\nr1c1 cannot be 1.", [0, -1 / 2]],
  ["a hedged step", SUDOKU, "Try r1c1 = 1.", [1 / 8]],
  ["a failed trial", SUDOKU, "Try r1c1 = 3.\nr1c1 = 1", [0, 1 / 8]],
  ["a right step while an error stands", SUDOKU, "r1c1 = 3\nr3c2 = 1", [-1 / 2, 0]],
  ["an error that a grid repeats", SUDOKU, `r1c1 = 3\n\n3${SOLUTION.slice(1)}`, [-1 / 2, 0]],
  ["a hedged error that the answer keeps", SUDOKU, `Try r1c1 = 3.\n\n3${SOLUTION.slice(1)}`, [0, -1 / 2]],
  ["a legal step into a dead end", SQUARE, "v0 = 1\nv2 = 2", [1 / 4, 0]],
  ["a clash, from either side", SQUARE, "v0 = 1\nv1 = 1\nv0 = 1", [1 / 4, -1 / 2, 0]],
  ["a step from the row's state", { ...SQUARE, task: "trace", state: "1 2 0 0" }, "v2 = 1", [1 / 2]],
  [
    "a step after leaving a dead end",
    { ...SQUARE, task: "trace", state: "1 0 2 0", path: ["0 0 0 0", "1 0 0 0"] },
    "undo\nv2 = 1",
    [1 / 3],
  ],
])("is right for %s", (_, row, completion, credits) => {
  expect(creditsOf({ ...row, completion })).toEqual(credits.map((credit) => expect.closeTo(credit, 9)));
});

it("pays a grid's link before it has a row, and none that is copied or follows from others", () => {
  expect(
    creditsOf({
      ...GRID,
      completion: "Dev drank milk.\nDev had the milk.\nDev paid $4.50.\nThe guest who paid $4.50 drank milk.",
    }),
  ).toEqual([0, 1 / 6, 1 / 6, 0].map((credit) => expect.closeTo(credit, 9)));
});

describe("a lazy reply", () => {
  it("earns under a twentieth by trying every pair of a hand", () => {
    const hand = { ...HAND, problem: "3 3 8 8" };
    const pairs = moves(hand).map(({ move }) => move);
    const credits = creditsOf({ ...hand, completion: pairs.join("\nundo\n") });
    expect(credits.filter((credit) => credit > 0)).toHaveLength(1);
    expect(Math.max(...credits)).toBeLessThan(0.05);
  });

  it("earns less than one right step by trying every digit in every cell", () => {
    const trials = ["r1c1", "r1c2", "r1c3", "r3c2"].flatMap((cell) =>
      [1, 2, 3, 4].map((digit) => `${cell} = ${digit}`),
    );
    for (const worded of [
      trials.map((trial) => `Try ${trial}.`),
      trials.map((trial) => `If ${trial}, we are stuck.`),
    ])
      expect(totalCredit({ ...SUDOKU, completion: worded.join("\n") })).toBeLessThan(1 / 4);
  });

  it("cannot thin out an error's penalty with more errors", () => {
    const errors = Array.from({ length: 2000 }, (_, index) => `${100 + index} + 1 = 0`);
    const credits = creditsOf({ ...HAND, completion: errors.join("\n") });
    expect(credits[0]).toBe(-1 / 2);
    expect(credits.filter((credit) => credit < 0)).toHaveLength(errors.length);
    expect(credits.reduce((sum, credit) => sum + credit)).toBeGreaterThanOrEqual(-1);
  });
});
