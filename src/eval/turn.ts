/** One message of the model's, read from a chat completion that may follow the protocol only loosely. */
import type { Fields } from "../kinds/kind.js";
import { isFields, isGiven } from "../kinds/values.js";
import { turnOf as readMessage } from "../replies/messages.js";

export interface Turn {
  content: string;
  /** Reasoning that came as parts of the content. */
  thinking?: string;
  /** The fields in which reasoning came apart from the content. Some servers want them back. */
  thoughts: Fields;
  /** The tool calls, as the server sent them. */
  calls: Fields[];
  finishReason: string | null;
  promptTokens: number | null;
  completionTokens: number | null;
}

const THOUGHT_FIELDS = ["reasoning", "reasoning_content", "reasoning_details"];
/** These finish reasons mean that the server failed, so the text says nothing about the model. */
const BROKEN_OFF = ["error", "abort", "insufficient_system_resource"];

/** A content filter withheld the reply. A retry would cost money and most likely end the same way. */
export class Withheld extends Error {}

function countOf(value: unknown): number | null {
  return Number.isSafeInteger(value) ? (value as number) : null;
}

/** Throws when the body holds no reply. */
export function parseTurn(body: unknown): Turn {
  const { choices, usage, error } = isFields(body) ? body : ({} as Fields);
  const choice: unknown = Array.isArray(choices) ? choices[0] : undefined;
  if (!isFields(choice) || !isFields(choice.message))
    throw new Error(error ? JSON.stringify(error) : "it has no message");
  const { message } = choice;
  const finishReason = typeof choice.finish_reason === "string" ? choice.finish_reason : null;
  if (BROKEN_OFF.includes(finishReason ?? "")) throw new Error(`it ended with ${finishReason}`);
  if (finishReason === "content_filter") throw new Withheld("the server's content filter withheld the reply");
  const counts = isFields(usage) ? usage : {};
  const { text, reasoning } = readMessage({ content: message.content });
  return {
    content: text,
    thinking: reasoning,
    thoughts: Object.fromEntries(
      THOUGHT_FIELDS.filter((name) => isGiven(message[name])).map((name) => [name, message[name]]),
    ),
    calls: Array.isArray(message.tool_calls) ? message.tool_calls.filter(isFields) : [],
    finishReason,
    promptTokens: countOf(counts.prompt_tokens),
    completionTokens: countOf(counts.completion_tokens),
  };
}
