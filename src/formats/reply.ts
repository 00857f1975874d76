/** Puts a worked reply together, for any kind, within its bound. */
import { FinestepError } from "../errors.js";

export interface ReplyStyle {
  maxChars: number;
  /** Whether the working goes in a think block. */
  thinking: boolean;
}

/** A row error, on which `generate` and `label` draw the row again. */
export class ReplyTooLong extends FinestepError {
  constructor(maxChars: number) {
    super(
      "bad_row",
      `problem: its worked reply needs more than ${maxChars} characters; give a larger --max-chars`,
    );
  }
}

/** `plain` is the whole reply where there is no think block. */
export function composeReply(
  working: string,
  answer: string,
  { maxChars, thinking }: ReplyStyle,
  plain = `${working}\n\n${answer}`,
): string {
  const reply = thinking ? `<think>\n${working}\n</think>\n\n${answer}` : plain;
  if (reply.length > maxChars) throw new ReplyTooLong(maxChars);
  return reply;
}
