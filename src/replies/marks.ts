/** Finds where a reply marks an answer: `<answer>` tags, `\boxed{}`, and cues such as `Solution:`. */

export type Cue = "solution" | "answer" | "next state" | "move";

export interface Mark {
  type: "tag" | "box" | Cue;
  /** Where the mark itself starts, and where its content does. */
  at: number;
  start: number;
}

const CUE = "(?:solution|answer|next[ _]?state|move)[*_`\"'} ]{0,4}";
/** It looks back from the last character of a mark, since those are rare and the first ones are not. */
const MARK_END = new RegExp(
  String.raw`[:：>{](?<=(?<![a-z])${CUE}[:：]|<answer>|\\(?:boxed|fbox) ?\{)`,
  "gi",
);
const CUE_BEFORE = new RegExp(`(?<=(${CUE}))`, "iy");
const CUES: Record<string, Cue> = { s: "solution", a: "answer", n: "next state", m: "move" };
const CLOSING_TAG = /<\/answer>/gi;
const FIRST_WINDOW = 64;
const LARGEST_WINDOW = 4096;

function markEndingAt(text: string, start: number): Mark {
  const last = text[start - 1];
  if (last === ">") return { type: "tag", at: start - "<answer>".length, start };
  if (last === "{") return { type: "box", at: text.lastIndexOf("\\", start - 1), start };
  CUE_BEFORE.lastIndex = start - 1;
  const cue = (CUE_BEFORE.exec(text) as string[])[1];
  return { type: CUES[cue[0].toLowerCase()], at: start - 1 - cue.length, start };
}

/** The last mark that ends before a place. It reads little further back than that mark. */
export function markBefore(text: string, place: number): Mark | undefined {
  for (
    let end = place, size = FIRST_WINDOW;
    end > 0;
    end -= size, size = Math.min(4 * size, LARGEST_WINDOW)
  ) {
    const window = end < text.length ? text.slice(0, end) : text;
    let start = 0;
    MARK_END.lastIndex = Math.max(0, end - size);
    while (MARK_END.test(window)) start = MARK_END.lastIndex;
    if (start > 0) return markEndingAt(text, start);
  }
  return undefined;
}

/** Where the first `</answer>` is, or -1. */
export function closingTag(text: string): number {
  CLOSING_TAG.lastIndex = 0;
  return CLOSING_TAG.test(text) ? CLOSING_TAG.lastIndex - "</answer>".length : -1;
}

/** Where a bracket or quote that is open at the start of a text closes, or -1. */
export function closing(text: string, opener: string, closer: string): number {
  let depth = 1;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === "\\") at++;
    else if (character === closer && --depth === 0) return at;
    else if (character === opener) depth++;
  }
  return -1;
}
