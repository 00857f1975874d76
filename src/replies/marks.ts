/** Finds where a reply marks an answer: `<answer>` tags, `\boxed{}`, and cues such as `Solution:`. */

export type Cue = "solution" | "answer" | "next state" | "move";

export interface Mark {
  type: "tag" | "box" | Cue;
  /** Where the mark itself starts, and where its content does. */
  at: number;
  start: number;
}

const MARK =
  /<answer>|\\(?:boxed|fbox) ?\{|(?<![a-z])(solution|answer|next[ _]state|move)[*_`"'} ]{0,4}[:：]/gi;
const CLOSING_TAG = /<\/answer>/gi;
const FIRST_WINDOW = 512;
/** Longer than any mark, so none is lost where two windows meet. */
const OVERLAP = 24;

function typeOf([text, cue]: RegExpExecArray): Mark["type"] {
  if (cue !== undefined) return cue.toLowerCase().replace("_", " ") as Cue;
  return text[0] === "<" ? "tag" : "box";
}

/** Gives a function that steps through the marks from the last. It reads only as far back as it is asked to. */
export function marksFromEnd(text: string): () => Mark | undefined {
  const found: Mark[] = [];
  let end = text.length;
  let size = FIRST_WINDOW;
  return () => {
    while (found.length === 0 && end > 0) {
      const from = Math.max(0, end - size);
      const window = text.slice(0, end + OVERLAP);
      MARK.lastIndex = from;
      for (let match = MARK.exec(window); match && match.index < end; match = MARK.exec(window)) {
        found.push({ type: typeOf(match), at: match.index, start: MARK.lastIndex });
      }
      end = from;
      size *= 4;
    }
    return found.pop();
  };
}

/** Where the first `</answer>` from `start` to `end` is, or -1. */
export function closingTag(text: string, start: number, end: number): number {
  CLOSING_TAG.lastIndex = start;
  return CLOSING_TAG.exec(end < text.length ? text.slice(0, end) : text)?.index ?? -1;
}

/** Where the brace that is open at `start` closes before `end`, or -1. */
export function closingBrace(text: string, start: number, end: number): number {
  let depth = 1;
  for (let at = start; at < end; at++) {
    const character = text[at];
    if (character === "\\") at++;
    else if (character === "{") depth++;
    else if (character === "}" && --depth === 0) return at;
  }
  return -1;
}
