/** A model's text as the values that it mentions, and the words between them. */

import type { Span } from "../../kind.js";
import { textBefore } from "../../values.js";
import type { Grid } from "../puzzle.js";
import { findMentions, type Mention } from "./mentions.js";

/** Stands for each character of a value. */
export const MASK = "\0";

const WORD = /[\p{L}\p{N}]+/gu;
/** What models write in an empty cell, and before a row. */
const FILLERS = "null none nil empty blank unknown undefined nan n a na tbd x row".split(" ");
const JSON_KEY = /["'][^"'\0\n]{1,40}["'] ?:/g;
const OTHERWISE = /\b(?:or|alternatively|maybe|perhaps|possibly)\b/i;
const DOUBT = /\b(?:n?either|nor|not|cannot|never|unless|except|probably)\b|n't\b|!=|≠|\0 ?\?/i;
/** Matches a denial just before a table's first value. */
const DENIAL = /\bnot $/i;
const MAX_HEDGE_LENGTH = 80;
/** A table's header, and the text after its last value, are searched up to this length. */
const MAX_MARGIN = 400;

function stemOf(word: string): string {
  return word.toLowerCase().replace(/(?<=.)s$/, "");
}

/** In lower case, and without the s of a plural. */
export function wordsOf(text: string): string[] {
  return (text.match(WORD) ?? []).map(stemOf);
}

export class Page {
  readonly mentions: Mention[];
  /** The text with its values masked, and without the names of JSON members that are no category. */
  readonly masked: string;
  /** The words that any table of this grid may hold besides its values. */
  private readonly usual: Set<string>;

  constructor(
    text: string,
    readonly puzzle: Grid,
  ) {
    this.mentions = findMentions(text, puzzle);
    this.usual = new Set([...FILLERS, ...puzzle.problem.categories.flatMap(({ name }) => wordsOf(name))]);
    const pieces = this.mentions.map(
      ({ start, end }, index) =>
        text.slice(this.mentions[index - 1]?.end ?? 0, start) + MASK.repeat(end - start),
    );
    this.masked = (pieces.join("") + text.slice(this.mentions.at(-1)?.end ?? 0)).replace(JSON_KEY, (key) =>
      this.knows(key) ? key : '"":'.padStart(key.length),
    );
  }

  between(earlier: Span, later: Span): string {
    return this.masked.slice(earlier.end, later.start);
  }

  /** Whether a text has no words but the usual ones and a table's own, such as its units. */
  knows(text: string, own?: ReadonlySet<string>): boolean {
    return wordsOf(text).every((word) => this.usual.has(word) || own?.has(word));
  }

  /** Whether the text between two values offers one in place of the other. */
  offersAnother(gap: string, own: ReadonlySet<string>): boolean {
    const word = gap.length < MAX_HEDGE_LENGTH ? OTHERWISE.exec(gap) : null;
    return word !== null && !this.knows(word[0]) && this.knows(gap.slice(0, word.index), own);
  }

  /** Whether a table denies or doubts one of its own cells. */
  isDoubtful({ start, end }: Span): boolean {
    const lead = textBefore(this.masked, start, MAX_HEDGE_LENGTH);
    const text = (DENIAL.exec(lead)?.[0] ?? "") + this.masked.slice(start, end + 2);
    return [OTHERWISE, DOUBT].some((pattern) => {
      const word = pattern.exec(text)?.[0];
      return word !== undefined && !(/^\w+$/.test(word) && this.knows(word));
    });
  }

  /** A table with its header, and with the units and empty cells after its last value. */
  withMargins({ start, end }: Span): Span {
    const own = new Set(wordsOf(this.masked.slice(start, end)));
    const [before, after] = [
      textBefore(this.masked, start, MAX_MARGIN),
      this.masked.slice(end, end + MAX_MARGIN),
    ];
    const head = before.slice(before.lastIndexOf(MASK) + 1);
    const span = { start, end };
    for (const { 0: word, index } of [...head.matchAll(WORD)].reverse()) {
      if (!this.knows(word, own)) break;
      span.start = start - head.length + index;
    }
    for (const { 0: word, index } of after.split(MASK, 1)[0].split("\n\n", 1)[0].matchAll(WORD)) {
      if (!this.knows(word, own)) break;
      span.end = end + index + word.length;
    }
    return span;
  }

  /** Whether some cell holds a word or number that is no value, and so is not empty either. */
  hasUnknownCell({ start, end }: Span): boolean {
    const head = /[[{|][^[{\n\0]*$/.exec(textBefore(this.masked, start, MAX_MARGIN))?.[0] ?? "";
    const [tail] = this.masked.slice(end, end + MAX_MARGIN).split(/[\]}(]|\.(?!\d)|(?<![,[] ?)\n/, 1);
    return (head + this.masked.slice(start, end) + tail)
      .split(/[,|&[\]{};\n]/)
      .some((cell) => !cell.includes(MASK) && !this.knows(cell.slice(cell.lastIndexOf(":") + 1)));
  }
}
