/** All that a model wrote in one reply, as the one string that the offsets of claims index. */
import type { Fields, Span } from "../../kinds/kind.js";
import { LIMITS } from "../../limits.js";
import type { Reply } from "../../replies/messages.js";
import { beforeEndToken } from "../../replies/reasoning.js";
import { REPLY_COLUMNS } from "../../replies/reply.js";
import type { Verdict } from "../../types.js";

const SURROGATE_PAIR = /[\ud800-\udbff][\udc00-\udfff]/g;

/** Each turn's reasoning and then its text. Only a trace runs through the turns before the last question. */
export function modelText({ turns, earlier }: Reply, { task }: Verdict): string {
  const parts: string[] = [];
  let thought: string | undefined;
  for (const { reasoning, text } of task === "trace" ? turns : turns.slice(earlier)) {
    // A row's own column of reasoning has been given to each of its turns.
    if (reasoning && reasoning !== thought) parts.push(reasoning);
    thought = reasoning;
    parts.push(beforeEndToken(text));
  }
  return parts.filter(Boolean).join("\n\n");
}

/** Whether offsets into `text` are also offsets into a plain string of the row's. */
export function isRowsOwn(text: string, fields: Fields, { sample = 0 }: Verdict): boolean {
  const column = REPLY_COLUMNS.find((name) => fields[name] !== undefined && fields[name] !== null);
  const value = column && fields[column];
  const own: unknown = column === "completions" && Array.isArray(value) ? value[sample] : value;
  return typeof own === "string" && (own === text || beforeEndToken(own) === text);
}

/** The start of a text that is too long, up to the end of a line or a sentence so that no claim is cut in two. */
export function readablePart(text: string): string {
  if (text.length <= LIMITS.annotatedChars) return text;
  const part = text.slice(0, LIMITS.annotatedChars);
  return part.slice(0, Math.max(part.lastIndexOf("\n"), part.lastIndexOf(". ")) + 1);
}

/** Gives the spans with their offsets in code points, as Python counts them, in place of UTF-16 units. */
export function inCodePoints<Item extends Span>(spans: Item[], text: string): Item[] {
  if (!/[\ud800-\udbff]/.test(text)) return spans;
  const pairs = Array.from(readablePart(text).matchAll(SURROGATE_PAIR), ({ index }) => index);
  let before = 0;
  // The offsets are nearly in order, so the count moves little from one to the next.
  const convert = (offset: number): number => {
    while (before < pairs.length && pairs[before] < offset) before++;
    while (before > 0 && pairs[before - 1] >= offset) before--;
    return offset - before;
  };
  return spans.map((span) => ({ ...span, start: convert(span.start), end: convert(span.end) }));
}
