/** Cuts a reply into lines, and masks the values in each so that patterns can read the words between them. */
import type { Span } from "../../kind.js";
import type { Grid } from "../puzzle.js";
import { findMentions, type Mention } from "../replies/mentions.js";
import { masked } from "../replies/page.js";

/** A longer line is cut at the end of a sentence, which bounds the cost of every pattern. */
const MAX_LINE = 4000;
const NUMBER = String.raw`#?\d{1,2}(?![.:,]?\d)`;
/** The numbers of items, clues and steps, which can pass for values. */
const REFERENCE = new RegExp(
  String.raw`^[ #]*\d{1,2}[.)](?= )|\b(?:clue|step|hint|point|statement|rule|case|option|possibility|scenario)(?:s ${NUMBER}(?:, ${NUMBER}){1,12}| ?${NUMBER}|s ${NUMBER})(?:,? (?:and|&) ${NUMBER})?|\b(?:first|second|third|fourth|fifth|sixth) (?=clue|step|option|case|part|possib)|(?:first|second|third)(?=, (?:let|we|i|from|the)\b)(?<=(?:^|[.!?] |^ )(?:first|second|third))`,
  "gi",
);
/** What is blanked of a reference: all but its noun, or else its one word. */
const NUMERAL = /[^a-z ]|\band\b|^[a-z]+(?= ?$)/gi;
/** The usual reference, of which that is only the digits. */
const ONLY_DIGITS = /^(?:clue|step) \d+$/i;
/** Names that are ordinary words in lower case. */
const WORDS = new Set(["may", "will", "mark", "a", "an", "as", "in", "so", "no", "us", "it"]);
const LONGEST_WORD = 4;

export interface Line extends Span {
  text: string;
  /** As long as `text`, with each value masked. */
  masked: string;
  /** Their offsets count from the start of the line. */
  mentions: Mention[];
}

function withoutReferences(source: string): string {
  let [text, at] = ["", 0];
  REFERENCE.lastIndex = 0;
  for (let match = REFERENCE.exec(source); match; match = REFERENCE.exec(source)) {
    const [words] = match;
    text +=
      source.slice(at, match.index) +
      (ONLY_DIGITS.test(words)
        ? words.replace(/\d/g, "#")
        : words.replace(NUMERAL, (one) => "#".repeat(one.length)));
    at = match.index + words.length;
  }
  return at === 0 ? source : text + source.slice(at);
}

function readLine(source: string, start: number, puzzle: Grid): Line {
  const text = withoutReferences(source);
  const mentions = findMentions(text, puzzle).filter(({ start, end }) => {
    if (end - start > LONGEST_WORD) return true;
    const word = text.slice(start, end);
    return !WORDS.has(word) || puzzle.problem.categories.some(({ values }) => values.includes(word));
  });
  return { start, end: start + text.length, text, masked: masked(text, mentions), mentions };
}

export function forEachLine(text: string, puzzle: Grid, take: (line: Line) => void): void {
  let next = 0;
  for (const whole of text.split("\n")) {
    const index = next;
    next += whole.length + 1;
    let isCut = false;
    for (let at = 0; at < whole.length; ) {
      const window = whole.slice(at, at + MAX_LINE);
      const length = at + MAX_LINE >= whole.length ? window.length : window.lastIndexOf(". ") + 1;
      // Nothing is read of a sentence that outruns the window, since its words may be parted from their hedge.
      const skipped: number = isCut ? window.indexOf(". ") + 1 || length : 0;
      if (length > skipped) take(readLine(window.slice(skipped, length), index + at + skipped, puzzle));
      isCut = length === 0;
      at += length || MAX_LINE;
    }
  }
}

/** The mentions that start in a stretch of a line. */
export function mentionsIn({ mentions }: Line, { start, end }: Span): Mention[] {
  let first = 0;
  let past = mentions.length;
  while (first < past) {
    const middle = (first + past) >>> 1;
    if (mentions[middle].start < start) first = middle + 1;
    else past = middle;
  }
  while (past < mentions.length && mentions[past].start < end) past++;
  return mentions.slice(first, past);
}

/** The stretches of a text between the matches of a global pattern, each with the match before it. */
export function split(text: string, offset: number, pattern: RegExp): Piece[] {
  const pieces: Piece[] = [];
  pattern.lastIndex = 0;
  for (let from = 0, joint = ""; ; ) {
    const match = pattern.exec(text);
    const to = match ? match.index : text.length;
    pieces.push({ start: offset + from, end: offset + to, text: text.slice(from, to), joint });
    if (!match) return pieces;
    joint = match[0];
    from = to + joint.length;
  }
}

export interface Piece extends Span {
  text: string;
  joint: string;
}
