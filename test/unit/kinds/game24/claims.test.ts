import { describe, expect, it } from "vitest";
import { annotate } from "../../../../dist/index.js";

function annotated(completion: string, problem = "1 3 4 8") {
  return annotate({ kind: "game24", problem, completion });
}

/** Each claim's words, with `!` before one that is not valid, and `?` before one that is assumed. */
function claimsIn(text: string): string[] {
  return annotated(text).claims.map(
    ({ start, end, valid, assumed }) =>
      `${assumed ? "?" : ""}${valid ? "" : "!"}${[...text].slice(start, end).join("")}`,
  );
}

const READ: [string, ...string[]][] = [
  ["3 * 8 = 25", "!3 * 8 = 25"],
  ["8 - 3 + 4\n= 9 + 4\n= 13", "!8 - 3 + 4\n= 9 + 4", "9 + 4\n= 13"],
  ["4 + 4\n= 8 + 4\n= 12", "4 + 4\n= 8", "8 + 4\n= 12"],
  ["One expression is: 8 * 3 + 4 - 4 (4 is used twice).", "?!8 * 3 + 4 - 4"],
  ["8x3=24, 8 ÷ 4 = 2, 3(8) = 24 and −3 + 8 = 6.", "8x3=24", "8 ÷ 4 = 2", "3(8) = 24", "!−3 + 8 = 6"],
  ["4 * (8 - 3 + 1) = 4 * 6 = 25", "4 * (8 - 3 + 1) = 4 * 6", "!4 * 6 = 25"],
  ["(8 + 4) * 3\n= 13 * 3\n= 39", "!(8 + 4) * 3\n= 13 * 3", "13 * 3\n= 39"],
  [
    String.raw`\begin{aligned} 8 + 4 &= 3 \times 4 \\ &= 13 \end{aligned}`,
    String.raw`8 + 4 &= 3 \times 4`,
    String.raw`!3 \times 4 \\ &= 13`,
  ],
  [String.raw`$\frac{8}{1 - \frac{3}{4}} = 32$`, String.raw`\frac{8}{1 - \frac{3}{4}} = 32`],
  ["8 + 4 = 12 * 2 = 24", "8 + 4 = 12", "12 * 2 = 24"],
  ["8 - 4 = 4 → 4 * 3 = 13", "8 - 4 = 4", "!4 * 3 = 13"],
  ["8*3 is 25, so no. 8 divided by 4 gives 2.", "!8*3 is 25", "8 divided by 4 gives 2"],
  ["8 * 4 ≠ 24, and 8 * 3 != 24.", "8 * 4 ≠ 24", "!8 * 3 != 24"],
  [
    "8/3 = 2.67; 8/3 = 2.66...; 8/3 = 2.68; 8/3 = 2;",
    "8/3 = 2.67",
    "8/3 = 2.66...",
    "!8/3 = 2.68",
    "!8/3 = 2",
  ],
  [String.raw`8/3 \approx 3, and 2.67 * 9 = 24`, String.raw`8/3 \approx 3`, "2.67 * 9 = 24"],
  ["3 / 4 = 0.75, and 0.75 * 100 = 75.4", "3 / 4 = 0.75", "!0.75 * 100 = 75.4"],
  ["2^5 × 3 = 96; 4! + 1 = 26; 8 * 3 = 24!", "2^5 × 3 = 96", "!4! + 1 = 26", "8 * 3 = 24"],
  ["39 * 30 = 1,170 and 1,170 + 1 = 1,172", "39 * 30 = 1,170", "!1,170 + 1 = 1,172"],
  [
    "1. 3 + 4 = 7\n2) 3 + 4 = 8\n- 8 - 3 = 5\n* 8 * 3 = 24",
    "3 + 4 = 7",
    "!3 + 4 = 8",
    "8 - 3 = 5",
    "8 * 3 = 24",
  ],
  ["4 - 1 = 4 (hmm), (8 * 3 = 25) - too high", "!4 - 1 = 4", "!8 * 3 = 25"],
  ["6 / 1/4 = 24 (left: 24)\n1 - 4 = -3 (left: -3 -8)", "6 / 1/4 = 24", "1 - 4 = -3"],
  ["Try: 3 * 8 = 24", "?3 * 8 = 24"],
  ["Try: 3 * 8 = 25", "!3 * 8 = 25"],
  ["Try:\n8 * 3 + 4 - 1 = 24\nCheck: 8 * 3 = 24", "?!8 * 3 + 4 - 1 = 24", "8 * 3 = 24"],
  ["Try: 8 * 3 + 1 = 24\nCheck: 24 + 1 = 24 ✅", "!8 * 3 + 1 = 24", "!24 + 1 = 24"],
  ["If we do 8 * 3 = 21, we are close.", "!8 * 3 = 21"],
  ["8 - 4 - 1 = 8 - 4 = 4, and 4 - 1 = 3", "8 - 4 = 4", "4 - 1 = 3"],
  ["Try 8 * 3 + 4 - 1 = 24. This works!", "!8 * 3 + 4 - 1 = 24"],
  ["Is 8 * 3 + 1 = 24? We need 8 * 3 = 24.", "?!8 * 3 + 1 = 24", "8 * 3 = 24"],
  ["Maybe (8 + 4) * (3 - 1)?", "?(8 + 4) * (3 - 1)"],
  ["The answer is 8 * 3 * 2 * 1.", "!8 * 3 * 2 * 1"],
  ["<answer>8 * 3 * 2 * 1</answer>", "!8 * 3 * 2 * 1"],
  ["The answer is 8 * 3 * 2 * 1, which is not valid.", "?!8 * 3 * 2 * 1"],
  ["Next state: [(8 + 4), 3, 1]", "[(8 + 4), 3, 1]"],
];

const UNREAD = [
  "x + 3 + 1 = 5, 2x + 3 = 5, 5 + 6 = 2 * y",
  "2⁵ × 3 = 96; 3² - 4 = 5; 2^100 + 1 = 3",
  String.raw`√9 + 1 = 4; \sqrt{9} + 1 = 4; sqrt(4*4)+1 = 5; 5 mod 3 + 1 = 3; 24 : 6 * 2 = 8`,
  String.raw`7 / 2 = 3 1/2; 3 1/2 * 2 = 7; 7 / 2 = 3\frac{1}{2}; 7/2 = 3½; 8/3 = 2.\overline{6}`,
  "7 / 2 = 3 remainder 1, or 7 / 2 = 3 R1",
  "8 * 3 is 3 more than 21. The difference between 24 and 8 + 3 is 13.",
  "Then plus 4 + 2 is 30, and half of 8 + 4 = 8.",
  "We want 7 + 7 = 24. If 4 * 5 = 24, we are done. I said 8 * 3 = 25.",
  "Step 1 - 3 + 4 = 7\n- 8 + 3 = -5\n-8 + 3 = 11",
  "3+4=7,100+2=102",
  "81 * 79 ≈ 6000, 5 / 0 = 0, 8/2(1+3) = 1",
  "Numbers 1-8, and 3/4 of 5 + 6. Current state: [1, 3, 4, 8]",
];

describe("the claims of a hand", () => {
  it.each(READ)("reads %j", (text, ...claims) => {
    expect(claimsIn(text)).toEqual(claims);
  });

  it.each(UNREAD)("finds none in %j", (text) => {
    expect(claimsIn(text)).toEqual([]);
  });

  it("does not fault a value that the limit on tokens cut off", () => {
    const start = "Let me think. ".repeat(20);
    expect(claimsIn(`${start}52 + 48 = 10`)).toEqual([]);
    expect(claimsIn(`${start}52 + 48 = 10.`)).toEqual(["!52 + 48 = 10"]);
  });

  it("follows a solution that is built step by step", () => {
    const { claims, solved_at, backtracks } = annotated(
      "40 * 37 = 1480. No: 40 + 61 = 101, then 101 + 37 = 138. Also 5 * 5 = 25.",
      "40 61 37 = 138",
    );
    expect(claims.map(({ possible }) => possible)).toEqual([false, true, true, null]);
    expect([solved_at, backtracks]).toEqual([3, 1]);
  });

  it("tells a second copy of a term from the first", () => {
    const { claims, solved_at } = annotated("2 * 3 = 6\n2 * 3 = 6\n6 * 6 = 36", "2 2 3 3 = 36");
    expect([claims.length, solved_at]).toEqual([3, 3]);
    // Once both pairs are sixes, 6 + 3 + 2 is out of reach.
    const steps = annotated("2 * 3 = 6\n2 * 3 = 6\n", "2 2 3 3 = 11").claims;
    expect(steps.map(({ solvable }) => solvable)).toEqual([true, false]);
  });

  it("follows a rounded value to its term", () => {
    expect(annotated("8 / 3 ≈ 2.67, 3 - 2.67 = 0.33, 8 / 0.33 ≈ 24", "3 3 8 8").solved_at).toBe(3);
  });

  it("blames the slip that the answer is built on, and not an earlier one", () => {
    const text = "8 + 4 = 13, no use.\n8 * 3 = 21\n21 + 4 = 25\n25 - 1 = 24\n<answer>8 * 3 + 4 - 1</answer>";
    expect(annotated(text)).toMatchObject({ first_error: 1, blame: 2, solved_at: null });
  });

  it.each(["1", "(", "(1+", "1.5*", "-", "2^", "1,000"])("gives no claim for a flood of %j", (unit) => {
    expect(annotated(`${unit.repeat(2000)} = 1`).claims).toEqual([]);
  });
});
