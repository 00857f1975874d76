/** What `annotate` makes of short replies: which text it reads, what stands, and the columns that follow. */
import { describe, expect, it } from "vitest";
import { annotate, verify } from "../../../dist/index.js";
import { labelsOf, wordsOf } from "../../support/annotated.js";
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
