/** Finds where a reply marks an answer: `<answer>` tags, `\boxed{}`, cues such as `Solution:`, and headings. */

export type Cue = "solution" | "answer" | "next state" | "move";

export interface Mark {
  type: "tag" | "box" | Cue;
  /** Where the mark itself starts, and where its content does. */
  at: number;
  start: number;
  /** Whether it is a cue that stands alone on its line, without a colon. */
  isHeading: boolean;
}

/** Reasoning models slip into other languages, above all Chinese. */
const CUES: Record<Cue, string> = {
  solution: "solution|soluci[oó]n|solu[cç][aã]o|soluzione|lösung|решение|解答",
  answer: "answer|respuesta|resposta|risposta|réponse|antwort|ответ|答案|答え|回答|정답",
  "next state": "next[ _]?state|下一个?状态",
  move: "move",
};
const CUE_NAMES = Object.keys(CUES) as Cue[];
const CUE = Object.values(CUES).join("|");
const EACH_CUE = CUE_NAMES.map((name) => `(${CUES[name]})`).join("|");
/** `Solution grid:`, `Respuesta final:`, `Next state (one move on):`. */
const QUALIFIER = String.raw`(?: (?:grid|table|choice|finale?))?(?:[*_]{0,2} ?\([^()\n]{1,40}\))?`;
const EMPHASIS = "[*_`\"'} ]{0,4}";
/** A heading has nothing else on its line but hashes, emphasis, a number, an emoji and a word like `Final`. */
const HEADING_LEAD = String.raw`(?:[#*_ ]{1,8}(?:\d+[.:)] |[^\0-~]{1,3} )?[*_]{0,2})?(?:(?:the|my|final|correct|revised) |最终){0,2}`;
const TAG = "(?:final[ _]?)?answer|solution";
const CLOSING_TAG = new RegExp(String.raw`<\/(?:${TAG})>|\[\/(?:${TAG})\]|<\|end_of_box\|>`, "gi");

/** Testing the last two letters of a cue or its qualifier first rules out nearly every colon and line break cheaply. */
const CUE_END = String.raw`[eo][nr]|[tvsnlc]e|ta|ng|rt|id|al|[^\0-~][on]?`;

/** Matches the last character of a mark and looks behind for the rest, which is faster because those characters are rare. */
const MARK_END = new RegExp(
  String.raw`[\n:：>\]{](?<![\d.:\n] {0,2}[\n:])(?:${[
    String.raw`(?<=[:：])(?<=(?:${CUE_END}|\))${EMPHASIS}.)(?<=(?<![a-z])(?:${CUE})${QUALIFIER}${EMPHASIS}.)`,
    String.raw`(?<=(?:${CUE_END})[*_ \r]{0,5}\n)(?<=(?:^|\n)${HEADING_LEAD}(?:${CUE})${QUALIFIER}${EMPHASIS}\r?\n)`,
    String.raw`(?<=[>\]{])(?<=<(?:${TAG}|\|begin_of_box\|)>|\[(?:${TAG})\]|\\(?:boxed|fbox) ?\{)`,
  ].join("|")})`,
  "gi",
);
const CUE_BEFORE = new RegExp(String.raw`(?<=((?:${EACH_CUE})${QUALIFIER}${EMPHASIS}\r?))`, "iy");
const OPENERS: Record<string, string | undefined> = { ">": "<", "]": "[", "{": "\\" };
const FIRST_WINDOW = 48;
const LARGEST_WINDOW = 4096;

function markEndingAt(text: string, start: number): Mark {
  const last = text[start - 1];
  const opener = OPENERS[last];
  if (opener !== undefined)
    return {
      type: last === "{" ? "box" : "tag",
      at: text.lastIndexOf(opener, start - 1),
      start,
      isHeading: false,
    };
  const isHeading = last === "\n";
  const end = start - 1;
  // A heading's content includes its line break, so that it reads like a cue with the answer on the next line.
  const from = isHeading ? end : start;
  if (text.endsWith("Answer", end))
    return { type: "answer", at: end - "Answer".length, start: from, isHeading };
  CUE_BEFORE.lastIndex = end;
  const match = CUE_BEFORE.exec(text) as string[];
  return {
    type: CUE_NAMES[match.findLastIndex(Boolean) - 2],
    at: end - match[1].length,
    start: from,
    isHeading,
  };
}

/**
 * Finds the last mark that ends before `place`. It searches backwards in growing windows, to read little of a long
 * reply.
 */
export function markBefore(text: string, place: number): Mark | undefined {
  for (
    let end = place, size = FIRST_WINDOW;
    end > 0;
    end -= size, size = Math.min(8 * size, LARGEST_WINDOW)
  ) {
    const window = end < text.length ? text.slice(0, end) : text;
    let start = 0;
    MARK_END.lastIndex = Math.max(0, end - size);
    while (MARK_END.test(window)) start = MARK_END.lastIndex;
    if (start > 0) return markEndingAt(text, start);
  }
  return undefined;
}

/** Where the first closing tag such as `</answer>` starts and ends. */
export function closingTag(text: string): { start: number; end: number } | undefined {
  CLOSING_TAG.lastIndex = 0;
  const match = CLOSING_TAG.exec(text);
  return match ? { start: match.index, end: CLOSING_TAG.lastIndex } : undefined;
}

/** Where a bracket or quote that is open at the start of a text closes, or -1. */
export function closingIndex(text: string, opener: string, closer: string): number {
  let depth = 1;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === "\\") at++;
    else if (character === closer && --depth === 0) return at;
    else if (character === opener) depth++;
  }
  return -1;
}
