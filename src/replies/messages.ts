/** Reads chat messages as the model's turns: who wrote each, which part is reasoning, and how the last one ended. */
import { badRow, quote } from "../errors.js";
import type { Fields } from "../kinds/kind.js";
import { isFields, isGiven } from "../kinds/values.js";

/** One message of the model's. */
export interface Turn {
  text: string;
  /** Its reasoning, if that came apart from the text. Even an empty one shows that the reasoning is over. */
  reasoning: string | undefined;
}

/** `unknown` means that the caller cannot tell whether a reply was cut off, so its text decides. */
export type Finish = "whole" | "cut" | "unknown";

export interface Reply {
  turns: Turn[];
  /** How many of the turns came before the last question, as the examples of a few-shot prompt do. */
  earlier: number;
  finish: Finish;
}

/** The servers' names for a reply that ran into a limit. */
const CUT = /^(?:(?:model_)?length|max_(?:output_)?tokens|model_context_window_exceeded)$/i;
/** The servers' names for a reply that they aborted or filtered, whose text says nothing about the model. */
const FAILED =
  /^(?:error|abort|insufficient_system_resource|content_filter|safety|recitation|blocklist|prohibited_content|spii)$/i;

export function isCutOff(reason: string | null): boolean {
  return CUT.test(reason ?? "");
}

/** Reads the finish reason of a row, a choice or a message. Throws a row error if the server ended the reply. */
export function readFinish(holder: Fields, column: string): Finish {
  const given = holder.finish_reason ?? holder.finishReason ?? holder.stop_reason ?? holder.done_reason;
  const reason = isFields(given) ? given.type : given;
  if (typeof reason === "string" && FAILED.test(reason))
    throw badRow(column, `was ended by the server, with ${quote(reason)}`);
  if (holder.status === "incomplete" || holder.truncated === true || holder.is_truncated === true)
    return "cut";
  if (typeof reason !== "string") return "whole";
  return isCutOff(reason) ? "cut" : reason === "unknown" ? reason : "whole";
}

export function reasoningOf({ reasoning, reasoning_content, thinking }: Fields): string | undefined {
  const given = reasoning_content || reasoning || thinking || (reasoning_content ?? reasoning ?? thinking);
  return typeof given === "string" ? given : undefined;
}

const REASONING_PARTS = ["thinking", "reasoning", "redacted_thinking"];
/** Matches the parts of a user's message that only return a tool's result. */
const RESULT_PART = /_result$|^function_?response$/i;

function isThought(part: unknown): part is Fields {
  return isFields(part) && (part.thought === true || REASONING_PARTS.includes(part.type as string));
}

function textOfPart(part: unknown): string {
  if (!isFields(part)) return typeof part === "string" || typeof part === "number" ? String(part) : "";
  return typeof part.text === "string" ? part.text : "";
}

function itemsOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : isGiven(value) ? [value] : [];
}

function partsOf(message: Fields): unknown[] {
  return itemsOf(message.content ?? message.parts ?? message.text ?? message.value);
}

export function turnOf(message: Fields): Turn {
  if (typeof message.content === "string") return { text: message.content, reasoning: reasoningOf(message) };
  const parts = partsOf(message);
  const thoughts = parts.filter(isThought).flatMap((part) => itemsOf(part.thinking ?? part));
  return {
    text: parts.map((part) => (isThought(part) ? "" : textOfPart(part))).join(""),
    reasoning: parts.some(isThought) ? thoughts.map(textOfPart).join("") : reasoningOf(message),
  };
}

type Speaker = "model" | "user" | "other";

const SPEAKERS: readonly [Speaker, RegExp][] = [
  ["model", /^(?:assistant|model|gpt|ai|bot|chatbot)(?:Message(?:Chunk)?)?$/i],
  ["user", /^(?:user|human)(?:Message)?$/i],
  [
    "other",
    /^(?:system|developer|tool|function|ipython|observation|environment|reasoning|\w+_call(?:_output)?)(?:Message)?$/i,
  ],
];

/** LangChain saves a message as `{ type, data }` or `{ id: [..., "AIMessage"], kwargs }`, and nests what the server added. */
function flattened(item: Fields): Fields {
  const type = Array.isArray(item.id) ? item.id.at(-1) : item.type;
  const message = [item.kwargs, item.data].find(isFields) ?? item;
  const added = [message.response_metadata, message.additional_kwargs].filter(isFields);
  return added.length === 0 && message === item ? item : Object.assign({}, ...added, message, { type });
}

function speakerOf(message: Fields): Speaker | undefined {
  const name = message.role ?? message.from ?? message.type;
  const speaker = typeof name === "string" ? SPEAKERS.find(([, names]) => names.test(name))?.[0] : undefined;
  const isResult = (part: unknown): boolean =>
    isFields(part) &&
    [part.type, ...Object.keys(part).filter((key) => part[key])].some((key) => RESULT_PART.test(`${key}`));
  return speaker === "user" && partsOf(message).some(isResult) ? "other" : speaker;
}

function isPart(item: unknown): boolean {
  if (!isFields(item) || isGiven(item.role ?? item.from ?? item.content)) return false;
  return (
    typeof item.text === "string" || item.type === "tool_use" || item.type === "refusal" || isThought(item)
  );
}

function unknownShape(column: string, value: unknown): Error {
  return badRow(
    column,
    `${quote(value)} is no text, message or response that finestep knows; name the text with --map completion=COLUMN`,
  );
}

/** Pairs each message with its speaker. A message without a role counts as the model's only if it is the only one. */
function readChat(value: unknown, column: string): [Speaker, Fields][] {
  const items = itemsOf(value);
  const [first] = items;
  if (items.length === 1 && (typeof first === "string" || typeof value === "number"))
    return [["model", { content: String(first) }]];
  if (items.length > 1 && items.every((item) => typeof item === "string"))
    throw badRow(column, "is a list of texts; if each is a reply, give --map completions=COLUMN");
  if (items.length > 0 && items.every(isPart))
    return [["model", isFields(value) ? { ...value, content: items } : { content: items }]];
  return items.map((item) => {
    if (!isFields(item)) throw unknownShape(column, value);
    const message = flattened(item);
    const isNameless =
      items.length === 1 &&
      !isGiven(message.role ?? message.from) &&
      ("content" in message || "parts" in message);
    const speaker = speakerOf(message) ?? (isNameless ? "model" : undefined);
    const isUnreadable = (part: unknown): boolean => isFields(message.content) && !isPart(part);
    if (!speaker || (speaker === "model" && partsOf(message).some(isUnreadable)))
      throw unknownShape(column, item);
    return [speaker, message];
  });
}

/** Takes text, a message, or a list of messages or of content parts. Throws a row error. */
export function messagesIn(value: unknown, column: string): Reply {
  const reply: Reply = { turns: [], earlier: 0, finish: "whole" };
  /** The Responses API has the reasoning as an item of its own, before the message. */
  let reasoning: string | undefined;
  let last: Fields | undefined;
  for (const [speaker, message] of readChat(value, column)) {
    if (speaker === "user") reply.earlier = reply.turns.length;
    if (message.type === "reasoning") reasoning = "";
    if (speaker !== "model") continue;
    const turn = turnOf(message);
    reply.turns.push({ text: turn.text, reasoning: turn.reasoning ?? reasoning });
    last = message;
  }
  if (last) reply.finish = readFinish(last, column);
  return reply;
}
