/**
 * Takes a model's replies out of a server's response. An unknown shape and a server's error are both row errors,
 * because grading them as text would count a wrong answer that the model never gave.
 */
import { badRow, quote } from "../errors.js";
import type { Fields } from "../kinds/kind.js";
import { isFields, isGiven } from "../kinds/values.js";
import { type Finish, messagesIn, type Reply, readFinish } from "./messages.js";

/** Gives a reply for each choice, or nothing if the value is not this container. */
type Container = (body: Fields, column: string) => Reply[] | undefined;

export function serverFailure(column: string, error: unknown): Error {
  const inner = isFields(error) && isFields(error.error) ? error.error : error;
  return badRow(
    column,
    `holds a server's error, not a reply: ${quote(isFields(inner) ? (inner.message ?? inner) : inner)}`,
  );
}

/** Applies a container's finish to its replies. A reply that was cut off stays so. */
export function withFinish(replies: Reply[], finish: Finish): Reply[] {
  return finish === "whole"
    ? replies
    : replies.map((reply) => (reply.finish === "cut" ? reply : { ...reply, finish }));
}

function readChoices(choices: unknown[], column: string, read: (choice: Fields) => unknown): Reply[] {
  if (choices.length === 0) throw badRow(column, "holds a response without any choice");
  return choices.flatMap((choice) => {
    if (!isFields(choice)) return repliesIn(choice, column);
    if (choice.error) throw serverFailure(column, choice.error);
    const finish = readFinish(choice, column);
    const message = read(choice);
    if (!isGiven(message) && finish !== "cut")
      throw badRow(column, `has a choice without a message: ${quote(choice)}`);
    return withFinish(repliesIn(message, column), finish);
  });
}

const serverError: Container = (body, column) => {
  const { error, object, status_code: status, promptFeedback, prompt_feedback } = body;
  const feedback = promptFeedback ?? prompt_feedback;
  const blocked = isFields(feedback) ? (feedback.blockReason ?? feedback.block_reason) : undefined;
  if (blocked) throw serverFailure(column, `the prompt was blocked: ${blocked}`);
  if (error || object === "error") throw serverFailure(column, error || body);
  if (typeof status === "number" && status >= 400)
    throw serverFailure(column, body.body ?? `status ${status}`);
  return undefined;
};

/** A line of OpenAI's or vLLM's batch output, and its `response`. Gemini's has a `response` too. */
const batchLine: Container = ({ response, body, status_code: status }, column) => {
  const inner = status === undefined ? response : body;
  return isFields(inner) ? repliesIn(inner, column) : undefined;
};

/** A line of Anthropic's batch results, and its `result`. */
const batchResult: Container = (line, column) => {
  const { type, message } = isFields(line.result) ? line.result : line;
  if (type === "errored" || type === "canceled" || type === "expired")
    throw serverFailure(column, line.result ?? type);
  return type === "succeeded" ? repliesIn(message, column) : undefined;
};

/** OpenAI's chat and text completions, which most servers follow. */
const completion: Container = ({ choices }, column) =>
  Array.isArray(choices) ? readChoices(choices, column, ({ message, text }) => message ?? text) : undefined;

/** Reads one choice of a completion on its own, or Ollama's response. */
const choice: Container = (body, column) =>
  isFields(body.message) ? readChoices([body], column, ({ message }) => message) : undefined;

/** OpenAI's Responses. */
const responses: Container = (body, column) => {
  const { output, status } = body;
  if (!Array.isArray(output)) return undefined;
  if (isGiven(status) && status !== "completed" && status !== "incomplete")
    throw serverFailure(column, `its status is ${status}`);
  const { reason } = isFields(body.incomplete_details) ? body.incomplete_details : ({} as Fields);
  return withFinish([messagesIn(output, column)], readFinish({ finish_reason: reason, status }, column));
};

/** Gemini leaves out the parts of a reply that spent all its tokens on thought. */
const gemini: Container = ({ candidates }, column) =>
  Array.isArray(candidates)
    ? readChoices(candidates, column, ({ content }) =>
        isFields(content) ? { parts: [], ...content } : content,
      )
    : undefined;

/** vLLM's `RequestOutput`. */
const vllm: Container = ({ outputs }, column) =>
  Array.isArray(outputs) ? readChoices(outputs, column, ({ text }) => text) : undefined;

const CONTAINERS = [serverError, completion, responses, gemini, vllm, batchResult, batchLine, choice];

/** Returns undefined unless the object is a server's response. */
export function repliesInResponse(body: Fields, column: string): Reply[] | undefined {
  for (const container of CONTAINERS) {
    const replies = container(body, column);
    if (replies) return replies;
  }
  return undefined;
}

/** Takes text, a message, a list of messages or content parts, or a server's whole response. Throws a row error. */
export function repliesIn(value: unknown, column: string): Reply[] {
  return (isFields(value) && repliesInResponse(value, column)) || [messagesIn(value, column)];
}

const CONTAINER_KEYS = ["role", "from", "choices", "candidates", "outputs", "status_code", "error", "lc"];

/** Whether a value that a table held as text is messages or a response, and not a model's own list or object. */
export function isReplyContainer(value: unknown): boolean {
  const first: unknown = Array.isArray(value) ? value[0] : value;
  if (!isFields(first)) return false;
  const isTyped = "type" in first && ["content", "text", "data", "thinking"].some((name) => name in first);
  return isTyped || first.object === "response" || CONTAINER_KEYS.some((name) => name in first);
}
