/** The forms of a rollout, the options of `verify`, and its limits. */
import { describe, expect, it } from "vitest";
import { verify } from "../../../dist/index.js";

const HAND = { kind: "game24", problem: "1 2 3 4" };
const RIGHT = "Solution: 1*2*3*4";
const WRONG = "Solution: 1+2+3+4";
const said = (content: unknown, role = "assistant") => ({ role, content });
const reasonOf = (row: object, options = {}) => verify({ ...HAND, ...row }, options).reason;

describe("the forms of a rollout", () => {
  it.each<[string, object, string]>([
    ["raw_output", { raw_output: RIGHT }, "ok"],
    ["response beside a null column", { completion: null, response: RIGHT }, "ok"],
    ["a null reply", { completion: null }, "no_answer"],
    ["one message", { completion: said(RIGHT) }, "ok"],
    ["a whole chat", { messages: [said(WRONG, "user"), said(RIGHT)] }, "ok"],
    [
      "an answer that only the user gave",
      { completion: [said(RIGHT, "user"), said("No idea.")] },
      "no_answer",
    ],
    ["an answer that only a tool gave", { completion: [said(null), said(RIGHT, "tool")] }, "no_answer"],
    ["an answer after a tool turn", { completion: [said(WRONG), said("10", "tool"), said(RIGHT)] }, "ok"],
    ["an answer before a tool turn", { completion: [said(RIGHT), said("24", "tool"), said("Done.")] }, "ok"],
    ["a changed answer", { completion: [said(RIGHT), said("Sure?", "user"), said(WRONG)] }, "wrong_value"],
    [
      "content parts",
      { completion: [said(["Solution: ", "1*2*3*4"].map((text) => ({ type: "text", text })))] },
      "ok",
    ],
    ["a reasoning part", { completion: [said([{ type: "reasoning", text: RIGHT }])] }, "no_answer"],
    ["a server's response", { response: { choices: [{ message: said(RIGHT) }] } }, "ok"],
    ["a reply cut off by the limit", { completion: "Try 1+2", finish_reason: "length" }, "truncated"],
  ])("reads %s", (_, row, reason) => {
    expect(reasonOf(row)).toBe(reason);
  });

  it("numbers the verdicts of a completions list", () => {
    expect(verify({ ...HAND, completions: [RIGHT, [said(WRONG)], ""] })).toMatchObject([
      { sample: 0, reward: 1 },
      { sample: 1, reward: 0 },
      { sample: 2, reason: "no_answer" },
    ]);
  });

  it("takes the puzzle and the task from ground_truth", () => {
    const ground_truth = JSON.stringify({ ...HAND, state: "(1 * 2), 3, 4", task: "check" });
    for (const row of [{ ground_truth }, { reward_model: { ground_truth } }])
      expect(verify({ ...row, completion: "Answer: (A)" })).toMatchObject({ task: "check", reward: 1 });
  });

  it("follows a trace through the model's turns alone", () => {
    const completion = [said("1 * 2 = 2"), said("2 + 3 = 5", "tool"), said("2 * 3 = 6"), said("6 * 4 = 24")];
    expect(reasonOf({ task: "trace", completion })).toBe("ok");
  });

  it.each<[object, RegExp]>([
    [{}, /^completion: is missing/],
    [{ completions: [] }, /^completions: is empty/],
    [{ completions: ["1 * 2 = 2"], labels: [true] }, /prm row/],
    [{ state: "1, 2, 3, 4", completion: RIGHT }, /^task: is missing/],
    [{ task: "guess", completion: RIGHT }, /^task: expected one of/],
    [{ problem: "1 1 1 1", task: "transition", completion: "" }, /^parent: is missing/],
  ])("refuses %j", (row, message) => {
    expect(() => reasonOf(row)).toThrow(message);
  });
});

describe("options", () => {
  it("with thinking, wants reasoning that has ended", () => {
    const rows = [
      { completion: RIGHT },
      { completion: `so</think>${RIGHT}` },
      { completion: RIGHT, reasoning_content: "so" },
      { completion: [{ ...said(RIGHT), reasoning: "so" }] },
    ];
    expect(rows.map((row) => reasonOf(row, { thinking: true }))).toEqual(["truncated", "ok", "ok", "ok"]);
  });

  it("with strict, keeps an unmarked answer correct but gives it 0", () => {
    expect(verify({ ...HAND, completion: "1*2*3*4" }, { strict: true })).toMatchObject({
      correct: true,
      reward: 0,
    });
  });

  it("gives null when the budget runs out", () => {
    const row = { kind: "game24", problem: "1 1 1 1 1 1 1 = 1000", completion: "Answer: (B)" };
    const spent = { correct: null, reward: null, reason: "budget", solvable: null };
    expect(verify(row, { task: "check", budget: 1 })).toMatchObject(spent);
    const moved = { ...row, completion: "Next state: (1 + 1), 1, 1, 1, 1, 1" };
    expect(verify(moved, { task: "transition", budget: 1 })).toMatchObject(spent);
  });
});

describe("limits", () => {
  it("stops reading a trace that loops", () => {
    const { reason, steps } = verify({
      ...HAND,
      task: "trace",
      completion: "1 * 2 = 2\nundo\n".repeat(50_000),
    });
    expect([reason, steps?.length]).toEqual(["truncated", 20_000]);
  });
});
