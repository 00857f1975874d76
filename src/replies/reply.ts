/** A model's text as it arrives in a rollout, and what came with it on how it began and ended. */
import { badRow } from "../errors.js";
import type { Fields } from "../kinds/kind.js";
import { isFields } from "../kinds/values.js";
import { afterReasoning, opensReasoning } from "./reasoning.js";

/** The columns that may hold the model's text, the first that is present counting. */
export const REPLY_COLUMNS = ["completion", "raw_output", "response", "completions", "messages"] as const;

/** The columns that say how a reply ended, and those that hold its reasoning. */
export const ENDING_COLUMNS = [
  ...["finish_reason", "finish_reasons", "finishReason", "stop_reason", "done_reason"],
  ...["status", "truncated", "is_truncated", "reasoning", "reasoning_content", "thinking"],
];

/** One message of the model's. */
export interface Turn {
  text: string;
  /** Its reasoning, if that came apart from the text. Even an empty one shows that the reasoning is over. */
  reasoning: string | undefined;
}

/** `unknown` is for a caller that sees cut replies but cannot tell them, and leaves it to the text. */
type Finish = "whole" | "cut" | "unknown";

export interface Reply {
  turns: Turn[];
  finish: Finish;
}

const MODEL_ROLES = ["assistant", "model", "gpt", "ai", undefined];
const REASONING_PARTS = ["thinking", "reasoning", "redacted_thinking"];
/** The servers' names for a reply that ran into a limit. */
const CUT = /^(?:(?:model_)?length|max_(?:output_)?tokens|model_context_window_exceeded)$/i;

/** Of a row, a server's response, a choice or a message. */
export function finishOf(holder: Fields): Finish {
  if (holder.status === "incomplete" || holder.truncated === true || holder.is_truncated === true)
    return "cut";
  const given = holder.finish_reason ?? holder.finishReason ?? holder.stop_reason ?? holder.done_reason;
  const reason = isFields(given) ? given.type : given;
  if (typeof reason !== "string") return "whole";
  return CUT.test(reason) ? "cut" : reason === "unknown" ? reason : "whole";
}

function reasoningOf({ reasoning, reasoning_content, thinking }: Fields): string | undefined {
  const given = reasoning_content || reasoning || thinking || (reasoning_content ?? reasoning ?? thinking);
  return typeof given === "string" ? given : undefined;
}

function isThought(part: unknown): part is Fields {
  return isFields(part) && (part.thought === true || REASONING_PARTS.includes(part.type as string));
}

function textOfPart(part: unknown): string {
  if (!isFields(part)) return typeof part === "string" || typeof part === "number" ? String(part) : "";
  return typeof part.text === "string" ? part.text : "";
}

function itemsOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [value];
}

export function turnOf(message: Fields): Turn {
  if (typeof message.content === "string") return { text: message.content, reasoning: reasoningOf(message) };
  const parts = itemsOf(message.content ?? message.parts ?? message.text ?? message.value);
  const thoughts = parts.filter(isThought).flatMap((part) => itemsOf(part.thinking ?? part));
  return {
    text: parts.map((part) => (isThought(part) ? "" : textOfPart(part))).join(""),
    reasoning: parts.some(isThought) ? thoughts.map(textOfPart).join("") : reasoningOf(message),
  };
}

/** Takes text, a message, a list of messages or content parts, or a server's whole response. */
export function replyOf(value: unknown, row: Fields): Reply {
  const reasoning = reasoningOf(row);
  if (typeof value === "string") return { turns: [{ text: value, reasoning }], finish: finishOf(row) };
  const choice = isFields(value) && Array.isArray(value.choices) ? value.choices[0] : value;
  const items = itemsOf(isFields(choice) ? (choice.message ?? choice) : choice);
  const areMessages =
    items.every(isFields) && items.some((item) => "role" in item || "from" in item || "content" in item);
  const messages = (areMessages ? (items as Fields[]) : [{ content: items }]).filter(({ role, from }) =>
    MODEL_ROLES.includes((role ?? from) as string),
  );
  const turns = messages.map(turnOf);
  for (const turn of turns) turn.reasoning ??= reasoning;
  const isCut = [value, choice, messages.at(-1)].some((one) => isFields(one) && finishOf(one) === "cut");
  return { turns, finish: isCut ? "cut" : finishOf(row) };
}

/** The replies of a rollout. `isList` tells a `completions` list, even of one. */
export function repliesOf(row: Fields): { replies: Reply[]; isList: boolean } {
  if (typeof row.completion === "string") return { replies: [replyOf(row.completion, row)], isList: false };
  // A table that mixes layouts has nulls in the columns of the others.
  const column =
    REPLY_COLUMNS.find((name) => row[name] !== undefined && row[name] !== null) ??
    REPLY_COLUMNS.find((name) => row[name] === null);
  if (column === undefined)
    throw badRow("completion", "is missing; raw_output, response or completions will do too");
  const value = row[column];
  if (column !== "completions" || !Array.isArray(value))
    return { replies: [replyOf(value, row)], isList: false };
  if (Array.isArray(row.labels))
    throw badRow("completions", "are the labelled steps of a prm row, not replies");
  if (value.length === 0) throw badRow("completions", "is empty");
  const reasons = row.finish_reasons ?? row.finish_reason;
  const rowOf = (index: number): Fields =>
    Array.isArray(reasons) ? { ...row, finish_reason: reasons[index] } : row;
  return { replies: value.map((item, index) => replyOf(item, rowOf(index))), isList: true };
}

/** Whether a rollout's `prompt` opened the reasoning: as text, or in a last message that the model went on from. */
export function promptOpensReasoning({ prompt }: Fields): boolean {
  if (typeof prompt === "string") return opensReasoning(prompt);
  const last: unknown = Array.isArray(prompt) ? prompt.at(-1) : undefined;
  return isFields(last) && last.role === "assistant" && opensReasoning(`assistant:${turnOf(last).text}`);
}

/** What a turn says after its reasoning. Nothing when that never ends. */
export function spokenText({ text, reasoning }: Turn, thinking: boolean): string | undefined {
  return afterReasoning(text, thinking && reasoning === undefined);
}
