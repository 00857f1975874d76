/** A model's text without its markup, with a way back from each offset to the original. */
import type { Span } from "./kind.js";
import { plainText, type Replace, withoutStruck } from "./markup.js";

/** For each replacement that changed a length: its start and end in the new text, then those in the old one. */
type Edits = number[];
const EDIT_SIZE = 4;

/** The index of the last edit that starts at or before an offset of the new text, or less than 0. */
function lastEditAt(edits: Edits, offset: number): number {
  let [low, high] = [0, edits.length / EDIT_SIZE];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (edits[EDIT_SIZE * middle] <= offset) low = middle + 1;
    else high = middle;
  }
  return EDIT_SIZE * (low - 1);
}

/** Where the character at an offset of the new text came from: the start of that, or with `isEnd` its end. */
function sourceOffset(edits: Edits, offset: number, isEnd: boolean): number {
  const at = lastEditAt(edits, offset);
  if (at < 0) return offset + Number(isEnd);
  if (offset < edits[at + 1]) return edits[at + (isEnd ? 3 : 2)];
  return edits[at + 3] + offset - edits[at + 1] + Number(isEnd);
}

export class Plain {
  /** What `plainText` gives, without what is struck out. */
  readonly text: string;
  /** The latest pass over the text comes first. */
  private readonly passes: Edits[] = [];

  constructor(
    readonly source: string,
    keepsDollars = false,
  ) {
    const replace: Replace = (text, pattern, by) => this.replace(text, pattern, by);
    this.text = plainText(withoutStruck(source, replace), keepsDollars, replace);
  }

  /** The stretch of the source that gave a stretch of the plain text, which must not be empty. */
  sourceSpan(start: number, end: number): Span {
    const span = { start, end };
    for (const edits of this.passes) {
      span.start = sourceOffset(edits, span.start, false);
      span.end = sourceOffset(edits, span.end - 1, true);
    }
    return span;
  }

  private replace(...[text, pattern, by]: Parameters<Replace>): string {
    const edits: Edits = [];
    let growth = 0;
    const changed = text.replace(pattern, (match, ...rest) => {
      const at: number = rest[rest.length - 2];
      const put =
        typeof by !== "string"
          ? by(match, ...rest)
          : by.includes("$")
            ? by.replace(/\$(\d)/g, (_, group) => rest[group - 1] ?? "")
            : by;
      if (put.length !== match.length)
        edits.push(at + growth, at + growth + put.length, at, at + match.length);
      growth += put.length - match.length;
      return put;
    });
    if (edits.length > 0) this.passes.unshift(edits);
    return changed;
  }
}
