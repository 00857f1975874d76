/** Where a reply's reasoning ends, where the reply does, and how a server says that it was cut off. */
import { describe, expect, it } from "vitest";
import { step, verify } from "../../../dist/index.js";

const HAND = { kind: "game24", problem: "1 2 3 4" } as const;
const RIGHT = "Solution: 1*2*3*4";
const WRONG = "Solution: 1+2+3+4";
const judged = (row: object, options = {}) => verify({ ...HAND, ...row }, options);
const reasonOf = (completion: unknown, row = {}) => judged({ completion, ...row }).reason;

describe.each([
  ["<think>", "</think>"],
  ["<THINKING>", "</THINKING>"],
  ["<thought>", "</thought>"],
  ["<reasoning>", "</reasoning>"],
  ["[THINK]", "[/THINK]"],
  ["<seed:think>", "</seed:think>"],
  ["◁think▷", "◁/think▷"],
  ["<|begin_of_thought|>", "<|end_of_thought|><|begin_of_solution|>"],
  ["<|channel>thought\n", "<channel|>"],
  ["<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>"],
  ["analysis", "assistantfinal"],
])("reasoning in %j and %j", (open, close) => {
  it("is no answer, right or wrong", () => {
    expect(reasonOf(`${open}${RIGHT}${close}I give up.`)).toBe("no_answer");
    expect(reasonOf(`${open}${WRONG}${close}1*2*3*4`)).toBe("ok");
    expect(reasonOf(`${RIGHT}${close}${WRONG}`)).toBe("wrong_value");
    expect(step(HAND, `${open}1 + 2 = 3${close}3 * 4 = 12`).row.state).toBe("(3 * 4), 1, 2");
  });

  it("must end, though it may be empty", () => {
    expect(reasonOf(`${open}${RIGHT}`)).toBe("truncated");
    expect(judged({ completion: `${close}${RIGHT}` }, { thinking: true }).reward).toBe(1);
  });

  it.runIf(open !== "analysis")("may be opened by the prompt", () => {
    const prompt = `Make 24.<|assistant|>${open}\n`;
    expect([RIGHT, `${close}${RIGHT}`].map((reply) => reasonOf(reply, { prompt }))).toEqual([
      "truncated",
      "ok",
    ]);
    expect(reasonOf(RIGHT, { prompt: prompt + close })).toBe("ok");
  });
});

describe("reasoning", () => {
  it("is not ended by the marks of a block inside it", () => {
    expect(reasonOf(`<think><thought>hm</thought>${RIGHT}`)).toBe("truncated");
  });

  it("is told from the answer where TRL's older parser has renamed the final channel", () => {
    const next = "<|end|><|start|>assistant<|channel|>analysis<|message|>";
    expect(reasonOf(`${WRONG}${next}1*2*3*4`)).toBe("ok");
    expect(reasonOf(`<|channel|>analysis<|message|>${WRONG}${next}${RIGHT}`)).toBe("truncated");
  });

  it("is not opened by a mention", () => {
    expect(reasonOf(RIGHT, { prompt: "You may use <think> tags. Make 24." })).toBe("ok");
    expect(reasonOf(`analysis: multiply them all.\n${RIGHT}`)).toBe("ok");
  });

  it.each<object>([
    { content: RIGHT, reasoning: "" },
    { content: RIGHT, reasoning_content: "" },
    {
      content: [
        { type: "thinking", thinking: [{ type: "text", text: WRONG }] },
        { type: "text", text: RIGHT },
      ],
    },
    { parts: [{ text: RIGHT }, { text: WRONG, thought: true }] },
  ])("that came apart is over: %j", (message) => {
    expect(judged({ completion: [{ role: "assistant", ...message }] }, { thinking: true }).reward).toBe(1);
  });

  it("that is null says nothing", () => {
    const completion = [{ role: "assistant", content: RIGHT, reasoning_content: null }];
    expect(judged({ completion }, { thinking: true }).reason).toBe("truncated");
  });
});

it.each([
  "<|endoftext|>",
  "<|im_end|>",
  "<|eot_id|>",
  "<｜end▁of▁sentence｜>",
  "</s>",
  "<end_of_turn>",
  "<|end|>",
])("a reply ends at %s", (token) => {
  expect(reasonOf(`${RIGHT}${token}Now 1 + 1.<think>${WRONG}`)).toBe("ok");
  expect(reasonOf(`${WRONG}${token}</think>${RIGHT}`)).toBe("wrong_value");
  expect(reasonOf(`<think>${token}</think>${RIGHT}`)).toBe("truncated");
});

describe("a reply that was cut off", () => {
  const said = (content: string) => ({ role: "assistant", content });

  it.each<(text: string) => object>([
    ...["length", "model_length", "max_tokens", "MAX_TOKENS", { type: "length" }].map(
      (finish_reason) => (completion: string) => ({ completion, finish_reason }),
    ),
    (completion) => ({ completion, stop_reason: "max_tokens" }),
    (completion) => ({ completion, finishReason: "MAX_TOKENS" }),
    (completion) => ({ completion, status: "incomplete" }),
    (text) => ({ response: { choices: [{ message: said(text), finish_reason: "length" }] } }),
    (text) => ({ response: { ...said(text), stop_reason: "max_tokens" } }),
    (text) => ({ completion: [{ ...said(text), status: "incomplete" }] }),
  ])("is never paid, and is correct only with a whole marked answer (%#)", (rollout) => {
    expect([RIGHT, "1*2*3*4", WRONG].map((text) => judged(rollout(text)))).toMatchObject([
      { correct: true, reward: 0, withheld: "truncated", reason: "ok" },
      { correct: false, reward: 0, withheld: null, reason: "truncated" },
      { correct: false, reward: 0, withheld: null, reason: "wrong_value" },
    ]);
  });

  it("may be one of several", () => {
    const verdicts = verify({ ...HAND, completions: [RIGHT, RIGHT], finish_reason: ["length", "stop"] });
    expect(verdicts.map(({ reward }) => reward)).toEqual([0, 1]);
  });
});

it("a later turn can take an answer back", () => {
  const turns = [RIGHT, "That is wrong."].map((content) => ({ role: "assistant", content }));
  expect(reasonOf(turns)).toBe("no_answer");
});
