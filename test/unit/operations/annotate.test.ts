/** What `annotate` makes of short replies: which text it reads, what stands, and the columns that follow. */
import { describe, expect, it } from "vitest";
import { annotate, verify } from "../../../dist/index.js";
import { creditsOf, labelsOf, wordsOf } from "../../support/annotated.js";
import { CAFE } from "../../support/grids.js";
import { collect, usePool } from "../../support/pool.js";

const pool = usePool();
const HAND = { kind: "game24", problem: "4 5 6 10" };
/** Its one solution is 1234 3412 2143 4321. */
const SUDOKU = { kind: "sudoku", problem: "...4.4122.434321" };
const SOLUTION = "1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1";
/** A square, which has two colourings. */
const SQUARE = { kind: "coloring", problem: "n=4 k=2 0-1 1-2 2-3 0-3" };

describe("the text", () => {
  const RIGHT = "Solution: (4 * 5) - 6 + 10";

  it.each([
    ["a plain reply", { completion: `4 * 5 = 20\n${RIGHT}` }, false],
    ["a think block", { completion: `<think>4 * 5 = 20</think>${RIGHT}` }, false],
    ["characters beyond 16 bits", { completion: `🤔🤔 \ud83d so 4 * 5 = 20 🎉\n${RIGHT}` }, false],
    ["a reply up to its end token", { completion: `4 * 5 = 20\n${RIGHT}<|im_end|>\n6 + 10 = 17` }, false],
    ["a column of reasoning", { completion: RIGHT, reasoning: "4 * 5 = 20" }, true],
    [
      "a message's reasoning",
      { completion: [{ role: "assistant", reasoning_content: "4 * 5 = 20", content: RIGHT }] },
      true,
    ],
    [
      "the turns after the last question",
      {
        messages: [
          { role: "assistant", content: "6 + 10 = 17" },
          { role: "user", content: "5 + 5 = 11" },
          { role: "assistant", content: "4 * 5 = 20" },
          { role: "tool", content: "4 + 4 = 9" },
          { role: "assistant", content: RIGHT },
        ],
      },
      true,
    ],
  ])("is %s", (_, columns, hasText) => {
    const row = { ...HAND, ...columns };
    const annotation = annotate(row);
    expect(annotation).toMatchObject({ ...verify(row), correct: true, first_error: null, solved_at: 2 });
    expect("text" in annotation).toBe(hasText);
    expect(wordsOf(annotation, String(Object.values(columns)[0]))).toEqual([
      "4 * 5 = 20",
      "(4 * 5) - 6 + 10",
    ]);
  });

  it("is each of a list of completions, in the library and in the pool", async () => {
    const row = { ...HAND, completions: ["4 * 5 = 21", "", { content: "4 * 5 = 20" }] };
    const expected = [
      { sample: 0, first_error: 1 },
      { sample: 1, claims: [], read_to_end: true },
      { sample: 2, first_error: null, text: "4 * 5 = 20" },
    ];
    expect(annotate(row)).toMatchObject(expected);
    expect(await collect(pool.annotate([row]))).toEqual(annotate(row).map((one) => ({ line: 1, ...one })));
  });
});

describe("the labels", () => {
  it.each([
    ["a sound step", SUDOKU, "r1c1 = 1", "+++", { first_error: null }],
    ["a legal step that no solution has", SUDOKU, "r1c1 = 3\nr3c2 = 1", "+-- ++-", { first_error: 1 }],
    ["a clash with a given", SUDOKU, "r1c1 = 1\nr1c2 = 4", "+++ ---", { first_error: 2 }],
    ["a revision", SUDOKU, "r1c1 = 3\nr1c1 = 1", "+-- +++", { first_error: 1, backtracks: 1 }],
    ["an undo", SUDOKU, "r1c1 = 3\nundo: r1c1 = 3 failed.\nr3c2 = 1", "+-- +++", { backtracks: 1 }],
    ["a new start", SUDOKU, "r1c1 = 3\nLet me start over.\nr3c2 = 1", "+-- +++", { backtracks: 1 }],
    [
      "a condition",
      SUDOKU,
      "r1c1 = 1\nIf r1c1 = 3, we are stuck.\nr1c2 = 1",
      "+++ a+-- ---",
      { backtracks: 0 },
    ],
    ["what follows a failed trial", SUDOKU, "Try r1c1 = 3.\nr1c2 = 1", "a+-- a+--", { first_error: null }],
    ["a fault after a sound trial", SUDOKU, "Try r1c3 = 3.\nr1c2 = 1", "a+++ +--", { first_error: 2 }],
    ["a sound trial between faults", SUDOKU, "r1c1 = 3\nTry r3c2 = 1.\nr1c2 = 4", "+-- a++- ---", {}],
    ["a trial that is dropped in silence", SUDOKU, "Try r1c1 = 3.\nr1c3 = 3", "a+-- +++", { backtracks: 1 }],
    ["a whole grid", SUDOKU, `r1c1 = 3\n\n${SOLUTION}`, "+-- +++", { solved_at: 2, backtracks: 1 }],
    [
      "a dead end seen twice",
      SUDOKU,
      "r1c1 = 3\nundo\nr1c1 = 3\nundo\nr1c1 = 3",
      "+-- +-- +--",
      { repeats: 2 },
    ],
    ["steps that are each possible", SQUARE, "v0 = 1\nv2 = 2", "+++ ++-", { first_error: null }],
    ["a clash of colours", SQUARE, "v0 = 1\nv1 = 1\nv0 = 2", "+++ -+- +++", { first_error: 2 }],
    [
      "a revision under way",
      SQUARE,
      "v0 = 1\nv1 = 2\nv0 = 2\nv1 = 1",
      "+++ +++ ?+? +++",
      { first_error: null },
    ],
    [
      "a revision that stays a clash",
      SQUARE,
      "v0 = 1\nv1 = 2\nv0 = 2\nv1 = 2",
      "+++ +++ -+- -+-",
      { first_error: 3 },
    ],
    ["a new list", SQUARE, "v1 = 1\n\nBetter:\nv0 = 1\nv1 = 2", "+++ ?+? +++", { first_error: null }],
    ["a try at a hand", HAND, "4 * 10 = 40\n4 * 5 = 20", "+-- +++", { first_error: null, backtracks: 1 }],
    ["other numbers than a hand's", HAND, "7 * 7 = 48", "-??", { first_error: 1 }],
  ])("of %s", (_, row, completion, labels, columns) => {
    const annotation = annotate({ ...row, completion });
    expect(labelsOf(annotation)).toBe(labels);
    expect(annotation).toMatchObject(columns);
  });

  it("start from the row's state, and follow an undo back along its path", () => {
    const row = { ...SQUARE, task: "trace", state: "1 0 2 0", path: ["0 0 0 0", "1 0 0 0"] };
    expect(labelsOf(annotate({ ...row, completion: "undo\nv2 = 1\nv1 = 2\nv3 = 2" }))).toBe("+++ +++ +++");
    expect(labelsOf(annotate({ ...row, task: "check", completion: "v1 = 1\nAnswer: (B)" }))).toBe("a-?-");
  });

  it("start from the puzzle's start for solve, whose prompt does not show the row's state", () => {
    const completion = "v0 = 2\nundo\nundo\nv0 = 2\nv1 = 1\nSolution: [2, 1, 2, 1]";
    const expected = annotate({ ...SQUARE, completion });
    expect(expected).toMatchObject({ correct: true, first_error: null, solved_at: 4 });
    for (const state of ["1 0 0 0", "1 0 2 0"])
      expect(annotate({ ...SQUARE, task: "solve", state, path: ["0 0 0 0"], completion })).toEqual(expected);
  });

  it("are null where the budget did not settle them", () => {
    const row = { kind: "game24", problem: "1 2 3 4 5 6 = 100003", completion: "1 + 2 = 3" };
    expect(labelsOf(annotate(row, { budget: 10 }))).toBe("+??");
    expect(labelsOf(annotate(row))).toBe("+--");
  });
});

describe("the words between claims", () => {
  const GRID = { kind: "grid", problem: CAFE };
  const TABLE = "$4.50 | Dev | milk\n$5 | Ada | tea\n$5.50 | Mary Ann | iced tea";

  it.each([
    // A withdrawal takes a claim back, and a vaguer doubt leaves open what rests on a false one.
    [SUDOKU, "r1c1 = 3. Oh, that is a mistake. r1c3 = 3.", "+-- +++"],
    [SUDOKU, "r1c4 = 3.\n\nWait, r1c4 is a given.\nr1c3 = 3.", "--- +++"],
    [SQUARE, "v0 = 1\nv1 = 1\nNo, that's wrong.\nv2 = 1", "+++ -+- +++"],
    [GRID, "Ada drank milk. Scratch that. Dev paid $4.50.", "--- +++"],
    [HAND, "4 * 10 = 40. That doesn't work. 4 * 5 = 20", "+-- +++"],
    [SUDOKU, "r1c1 = 3. r3c2 = 1. I should rethink. r1c3 = 3. r2c1 = 3.", "+-- ++- ?+? ?+?"],
    [SUDOKU, "r1c1 = 3. Let me recheck. r1c1 = 3. r1c3 = 3.", "+-- +-- -+-"],
    [SQUARE, "v0 = 1\nLet me recheck.\nv1 = 1", "+++ -+-"],
    [SUDOKU, "r1c1 = 3. There is no conflict. r1c3 = 3.", "+-- -+-"],
    // A conclusion is asserted, and ends its supposition.
    [GRID, "If Ada drank milk, clue 2 fails. Hence Ada drank tea, and Dev paid $5.", "a--- +++ +--"],
    [GRID, "If Dev paid $5, Ada paid $5.50. Then nobody is left. So Dev paid $4.50.", "a+-- a+-- +++"],
    [
      GRID,
      "Assume Dev paid $5.\n\nThen Ada paid $5.50.\n\nThat is no good. So Dev paid $4.50.",
      "a+-- a+-- +++",
    ],
    [GRID, "If Dev paid $5, Ada paid $5.50. So Mary Ann paid $4.50.", "a+-- a+-- a+--"],
    [SUDOKU, "If r1c1 = 3, then r2c1 has nothing left. So r1c1 = 1.", "a+-- +++"],
    [SQUARE, "v0 = 1\nAnother 1 would clash, so vertex 1 is color 2.", "+++ +++"],
    [SQUARE, "v0 = 1\nAnother 1 would clash, so try vertex 1 = 2.", "+++ a+++"],
    // A trial reaches what follows from it.
    [SUDOKU, "Suppose the corner is 3.\n\nThen r1c3 = 1.\n\nNo. r1c3 = 3.", "a--- +++"],
    [SUDOKU, "If r1c1 = 3, row 1 lacks 1 and 2.\nColumn 2 lacks them too.\nSo r1c2 = 1.", "a+-- a+--"],
    [SUDOKU, "If r1c1 = 3, row 1 lacks 1 and 2.\n\nColumn 2 lacks them too.\nSo r1c2 = 1.", "a+-- +--"],
    [HAND, "We test this one:\n\n$$\n4 + 5 + 6 + 10 = 24\n$$\n\nIt makes 25, not 24.", "a---"],
    // These words offer no trial.
    [HAND, "After trying a few, the answer is 4 + 5 + 6 + 10 = 24. Let me check.", "---"],
    [HAND, "5 * 5 is not 24 and 30 - 2 - 4 is not 24.", "+?? -??"],
    [GRID, "Ada tried milk. Dev did not try tea.", "--- ++-"],
    [GRID, "Dev paid $5 only if Ada paid $5.50. Ada drank milk.", "a+-- a+-- ---"],
    [SUDOKU, "r1c1 = 3 (by trial and error).", "+--"],
    // A whole state ends the exclusions that it contradicts.
    [SUDOKU, `r1c4 cannot be 4.\n\n${SOLUTION}`, "--- +++"],
    [GRID, `Ada did not drink tea.\n\n${TABLE}`, "+-- +++"],
    [SUDOKU, `Row 1: 1 2 3 4\n\n${SOLUTION}`, "+++ +++"],
    [SQUARE, "Give 0 the color 1 and 1 the color 1.", "+++ -+-"],
    [HAND, "10 + 6 / 4 - 5 = 10 + 1.5", ""],
  ])("(%#) decide the labels", (row, completion, labels) => {
    expect(labelsOf(annotate({ ...row, completion })), completion).toBe(labels);
  });

  it("may leave a grid with nothing new to say, which is still the solution", () => {
    const completion = `r1c4 = 1\nr1c1 = 1\nr1c2 = 2\nr1c3 = 3\nr2c1 = 3\nr3c2 = 1\n\n${SOLUTION}`;
    expect(annotate({ ...SUDOKU, completion }).solved_at).toBe(7);
  });

  it.each(["That's wrong.", "Let me reconsider."])("erase no penalty and pay no step twice (%s)", (words) => {
    const credits = (...lines: string[]): number[] => creditsOf({ ...SQUARE, completion: lines.join("\n") });
    expect(credits("v0 = 1", "v1 = 1", words, "v1 = 2")).toEqual([1 / 4, -1 / 2, 1 / 8]);
    expect(credits("v0 = 1", words, "v0 = 1", words, "v0 = 2")).toEqual([1 / 4, 0, 0]);
  });

  it("may carry a chain's step on past its first value", () => {
    const row = { kind: "chain", problem: "chain 1 47 bat Ada | uncalc 1 0 3 | fold 3 9" };
    expect(labelsOf(annotate({ ...row, completion: "Step 1: 47\n+ 3 = 50" }))).toBe("");
    expect(labelsOf(annotate({ ...row, completion: "Step 1: 47\nso it is 47" }))).toBe("---");
  });
});

describe("a wrong answer", () => {
  const WRONG = "Solution:\n3 2 1 4\n3 4 1 2\n2 1 4 3\n4 3 2 1";

  it("is blamed on the earliest false claim that it keeps", () => {
    const completion = `r1c2 = 1\nr1c2 = 2\nr1c1 = 3\n\n${WRONG}`;
    expect(annotate({ ...SUDOKU, completion })).toMatchObject({ correct: false, first_error: 1, blame: 3 });
  });

  it("may come after a solution", () => {
    const completion = `${SOLUTION}\n\nNo, wait.\n\n${WRONG}`;
    expect(annotate({ ...SUDOKU, completion })).toMatchObject({ correct: false, solved_at: 1, blame: 2 });
  });

  it("to a hand is blamed on false arithmetic, and on no mere try", () => {
    const completion = "4 * 10 = 41\n4 * 5 = 28\n28 + 6 = 34\n34 - 10 = 24\nSolution: 4 * 5 + 6 - 10";
    expect(annotate({ ...HAND, completion })).toMatchObject({ first_error: 1, blame: 2, solved_at: null });
  });

  it("is needed for any blame", () => {
    expect(annotate({ ...SUDOKU, completion: "r1c1 = 3", finish_reason: "length" }).blame).toBeNull();
  });
});

describe("a chain", () => {
  it("has a result for each step, with the slip as its first error and its blame", async () => {
    const rows = await collect(pool.generate({ kind: "chain", format: "prm", count: 40, seed: "slips" }));
    let blamed = 0;
    for (const { ground_truth, completions, labels } of rows as Record<string, never>[]) {
      const [lines, truths]: [string[], boolean[]] = [completions, labels];
      const completion = lines.join("\n");
      const annotation = annotate({ ground_truth, completion });
      expect(wordsOf(annotation, completion)).toEqual(lines.slice(0, -1));
      expect(annotation.claims.map(({ possible }) => possible)).toEqual(truths.slice(0, -1));
      const slip = truths.indexOf(false) + 1 || null;
      expect(annotation.claims.filter(({ valid }) => !valid)).toHaveLength(slip ? 1 : 0);
      expect(annotation).toMatchObject({ first_error: slip, blame: annotation.correct ? null : slip });
      expect(annotation.solved_at).toBe(slip ? null : lines.length - 1);
      blamed += Number(annotation.blame !== null);
    }
    expect(blamed).toBeGreaterThan(5);
  });

  it("takes a step back when it is given a new result", async () => {
    const [{ ground_truth, completions }] = (await collect(
      pool.generate({ kind: "chain", format: "prm", count: 8, seed: "slips" }),
    ).then((rows) => rows.filter(({ labels }) => !(labels as boolean[]).includes(false)))) as Record<
      string,
      never
    >[];
    const lines: string[] = completions;
    const wrong = `Step ${lines.length - 1}: 98765`;
    const completion = `<think>\n${wrong}\n${lines.at(-2)}\n${wrong}\n</think>\n${lines.join("\n")}`;
    expect(annotate({ ground_truth, completion })).toMatchObject({
      correct: true,
      first_error: 1,
      solved_at: 2,
      backtracks: 3,
      repeats: 1,
    });
  });
});

describe("the format prm", () => {
  const convert = (row: object) => collect(pool.convert([row], { format: "prm" }));

  it.each([
    [SUDOKU, ["First, r1c1 = 1. ", "Then r1c2 = 4.\n\n", "So r3c2 = 1, I think"], [true, false, true]],
    [SUDOKU, ["Try r1c1 = 3. No.\nSo r1c1 = 1.\n", "r3c2 = 1"], [true, true]],
    [HAND, ["4 * 10 = 40\n", "4 * 5 = 20\n", "Solution: 4 * 5 + 6 + 10"], [true, true, false]],
    [HAND, ["Answer: 4 * 4 * 4"], [false]],
  ])("keeps a rollout's own words (%#)", async (puzzle, completions, labels) => {
    const rows = await convert({ ...puzzle, prompt: "Solve it.", completion: completions.join("") });
    expect(rows).toMatchObject([{ prompt: "Solve it.", completions, labels, verbatim: true }]);
  });

  it("gives each of a list of completions a row, or an error if nothing in it has a label", async () => {
    expect(await convert({ ...HAND, completions: ["Hmm.", "4 * 5 = 21"] })).toMatchObject([
      { error: expect.stringContaining("neither a claim nor an answer") },
      {
        sample: 1,
        completions: ["4 * 5 = 21"],
        labels: [false],
        prompt: expect.stringContaining("4, 5, 6, 10"),
      },
    ]);
  });
});
