import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { MOST_QUESTIONS, Questions } from "../../../dist/report/questions.js";
import { intervalOver, passAt } from "../../../dist/report/statistics.js";
import { rowsOf, useScratch } from "../../support/cli.js";
import { describeShared, sharedPath } from "../../support/shared.js";

const { path, run } = useScratch();

type Fields = Record<string, unknown>;

const jsonl = (rows: Fields[]): string => rows.map((row) => `${JSON.stringify(row)}\n`).join("");
const times = (count: number, row: Fields): Fields[] => Array.from({ length: count }, () => row);
const near = (value: number): unknown => expect.closeTo(value, 4);

// biome-ignore lint/suspicious/noExplicitAny: the tests say what shape it has
function report(rows: Fields[], options = ""): any {
  const { stdout, stderr, status } = run(`report --json ${options}`, jsonl(rows));
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

function verdict(correct: boolean | null, more: Fields = {}): Fields {
  const reason = correct === null ? "budget" : correct ? "ok" : "wrong_value";
  return { kind: "game24", task: "solve", correct, reason, ...more };
}

function choice(solvable: boolean, answer: "A" | "B" | null, more: Fields = {}): Fields {
  const correct = answer === (solvable ? "A" : "B");
  const reason = correct ? "ok" : answer ? "wrong_label" : "no_answer";
  return verdict(correct, { task: "check", solvable, answer, reason, ...more });
}

describe("statistics", () => {
  const singles = (right: number, wrong: number) =>
    [
      { samples: 1, right: 0, questions: wrong },
      { samples: 1, right: 1, questions: right },
    ].filter(({ questions }) => questions > 0);

  it("gives Wilson's interval for one sample a question", () => {
    // Each end p solves (81/263 - p)^2 = z^2 p (1 - p) / 263.
    const ends = intervalOver(singles(81, 182)) ?? [];
    expect(ends).toEqual([near(0.2553), near(0.3662)]);
    for (const p of ends) expect((81 / 263 - p) ** 2).toBeCloseTo((1.959964 ** 2 * p * (1 - p)) / 263, 8);
  });

  it("does not narrow the interval for samples that only repeat each other", () => {
    for (const [right, wrong] of [
      [7, 13],
      [0, 20],
    ]) {
      const repeated = singles(right, wrong).map((one) => ({ ...one, samples: 50, right: 50 * one.right }));
      expect(intervalOver(repeated)).toEqual(intervalOver(singles(right, wrong))?.map(near));
    }
  });

  it("gives as pass@k the share of all subsets of k samples that hold a right one", () => {
    const bits = (mask: number): number => mask.toString(2).replaceAll("0", "").length;
    for (let right = 0; right <= 6; right++) {
      const passes = passAt([{ samples: 6, right, questions: 3 }]);
      expect(Object.keys(passes)).toEqual(["1", "2", "4", "5", "6"]);
      for (const [k, pass] of Object.entries(passes)) {
        const subsets = [...Array(64).keys()].filter((mask) => bits(mask) === Number(k));
        expect(pass).toBeCloseTo(subsets.filter((mask) => mask % 2 ** right > 0).length / subsets.length, 12);
      }
    }
  });
});

describe("questions", () => {
  it("counts exactly up to a bound, and past it follows a fair sample in the same memory", () => {
    const questions = new Questions();
    // Of every four questions, one has no right sample, two have one, and one has both.
    const ask = (from: number, to: number): void => {
      for (const sample of [0, 1])
        for (let at = from; at < to; at++) questions.add(`hand ${at}`, (at >> sample) % 2 === 1);
    };
    const bytes = (): number => Reflect.get(questions, "slots").byteLength;
    ask(0, MOST_QUESTIONS);
    expect(questions.samples().map((alike) => alike.questions / MOST_QUESTIONS)).toEqual([0.25, 0.5, 0.25]);
    expect([questions.isSampled, bytes()]).toEqual([false, 2 ** 23]);
    ask(MOST_QUESTIONS, 3 * MOST_QUESTIONS);
    expect([questions.isSampled, bytes()]).toEqual([true, 2 ** 23]);
    expect(
      questions.samples().map((alike) => [alike.samples, alike.questions / (3 * MOST_QUESTIONS)]),
    ).toEqual([0.25, 0.5, 0.25].map((share) => [2, expect.closeTo(share, 2)]));
  });
});

describe("report on a trainer's log", () => {
  const log = jsonl(
    [false, false, true, false].map((correct, at) => verdict(correct, { problem: "4 6", step: at >> 1 })),
  );
  const next = Buffer.from(JSON.stringify(verdict(true, { step: 2, more: {}, completion: "4 × 6" })));

  it.each([1, next.indexOf("}") + 1, next.indexOf("×") + 1])(
    "leaves out a last line that is cut at byte %i",
    (cut) => {
      const { status, stdout, stderr } = run(
        "report --json",
        Buffer.concat([Buffer.from(log), next.subarray(0, cut)]),
      );
      expect([status, stderr]).toEqual([0, expect.stringContaining("line 5 ends a log")]);
      expect(JSON.parse(stdout)).toMatchObject({
        rows: 4,
        errors: 0,
        pass_at: { 1: 0.25, 2: 0.5 },
        training: [
          { step: 0, accuracy: 0 },
          { step: 1, accuracy: 0.5 },
        ],
      });
    },
  );

  it("counts a cut line as an error when more lines follow", () => {
    const { status, stdout } = run("report", `${log}{"kind":"ga\n${log}`);
    expect(status).toBe(1);
    expect(stdout).toMatch(/Counted apart\n.*\n +1 +error +line 5 +row: is not valid JSON/);
  });
});

describe("report --json", () => {
  it("counts unjudged and error rows apart", () => {
    const rows = [
      ...times(3, verdict(true)),
      verdict(false),
      ...times(2, verdict(null)),
      { error: "no reply" },
    ];
    expect(report(rows)).toMatchObject({
      rows: 7,
      right: 3,
      wrong: 1,
      unjudged: 2,
      errors: 1,
      accuracy: 0.75,
    });
    expect(report([verdict(null)])).toMatchObject({ rows: 1, accuracy: null, interval: null });
    expect(report([])).toMatchObject({ rows: 0, accuracy: null, groups: [] });
  });

  it("takes unsolvable as the positive class, at the top and in each group", () => {
    const rows = [
      ...times(3, choice(false, "B", { depth: 10 })),
      ...times(2, choice(false, "A", { depth: 10 })),
      choice(false, null, { depth: 10 }),
      choice(true, "B", { depth: 10 }),
      choice(true, null, { depth: 10 }),
      ...times(2, choice(true, "A", { depth: 9 })),
      verdict(null, { task: "check", solvable: null, answer: "B", depth: 9 }),
    ];
    const figures = { precision: 0.75, recall: 0.5, f1: 0.6 };
    expect(report(rows, "--by depth")).toMatchObject({
      ...figures,
      accuracy: 0.5,
      baseline: 0.6,
      groups: [
        { depth: 9, rows: 3, accuracy: 1, precision: null, recall: null, f1: null },
        { depth: 10, rows: 8, accuracy: 3 / 8, baseline: 0.75, ...figures },
      ],
      check: [
        { measure: "depth", value: 9, rows: 2, right: 2 },
        { measure: "depth", value: 10, rows: 8, right: 3 },
      ],
    });
  });

  it("weighs every kind and task alike in its means", () => {
    const rows = [...times(9, verdict(true)), choice(true, "B"), verdict(false, { kind: "sudoku" })];
    expect(report(rows).means.map(Object.values)).toEqual([
      [null, "game24", null, 0.5],
      [null, "sudoku", null, 0],
      [null, null, "check", 0],
      [null, null, "solve", 0.5],
      [null, null, null, 0.25],
    ]);
  });

  it("finds the samples of a question, with or without its puzzle, and never mixes models", () => {
    const rollouts = jsonl([
      { problem: "4 6", completions: ["Solution: 4*6", "Solution: 4+6"] },
      { problem: "3 8", completions: ["Solution: 8-3", "Solution: 3+8"] },
    ]);
    for (const keep of ["", "--keep all"])
      expect(report(rowsOf(run(`verify --threads 1 ${keep}`, rollouts).stdout)).pass_at).toEqual({
        1: 0.25,
        2: 0.5,
      });
    const two = ["a", "b"].map((model) => verdict(model === "a", { model, problem: "4 6" }));
    expect(report(two).pass_at).toEqual({ 1: 0.5 });
  });

  it("works out the measures that a row lacks", () => {
    const row = choice(false, "B", { kind: "coloring", problem: "n=4 k=2 0-1 1-2 2-3", state: "1 0 0 1" });
    const measures = report([row]).check.map(({ measure, value }: Fields) => [measure, value]);
    expect(Object.fromEntries(measures)).toEqual({ depth: 2, horizon: 1, size: 4, density: 0.5 });
  });

  it("parts moving on from going back", () => {
    const move = (solvable: boolean, reason: string, keeps_solvable: boolean | null = null): Fields =>
      verdict(reason === "ok", { task: "transition", solvable, reason, keeps_solvable });
    const rows = [move(true, "ok", true), move(true, "ok", false), move(true, "invalid_move")];
    expect(report([...rows, move(false, "ok"), ...times(3, move(false, "sibling"))])).toMatchObject({
      baseline: 4 / 7,
      transition: [
        { direction: "go_back", rows: 4, accuracy: 0.25 },
        { direction: "move_on", rows: 3, right: 2, keeps_solvable: 1 },
      ],
      reasons: [
        { reason: "invalid_move", share: 0.25 },
        { reason: "sibling", share: 0.75 },
      ],
    });
  });

  it("measures how long traces go on in a dead end", () => {
    const completions = [
      "4 * 10 = 40\n40 + 5 = 45\n45 + 6 = 51\nundo",
      "4 * 5 = 20\n20 * 6 = 120\nundo",
      "4 * 10 = 40\n40 + 5 = 45",
      "4 * 5 = 20\n20 + 10 = 30\n30 - 6 = 24",
    ];
    const { stdout } = run("verify --threads 1 --task trace", jsonl([{ problem: "4 5 6 10", completions }]));
    const { replies, first_dead_end, before_undo } = report(rowsOf(stdout)).trace;
    const bars = (all: Fields[]): string[] => all.map(({ steps, rows }) => `${steps}: ${rows}`);
    expect(replies).toMatchObject([{ rows: 4, dead_end: 3, turned_back: 2 }]);
    expect(bars(first_dead_end)).toEqual(["1: 2", "2: 1"]);
    expect(bars(before_undo)).toEqual(["0: 1", "2: 1", "null: 1"]);
  });

  it("leaves inherited errors out of the atlas, and counts the replies that gave their steps", () => {
    const chain = (marks: string): Fields => {
      const chain_steps = [...marks].map((mark, index) => ({
        mode: index === 1 ? "induction" : "deduction",
        correct: mark === "?" ? null : mark === "+",
        follows: mark === "?" ? null : mark !== "x",
      }));
      return verdict(marks.endsWith("+"), { kind: "chain", chain_steps });
    };
    const atlas = report(["+++", "+xi", "xix", "??"].map(chain)).chain;
    const cells = (all: Fields[]): string[] => all.map((cell) => Object.values(cell).slice(1).join(" "));
    expect(atlas.replies).toEqual([{ model: null, rows: 4, with_steps: 3, inherited: 2 }]);
    expect(cells(atlas.by_position)).toEqual(["deduction 1 3 1", "deduction 3 3 1", "induction 2 3 1"]);
    expect(cells(atlas.by_previous)).toEqual([
      "deduction induction 3 1",
      "deduction  3 1",
      "induction deduction 3 1",
    ]);
    expect(atlas.by_length).toMatchObject([
      { length: 2, rows: 1, right: 0 },
      { length: 3, rows: 3, right: 1 },
    ]);
  });

  it("sets tool use against accuracy", () => {
    const using = (correct: boolean, ...names: string[]): Fields =>
      verdict(correct, { tool_calls: names.map((name) => ({ name, arguments: "{}", result: "" })) });
    const { tools } = report([
      using(true, "solver", "solver", "python"),
      using(false, "python"),
      using(false),
    ]);
    expect(tools.by_tool).toMatchObject([
      { tool: "python", rows: 2, right: 1 },
      { tool: "solver", rows: 1, right: 1 },
      { tool: null, rows: 1, right: 0 },
    ]);
    expect(tools.by_calls.map(({ calls }: Fields) => calls)).toEqual([0, 1, 3]);
    expect(report([using(true)]).tools).toBeUndefined();
  });

  it("groups by any column, even one with the name of a figure", () => {
    const { groups } = report([verdict(true, { rows: 5, tags: ["a"] })], "--by rows,tags");
    expect(groups).toMatchObject([{ input_rows: 5, tags: '["a"]', rows: 1 }]);
  });
});

describe("report", () => {
  it("says in one line what bare verdicts lack", () => {
    expect(run("report", jsonl([verdict(true)])).stdout).toMatch(/100\.0%[\s\S]*\n.*--keep all.*\n$/);
    expect(run("report", jsonl([verdict(true, { problem: "4 6" })])).stdout).not.toContain("--keep");
  });

  it("writes no code that a terminal acts on", () => {
    const model = "\x1b[2Ja\u009b\u202e\u{e0041}";
    const rows = jsonl([verdict(false, { model, reason: model, tool_calls: [{ name: model }] })]);
    for (const options of ["", "--json"])
      expect(run(`report ${options}`, rows).stdout.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\p{Cf}]/u);
    expect(JSON.parse(run("report --json", rows).stdout).groups[0].model).toBe(model);
  });

  it("goes on past a line that is no verdict, and names it", () => {
    const { status, stdout, stderr } = run(
      "report --json",
      `${jsonl([verdict(true)])}{"correct":"yes"}\n{"cor`,
    );
    expect(JSON.parse(stdout)).toMatchObject({ rows: 3, errors: 2, accuracy: 1 });
    expect([status, stderr]).toEqual([1, expect.stringContaining("line 2: correct: expected true")]);
  });

  it.each([
    ["", { problem: "4 6", completion: "24" }, "found no verdicts"],
    ["--by modle", verdict(true), "--by: no verdict has a column 'modle'"],
    ["--by constructor", verdict(true), "--by: no verdict has a column 'constructor'"],
    ["--json -o a.html", verdict(true), "--json: does not go with a page"],
    ["-o a.png", verdict(true), "--output: a report is written as"],
  ])("refuses %j on %j", (options, row, message) => {
    expect(run(`report ${options}`, jsonl([row]))).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining(message),
    });
  });
});

describeShared("report on published rollouts", () => {
  it("gives the figures of a plain count", () => {
    const files = ["reasoning_gym", "tree_of_thoughts"].map((name) =>
      sharedPath(`data/rollouts/${name}.jsonl`),
    );
    run(`verify "${files.join('" "')}" --keep all -o all.jsonl`);
    const verdicts = rowsOf(readFileSync(path("all.jsonl"), "utf8"));
    const { rows, accuracy, groups, reasons } = JSON.parse(run("report all.jsonl --json").stdout);
    const share = (some: Fields[]): number => some.filter(({ correct }) => correct).length / some.length;
    const like = (group: Fields, ...names: string[]): Fields[] =>
      verdicts.filter((row) => names.every((name) => row[name] === group[name]));

    expect([rows, accuracy]).toEqual([12_279, share(verdicts)]);
    expect(groups).toHaveLength(new Set(verdicts.map(({ model, kind }) => `${model} ${kind}`)).size);
    for (const group of groups) {
      const own = like(group, "model", "kind");
      expect([group.rows, group.accuracy]).toEqual([own.length, share(own)]);
    }
    for (const reason of reasons) expect(reason.rows).toBe(like(reason, "model", "kind", "reason").length);

    const gpt4 = like({ model: "gpt-4" }, "model");
    const hands = (some: Fields[]): number => new Set(some.map(({ problem }) => problem)).size;
    const { pass_at } = groups.find(({ model }: Fields) => model === "gpt-4");
    expect(pass_at[100]).toBeCloseTo(hands(gpt4.filter(({ correct }) => correct)) / hands(gpt4), 12);
  });
});
