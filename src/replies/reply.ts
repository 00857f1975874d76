/** Finds the replies in a rollout's columns, with what the row says of how they began and ended. */
import { badRow } from "../errors.js";
import type { Fields } from "../kinds/kind.js";
import { unwrapped } from "../kinds/literal.js";
import { isFields, isGiven } from "../kinds/values.js";
import { repliesIn, repliesInResponse, serverFailure, withFinish } from "./containers.js";
import { type Reply, readFinish, reasoningOf, type Turn, turnOf } from "./messages.js";
import { afterReasoning, opensReasoning } from "./reasoning.js";

/** The model's text is in the first of these columns that a row has. */
export const REPLY_COLUMNS = ["completion", "raw_output", "response", "completions", "messages"] as const;

/** The columns that say how a reply ended, and those that hold its reasoning. */
export const ENDING_COLUMNS = [
  ...["finish_reason", "finish_reasons", "finishReason", "stop_reason", "done_reason"],
  ...["status", "truncated", "is_truncated", "reasoning", "reasoning_content", "thinking"],
];

/** Adds what the row's own columns say of how its replies ended. */
function withRowColumns(replies: Reply[], row: Fields, column: string): Reply[] {
  const reasoning = reasoningOf(row);
  for (const { turns } of replies) for (const turn of turns) turn.reasoning ??= reasoning;
  return withFinish(replies, readFinish(row, column));
}

function listedReplies(list: unknown[], row: Fields): Reply[] {
  if (Array.isArray(row.labels))
    throw badRow("completions", "are the labelled steps of a prm row, not replies");
  if (list.length === 0) throw badRow("completions", "is empty");
  const reasons = row.finish_reasons ?? row.finish_reason;
  return list.flatMap((item, index) => {
    const own = Array.isArray(reasons) ? { ...row, finish_reason: reasons[index] } : row;
    return withRowColumns(repliesIn(item, "completions"), own, "completions");
  });
}

/**
 * Reads a rollout's replies. `isList` is true for a `completions` list, even of one, and for a response with several
 * choices.
 */
export function repliesOf(row: Fields): { replies: Reply[]; isList: boolean } {
  const { completion: text } = row;
  if (typeof text === "string" && text !== "") {
    const turns = [{ text, reasoning: reasoningOf(row) }];
    return { replies: [{ turns, earlier: 0, finish: readFinish(row, "completion") }], isList: false };
  }
  // A table that mixes layouts has nulls in the columns of the others.
  const column =
    REPLY_COLUMNS.find((name) => isGiven(row[name])) ?? REPLY_COLUMNS.find((name) => row[name] === null);
  const given = column && row[column];
  // A column `error` is the user's own data if the row has a reply. Otherwise it says why the reply is missing.
  if (row.error && (!isGiven(given) || given === "")) throw serverFailure("error", row.error);
  const value = column === "completions" || column === "messages" ? unwrapped(given) : given;
  if (column === "completions" && Array.isArray(value))
    return { replies: listedReplies(value, row), isList: true };
  // A server's response may have had the puzzle's columns added to it.
  const replies = column ? repliesIn(value, column) : repliesInResponse(row, "row");
  if (!replies) throw badRow("completion", "is missing; raw_output, response or completions will do too");
  if (column === "messages" && Array.isArray(value) && value.length > 0 && replies[0].turns.length === 0)
    throw badRow("messages", "holds no turn of the model's");
  return { replies: withRowColumns(replies, row, column ?? "row"), isList: replies.length > 1 };
}

/** Whether a rollout's `prompt` opened the reasoning: as text, or in a last message that the model went on from. */
export function promptOpensReasoning({ prompt }: Fields): boolean {
  if (typeof prompt === "string") return opensReasoning(prompt);
  const last: unknown = Array.isArray(prompt) ? prompt.at(-1) : undefined;
  return isFields(last) && last.role === "assistant" && opensReasoning(`assistant:${turnOf(last).text}`);
}

/** Returns a turn's text after its reasoning, or undefined if the reasoning never ends. */
export function spokenText({ text, reasoning }: Turn, thinking: boolean): string | undefined {
  return afterReasoning(text, thinking && reasoning === undefined);
}
