/** A model's text as it arrives in a rollout, and the part of it that is graded. */
import { badRow } from "../errors.js";
import type { Fields } from "../kinds/kind.js";
import { isFields } from "../kinds/values.js";

/** The columns that may hold the model's text, the first that is present counting. */
export const REPLY_COLUMNS = ["completion", "raw_output", "response", "completions", "messages"] as const;

/** One message of the model's. */
interface Turn {
  text: string;
  /** Whether its reasoning came apart from the text. */
  reasonedApart: boolean;
}

export interface Reply {
  turns: Turn[];
  /** Whether the server says that it hit the token limit. */
  hitLimit: boolean;
}

const THINK_TAG = /<\/?think>/gi;
const MODEL_ROLES = ["assistant", "model", "gpt", "ai", undefined];
const REASONING_PARTS = ["thinking", "reasoning", "redacted_thinking"];

function hasText(value: unknown): boolean {
  return typeof value === "string" && value !== "";
}

function hasReasoning({ reasoning, reasoning_content, thinking }: Fields): boolean {
  return hasText(reasoning) || hasText(reasoning_content) || hasText(thinking);
}

function textOfPart(part: unknown): string {
  if (!isFields(part)) return typeof part === "string" || typeof part === "number" ? String(part) : "";
  return typeof part.text === "string" && !REASONING_PARTS.includes(part.type as string) ? part.text : "";
}

function itemsOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [value];
}

function turnOf(message: Fields): Turn {
  if (typeof message.content === "string")
    return { text: message.content, reasonedApart: hasReasoning(message) };
  const parts = itemsOf(message.content ?? message.text ?? message.value);
  const reasonedApart =
    hasReasoning(message) ||
    parts.some((part) => isFields(part) && REASONING_PARTS.includes(part.type as string));
  return { text: parts.map(textOfPart).join(""), reasonedApart };
}

/** Takes text, a message, a list of messages or content parts, or a server's whole response. */
export function replyOf(value: unknown, row: Fields): Reply {
  let hitLimit = row.finish_reason === "length";
  let turns: Turn[];
  if (typeof value === "string") {
    turns = [{ text: value, reasonedApart: false }];
  } else {
    const choice = isFields(value) && Array.isArray(value.choices) ? value.choices[0] : value;
    if (isFields(choice)) hitLimit ||= choice.finish_reason === "length";
    const items = itemsOf(isFields(choice) ? (choice.message ?? choice) : choice);
    const areMessages =
      items.every(isFields) && items.some((item) => "role" in item || "from" in item || "content" in item);
    const messages = areMessages ? (items as Fields[]) : [{ content: items }];
    turns = messages.filter(({ role, from }) => MODEL_ROLES.includes((role ?? from) as string)).map(turnOf);
  }
  if (hasReasoning(row)) for (const turn of turns) turn.reasonedApart = true;
  return { turns, hitLimit };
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
  return { replies: value.map((item) => replyOf(item, row)), isList: true };
}

/** What follows the reasoning, or nothing when that never ends. With `thinking`, the prompt opened it. */
export function afterReasoning({ text, reasonedApart }: Turn, thinking: boolean): string | undefined {
  let start = 0;
  let isOpen = thinking && !reasonedApart;
  // Looking for one character is several times as fast as a pattern.
  const first = text.indexOf("<");
  THINK_TAG.lastIndex = first;
  while (first >= 0 && THINK_TAG.test(text)) {
    isOpen = text[THINK_TAG.lastIndex - "/think>".length] !== "/";
    start = THINK_TAG.lastIndex;
  }
  return isOpen ? undefined : text.slice(start);
}
