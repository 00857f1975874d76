/** The shapes are those of each maker's own SDK. */
import { describe, expect, it } from "vitest";
import { verify } from "../../../dist/index.js";
import { collect, usePool } from "../../support/pool.js";

const pool = usePool();

const HAND = { kind: "game24", problem: "1 2 3 4" };
const RIGHT = "Solution: 1*2*3*4";
const WRONG = "Solution: 1+2+3+4";

async function outcomes(row: object): Promise<string[]> {
  const verdicts = await collect(pool.verify([{ ...HAND, ...row }]));
  return verdicts.map(({ error, withheld, reason }) => error ?? withheld ?? reason);
}

const said = (content: unknown, role = "assistant") => ({ role, content });
const chat = (...texts: string[]) => ({
  object: "chat.completion",
  choices: texts.map((text, index) => ({ index, message: said(text), finish_reason: "stop" })),
});
const responses = (text: string, more = {}) => ({
  object: "response",
  status: "completed",
  error: null,
  output: [
    { type: "reasoning", summary: [{ type: "summary_text", text: WRONG }] },
    { type: "message", role: "assistant", status: "completed", content: [{ type: "output_text", text }] },
  ],
  ...more,
});
const anthropic = (text: string, stop_reason = "end_turn") => ({
  type: "message",
  role: "assistant",
  content: [
    { type: "thinking", thinking: WRONG, signature: "x" },
    { type: "text", text },
  ],
  stop_reason,
});
const candidate = (text: string, finishReason = "STOP") => ({
  content: { role: "model", parts: [{ text: WRONG, thought: true }, { text }] },
  finishReason,
});
const vllm = (...outputs: [string, string][]) => ({
  request_id: "0",
  prompt: WRONG,
  outputs: outputs.map(([text, finish_reason], index) => ({ index, text, finish_reason, stop_reason: null })),
});
const batch = (body: object, status_code = 200) => ({
  custom_id: "a",
  response: { status_code, body },
  error: null,
});
const saved = (type: string, content: string) => ({ type, data: { content, type, additional_kwargs: {} } });

describe("a server's response", () => {
  it.each<[string, object, string[]]>([
    ["OpenAI's chat", chat(WRONG, RIGHT), ["wrong_value", "ok"]],
    ["OpenAI's text completion", { choices: [{ text: RIGHT, finish_reason: "length" }] }, ["truncated"]],
    ["OpenAI's Responses", responses(RIGHT), ["ok"]],
    [
      "an incomplete one",
      responses(RIGHT, { status: "incomplete", incomplete_details: { reason: "max_output_tokens" } }),
      ["truncated"],
    ],
    ["OpenAI's batch of chats", batch(chat(RIGHT, WRONG)), ["ok", "wrong_value"]],
    ["OpenAI's batch of Responses", batch(responses(RIGHT)), ["ok"]],
    ["Anthropic's message", anthropic(RIGHT), ["ok"]],
    ["a cut one", anthropic(RIGHT, "max_tokens"), ["truncated"]],
    [
      "Anthropic's batch",
      { custom_id: "a", result: { type: "succeeded", message: anthropic(RIGHT) } },
      ["ok"],
    ],
    ["Gemini's", { candidates: [candidate(RIGHT), candidate(RIGHT, "MAX_TOKENS")] }, ["ok", "truncated"]],
    ["Gemini's batch", { key: "a", response: { candidates: [candidate(RIGHT)] } }, ["ok"]],
    ["vLLM's", vllm([WRONG, "stop"], [RIGHT, "stop"], [RIGHT, "length"]), ["wrong_value", "ok", "truncated"]],
  ])("gets a verdict for each choice: %s", async (_name, response, reasons) => {
    expect(await outcomes({ response })).toEqual(reasons);
    expect(await outcomes({ completions: [response] })).toEqual(reasons);
  });

  it.each([batch(chat(RIGHT)), chat(RIGHT), { candidates: [candidate(RIGHT)] }])(
    "may itself be the row: %j",
    async (row) => expect(await outcomes(row)).toEqual(["ok"]),
  );

  it.each<[object, RegExp]>([
    [{ error: { message: "Rate limit reached", type: "requests" } }, /server's error.*Rate limit/],
    [
      { type: "error", error: { type: "overloaded_error", message: "Overloaded" } },
      /server's error.*Overloaded/,
    ],
    [{ object: "error", message: "too long", code: 400 }, /server's error.*too long/],
    [batch({ error: { message: "No such model" } }, 404), /server's error.*No such model/],
    [{ custom_id: "a", result: { type: "expired" } }, /server's error/],
    [responses("", { status: "in_progress" }), /in_progress/],
    [{ promptFeedback: { blockReason: "SAFETY" } }, /blocked: SAFETY/],
    [{ candidates: [candidate(RIGHT, "RECITATION")] }, /ended by the server/],
    [vllm([RIGHT, "abort"]), /ended by the server/],
    [{ choices: [] }, /without any choice/],
    [{ a: [1] }, /no text, message or response.*--map/],
    [{ generated: RIGHT }, /no text, message or response/],
    [[said(RIGHT, "narrator")], /no text, message or response/],
    [[RIGHT, WRONG], /--map completions/],
  ])("is an error, not a wrong answer, in %j", async (response, cause) => {
    expect(await outcomes({ response })).toEqual([expect.stringMatching(cause)]);
  });

  it("that failed is told from a user's own column of errors", async () => {
    expect(await outcomes({ completion: RIGHT, error: "none" })).toEqual(["ok"]);
    expect(await outcomes({ completion: null, error: "timeout" })).toEqual([
      expect.stringMatching(/timeout/),
    ]);
  });
});

describe("in a chat", () => {
  it.each<[string, unknown[]]>([
    ["a few-shot example", [said("?", "user"), said(RIGHT), said("?", "user"), said("No idea.")]],
    ["LangChain's saved user", [saved("human", RIGHT), saved("ai", "No idea.")]],
    [
      "LangChain's dumped user",
      [
        { lc: 1, id: ["langchain", "schema", "messages", "HumanMessage"], kwargs: { content: RIGHT } },
        { lc: 1, id: ["langchain", "schema", "messages", "AIMessage"], kwargs: { content: "No idea." } },
      ],
    ],
    [
      "ShareGPT's user",
      [
        { from: "human", value: RIGHT },
        { from: "gpt", value: "No idea." },
      ],
    ],
  ])("nothing is paid for %s", (_name, messages) => {
    expect(verify({ ...HAND, messages })).toMatchObject({ reason: "no_answer", reward: 0 });
  });

  it("a tool's result in a user's message is no new question", () => {
    const result = said([{ type: "tool_result", tool_use_id: "a", content: "24" }], "user");
    expect(
      verify({ ...HAND, messages: [said("?", "user"), said(RIGHT), result, said("Done.")] }).reward,
    ).toBe(1);
  });
});
