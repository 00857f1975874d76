/** Finds what a reply says under each of its `Step N:` labels. */
import type { Span } from "../kinds/kind.js";
import { plainText } from "../kinds/markup.js";

const STEP_WORD = /step/i;
/** Bullets, headings, numbering and emphasis may come first, and a title in brackets before the colon. */
const STEP_LINE =
  /^(?:[^\p{L}\d]|\d{1,3}[.)] ){0,16}step ?#?(\d{1,4})(?: ?\([^()]{0,40}\))?(?: (?:result|answer))?[*_" ]{0,4}(?:[:=|)—]|\.(?!\d)|-+>?(?!\d)|$)/iu;
const INNER_LABEL = /\bstep ?(\d{1,4})[*_" ]{0,4}:/gi;
const HEADING = /^ {0,3}(?:#|\*\*[^*]+\*\*:?\s*$)/;
/** Matches a step's title, which states no result, as in `Apply the cipher`. */
const TITLE = /^(?!.*(?:[=>:"]|\bis\b))\p{L}+ \p{L}/u;
const HAS_CONTENT = /[\p{L}\d]/u;
/** The line that gives the final answer ends the last step. */
const ANSWER_LINE = /^\W{0,16}(?:(?:so|thus|therefore),? )?(?:the )?(?:final )?answer\b/i;
/** Lines that check a result are skipped, because they work backwards and end in another value. */
const CHECK_LINE = /^\W{0,16}(?:(?:to|let me|let's|sanity|double)[ -])?(?:check|verif|confirm|test|indeed)/i;
/** Only this many characters are read at each end of a long line. */
const ENDS = 1024;
/** A step states its result within so many lines of its end. */
const MAX_LINES = 16;

function plainLine(line: string): string {
  return plainText(
    line.length > 2 * ENDS ? `${line.slice(0, ENDS)} ... ${line.slice(-ENDS)}` : line,
  ).replaceAll("\n", " ");
}

/** Splits a line into the text of `step` and that of any later steps which follow on the same line. */
function runOn(content: string, step: number): string[] {
  const parts: string[] = [];
  let start = 0;
  for (const { 0: label, 1: number, index } of content.matchAll(INNER_LABEL)) {
    if (Number(number) !== step + parts.length + 1) continue;
    parts.push(content.slice(start, index));
    start = index + label.length;
  }
  return [...parts, content.slice(start)].map((part) => part.trim());
}

/** The lines from one label up to the next label or the answer, with their places in the reply. */
export interface Section {
  /** From 1. */
  step: number;
  /** What follows the label, if anything does, as plain text. */
  head: Line | undefined;
  /** The lines below it, still with their markup. */
  below: Line[];
}

interface Line extends Span {
  text: string;
}

/** Where each of the `count` steps on one line starts in it, or all at its start if markup hides their labels. */
function runOnStarts(line: string, step: number, count: number): number[] {
  const starts = [0];
  for (const { 1: number, index } of count > 1 ? line.matchAll(INNER_LABEL) : [])
    if (Number(number) === step + starts.length) starts.push(index);
  return starts.length === count ? starts : new Array<number>(count).fill(0);
}

/** Each section whose label names one of `count` steps, in order. A step may have several. */
export function* numberedSections(reply: string, count: number): Iterable<Section> {
  let open: Section | undefined;
  let end = -1;
  for (const line of reply.split("\n")) {
    const start = end + 1;
    end = start + line.length;
    const text = STEP_WORD.test(line) ? plainLine(line).trim() : undefined;
    const label = text === undefined ? null : STEP_LINE.exec(text);
    if (text === undefined || !label) {
      if (!open) continue;
      if (ANSWER_LINE.test(line)) {
        yield open;
        open = undefined;
      } else if (HAS_CONTENT.test(line) && !CHECK_LINE.test(line)) {
        if (open.below.push({ text: line, start, end }) > MAX_LINES) open.below.shift();
      }
      continue;
    }
    const content = text.slice(label[0].length).trim();
    const first = Number(label[1]);
    const parts = runOn(HEADING.test(line) && TITLE.test(content) ? "" : content, first);
    const starts = runOnStarts(line, first, parts.length);
    for (const [later, part] of parts.entries()) {
      if (open) yield open;
      const step = first + later;
      const head = {
        text: part,
        start: start + starts[later],
        end: start + (starts[later + 1] || line.length),
      };
      open =
        step >= 1 && step <= count
          ? { step, head: HAS_CONTENT.test(part) ? head : undefined, below: [] }
          : undefined;
    }
  }
  if (open) yield open;
}

export function plainLines({ head, below }: Section): Line[] {
  const lines = below.map(({ text, start, end }) => ({ text: plainLine(text).trim(), start, end }));
  return head ? [head, ...lines] : lines;
}

/** For each of `count` steps, the plain lines of its last section. */
export function numberedLines(reply: string, count: number): string[][] {
  const last = new Array<Section | undefined>(count).fill(undefined);
  for (const section of numberedSections(reply, count)) last[section.step - 1] = section;
  return last.map((section) => (section ? plainLines(section).map(({ text }) => text) : []));
}
