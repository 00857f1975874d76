import { describe, expect, it } from "vitest";
import { type Format, moves, prompt, step, verify } from "../../../../dist/index.js";
import { solveChain } from "../../../reference/chain/solver.js";
import { Random } from "../../../reference/random.js";
import { gymChains, otherResult, replyOf } from "../../../support/chains.js";
import { collect, usePool } from "../../../support/pool.js";
import { describeShared, readShared } from "../../../support/shared.js";

const pool = usePool();
/** Its steps give 99, cxzt, Ben and 522. */
const ROW = {
  kind: "chain",
  problem: "chain 3 83 wolf Finn | tally 6 4 2 | cipher | count 1 0 1 | fold 3 8",
};
const RESULTS = ["99", "cxzt", "Ben", "522"];

const judged = (completion: string) => verify({ ...ROW, completion });
const marks = (completion: string) =>
  judged(completion).chain_steps?.map(({ correct, follows }) => [correct, follows]);
// biome-ignore lint/suspicious/noExplicitAny: each format has columns of its own
const made = (format: Format, options = {}): Promise<any[]> =>
  collect(pool.generate({ kind: "chain", count: 300, curriculum: "difficulty", format, ...options }));

describe("a chain's answer", () => {
  it.each([
    "Answer: 522",
    "**Answer:** 522.",
    "Final answer: **522**",
    "Answer: *522*",
    "<answer>522</answer>",
    "The total = \\boxed{522}",
    "Answer: $522$",
    "Answer:\n522",
    "Answer:\n> 522",
    "Answer: 522.0",
    "Answer: 506 + 16 = 522",
    "Answer: 522 (from step 4)",
    "Answer: 521\nNo, I slipped.\nAnswer: 522",
    "<think>Answer: 1</think>Answer: 522",
  ])("is right in %j", (completion) => {
    expect(judged(completion)).toMatchObject({ task: "solve", reward: 1, answer: "522", well_formed: true });
  });

  it.each([
    ...["5220", "1522", "-522", "522.5", "0.522", "1,522", "522e1", "522%"].map((text) => [
      `Answer: ${text}`,
      "wrong_value",
    ]),
    ...[
      "522 or 523",
      "521, 522",
      "522 (or 523)",
      "not 522",
      "520 + 1 or 522",
      "522/2",
      "522 + 1",
      "> 522",
      "Ben",
    ].map((text) => [`Answer: ${text}`, "unparsable"]),
    ["Answer: 522\nAnswer: 523", "wrong_value"],
    ["It is 522, I think, but let me see", "no_answer"],
    ["<think>Answer: 522", "truncated"],
  ])("earns nothing in %j", (completion, reason) => {
    expect(judged(completion)).toMatchObject({ reward: 0, reason });
  });

  it("is correct without a mark, but paid only if it is the whole reply and strict is off", () => {
    const [line, alone] = ["Step 4: 522", "522"].map((completion) => ({ ...ROW, completion }));
    expect([verify(line), verify(alone), verify(alone, { strict: true })]).toMatchObject([
      { correct: true, well_formed: false, reward: 0, withheld: "uncommitted" },
      { correct: true, well_formed: false, reward: 1, withheld: null },
      { correct: true, well_formed: false, reward: 0, withheld: "unmarked" },
    ]);
  });
  it.each(["1 ", "1,", "Step 1: ", "Step 2: a-", "Step 1:\n", "(", "0", "Answer: 1 +"])(
    "is found after a flood of %j",
    (text) => {
      expect(judged(`Step 2: ${text.repeat(100_000)}\nAnswer: 522`).reward).toBe(1);
    },
  );
});

describe("a chain's steps", () => {
  it.each([
    [1, "Step 1: 83 + 16 = 99"],
    [1, "**Step 1:** 99"],
    [1, "- **Step 1**: $83 + 16 \\equiv 99 \\pmod{100}$"],
    [1, "### step 1 (deduction): the number is 99."],
    [1, "1. Step 1 - 99 (83 + 16)"],
    [1, "| Step 1 | 99 |"],
    [1, "Step 1: 99, because 83 + 16 is below 100"],
    [1, "Step 1: 199 mod 100 = 99"],
    [1, "Step 1: 83 + 16 = 99 (mod 100)"],
    [1, "**Step 1:**\n\n99"],
    [1, "Step 1: 98\nI slipped.\nStep 1: 99"],
    [1, "Step 1: The score is 16.\n83 + 16 = 99\n\nOn to the word, which has 4 letters."],
    [1, "Step 1: The number is 99.\nCheck: 99 - 16 = 83"],
    [1, "Step 1: 99\nNext we need k = 7"],
    [2, "Step 2: Each letter moves by 6.\nSo the word is cxzt."],
    [2, "Step 2: Shifting gives cxzt"],
    [3, "Step 3: Finn sits in seat 6.\nFour seats on, we land on Ben."],
    [2, 'Step 2: the new word is "cxzt".'],
    [2, "Step 2: wolf → `CXZT`"],
    [2, "Step 2: c-x-z-t"],
    [2, "Step 2: cxzt is the new word."],
    [2, "**Step 2: the word is cxzt**"],
    [2, "Step 2: cxzt (from wolf)"],
    [3, "Step 3: four seats on from Finn is Ben (seat 2)"],
    [3, "Step 3: _ben_\r"],
  ])("reads step %i in %j", (number, line) => {
    expect(marks(line)).toEqual(
      RESULTS.map((_, index) => (index + 1 === number ? [true, true] : [null, null])),
    );
  });

  it.each([
    [1, "Step 1: 199"],
    [1, "Step 1: 99 + 1 = 100"],
    [1, "Step 1: Add 16.\nThat gives 98."],
    [2, "Step 2: cxzta"],
    [2, "Step 2: Use the cipher.\nSo the word is cxzu."],
    [3, "Step 3: Ada"],
  ])("finds step %i wrong in %j", (number, line) => {
    expect(judged(line)).toMatchObject({ first_wrong: number, progress: 0 });
  });

  it.each([
    "Step 1: 98 or 99",
    "Step 1: 98, 99",
    "Step 1: n = 98 or n = 99",
    "Step 1: 99 (or 98)",
    "Step 1: 99 + 1",
    "Step 1: not 99",
    "Step 1: I add the score, which needs clue 2.",
    "Step 1: Is it 99?",
    "Step 2: cxzu, cxzt",
    "Step 2: Shift each letter back",
    "Step 2: The shift is even.",
    "Step 2: Apply the cipher.\nDone",
    "Step 3: Benjamin",
    "Step 3: Ada/Ben",
    "Step 3: Count on from Finn.",
  ])("finds no result, and gives neither credit nor blame, in %j", (line) => {
    expect(marks(line)).toEqual(RESULTS.map(() => [null, null]));
    expect(judged(line)).toMatchObject({ first_wrong: null, progress: 0 });
  });

  it.each([
    "Step 1: 99, Step 2: cxzt, Step 3: Ben, Step 4: 522",
    "Step 1: 99<br>Step 2: cxzt<br>Step 3: as in step 1: Ben<br>Step 4: 522",
    JSON.stringify(Object.fromEntries(RESULTS.map((result, at) => [`Step ${at + 1}`, result]))),
    JSON.stringify(Object.fromEntries(RESULTS.map((result, at) => [`Step ${at + 1}`, result])), null, 2),
  ])("reads every step in %j", (completion) => {
    expect(marks(completion)).toEqual(RESULTS.map(() => [true, true]));
  });

  it("takes no heading's title for a result", () => {
    const titles = ["### Step 1: Score the 4 letters", "**Step 2: Apply the cipher**"];
    expect(marks(`${titles.join("\n")}\nAnswer: 522`)).toEqual(RESULTS.map(() => [null, null]));
    expect(judged(`${titles[0]}\n99\n${titles[1]}\ncxzt\nAnswer: 522`)).toMatchObject({
      progress: 0.5,
      chain_steps: [true, true, null, null].map((correct) => ({ correct })),
    });
  });

  it("tells a step that is wrong in itself from one that follows from it", async () => {
    const random = new Random("slips");
    for (const row of await gymChains(pool, { count: 300, curriculum: "difficulty" })) {
      const gold = solveChain(row.question);
      const place = random.int(0, gold.length - 2);
      const own = solveChain(row.question, (at, result, people) =>
        at === place ? otherResult(result, people, random) : result,
      );
      expect(verify({ ...row, completion: replyOf(own.map(({ answer }) => answer)) })).toMatchObject({
        correct: own.at(-1)?.answer === row.answer,
        first_wrong: place + 1,
        chain_steps: own.map(({ mode, answer }, at) => ({
          mode,
          correct: answer === gold[at].answer,
          follows: at !== place,
        })),
      });
    }
  });

  it("has the same verdict through the pool", async () => {
    const row = { ...ROW, completion: replyOf(RESULTS.with(1, "cxzu")) };
    expect(verify(row).first_wrong).toBe(2);
    expect(await collect(pool.verify([row]))).toEqual([{ line: 1, ...verify(row) }]);
  });

  it("goes on from a result that cannot be read as if it were right", () => {
    const yes = [true, true];
    expect(marks(replyOf(RESULTS.with(0, "unknown")))).toEqual([[null, null], yes, yes, yes]);
  });

  it("follows a word of another length, and a number that was not wrapped", () => {
    // Without the t, the total is 80 less.
    expect(marks(replyOf(["199", "cxz", "Ben", "442"]))).toEqual([
      [false, false],
      [false, false],
      [true, true],
      [false, true],
    ]);
  });

  it("ignores reasoning, and steps that the chain does not have", () => {
    const verdict = judged("<think>Step 1: 5</think>Step 0: 1\nStep 5: 1\nStep 1 was easy\nAnswer: 522");
    expect(verdict.first_wrong).toBeNull();
    expect(verdict.chain_steps?.map(({ correct }) => correct)).toEqual([null, null, null, null]);
  });
});

describe("a chain's formats", () => {
  it.each([{}, { minSteps: 100, count: 10, maxChars: 50_000 }, { thinking: true }])(
    "has worked replies that are right at every step: %j",
    async (options) => {
      for (const row of await made("sft", options)) {
        const { reward, chain_steps } = verify(row, { strict: true });
        expect(
          [reward, chain_steps?.every(({ correct, follows }) => correct && follows)],
          row.completion[0].content,
        ).toEqual([1, true]);
        expect(row.completion[0].content.length).toBeLessThanOrEqual(options.maxChars ?? 8000);
      }
    },
  );

  it("refuses a worked reply whose working does not fit", async () => {
    const [row] = await made("rows", { count: 1, minSteps: 100 });
    const [{ error }] = await collect(pool.convert([row], { format: "sft", maxChars: 2000 }));
    expect(error).toMatch(/--max-chars/);
  });

  it("labels good and spoiled steps exactly", async () => {
    const rows = await made("prm", { count: 2000, curriculum: undefined });
    for (const { prompt, completions, labels } of rows.slice(0, 300)) {
      const gold = replyOf(solveChain(prompt).map(({ answer }) => answer)).split("\n");
      expect(labels).toEqual(gold.map((line, at) => line === completions[at]));
    }
    expect(rows.filter(({ labels }) => labels.includes(false)).length / rows.length).toBeCloseTo(0.5, 1);
  });

  it.each(["rows", "chat", "sft", "verl", "prm"] as const)(
    "has the columns and types of other kinds in %s",
    async (format) => {
      const shapeOf = (value: unknown): unknown => {
        if (Array.isArray(value)) return [shapeOf(value[0])];
        if (typeof value !== "object" || value === null) return typeof value;
        return Object.entries(value).map(([name, member]) => [name, shapeOf(member)]);
      };
      const rows = await made(format, { kind: "sudoku chain", count: 10 });
      expect(new Set(rows.map((row) => row.kind ?? row.extra_info.kind)).size).toBe(2);
      expect(new Set(rows.map((row) => JSON.stringify(shapeOf(row)))).size).toBe(1);
    },
  );

  it.each(["chat", "verl", "reasoning-gym"] as const)("converts back from %s", async (format) => {
    const [rows, formatted] = await Promise.all([made("rows", { task: "solve" }), made(format)]);
    expect(await collect(pool.convert(formatted, { format: "rows" }))).toEqual(rows);
  });

  it("fills a template", () => {
    const parts = prompt(ROW, { template: "{rules}\n\n{puzzle}\n\n{request}" });
    expect(prompt(ROW).startsWith(parts)).toBe(true);
    expect(solveChain(parts).map(({ answer }) => answer)).toEqual(RESULTS);
    expect(prompt(ROW, { template: "{kind} {task} {problem}{state}" })).toBe(`chain solve ${ROW.problem}`);
  });

  it("refuses what needs a search", () => {
    const row = { ...ROW, completion: "Answer: 522" };
    expect(() => verify({ ...row, task: "trace" })).toThrow(
      "task: the only task of a chain is solve, not 'trace'",
    );
    expect(() => prompt(row, { task: "check" })).toThrow(/only task/);
    expect(() => verify({ ...row, state: "99" })).toThrow("state: a chain has no states");
    for (const call of [() => moves(row), () => step(row, "undo"), () => prompt(row, { turn: true })])
      expect(call).toThrow(/a chain has no states or moves/);
  });
});

describeShared("the published multi_step_reasoning items", () => {
  const items = () =>
    readShared("data/reasoning-gym/multi_step_reasoning.jsonl")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));

  it("are graded by exact match", () => {
    for (const item of items()) {
      const { answer } = item;
      const replies = [
        answer,
        Number(answer).toLocaleString("en-US"),
        `${answer}1`,
        `1${answer}`,
        `${answer} or 7`,
      ];
      const verdicts = verify({ ...item, completions: replies.map((reply) => `Answer: ${reply}`) });
      expect(verdicts.map(({ reward }) => reward)).toEqual([1, 1, 0, 0, 0]);
      expect(verdicts[0]).toMatchObject({ kind: "chain", first_wrong: null, chain_steps: null });
    }
  });

  it("keep their question and answer as rows", async () => {
    const rows = await collect(pool.convert(items(), { format: "rows" }));
    items().forEach(({ question, answer }, index) => {
      expect(rows[index]).toMatchObject({ answer, problem: expect.stringMatching(/^[ !#-&(-[\]-~]+$/) });
      expect(prompt(rows[index], { template: "{puzzle}" })).toBe(question);
    });
  });
});
