/** Finds what a reply says under each of its `Step N:` labels. */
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

/** For each of `count` steps, the lines from its last label up to the next label or the answer. */
export function numberedLines(reply: string, count: number): string[][] {
  const said = Array.from({ length: count }, (): string[] => []);
  /** The lines of the step that is being read, still with their markup. */
  const below = new Map<number, string[]>();
  let open: string[] | undefined;
  for (const line of reply.split("\n")) {
    const text = STEP_WORD.test(line) ? plainLine(line).trim() : undefined;
    const label = text === undefined ? null : STEP_LINE.exec(text);
    if (text === undefined || !label) {
      if (ANSWER_LINE.test(line)) open = undefined;
      else if (open && HAS_CONTENT.test(line) && !CHECK_LINE.test(line) && open.push(line) > MAX_LINES)
        open.shift();
      continue;
    }
    const content = text.slice(label[0].length).trim();
    const first = Number(label[1]);
    const isTitle = HEADING.test(line) && TITLE.test(content);
    for (const [later, part] of runOn(isTitle ? "" : content, first).entries()) {
      const step = first + later;
      open = step >= 1 && step <= count ? [] : undefined;
      if (!open) continue;
      said[step - 1] = HAS_CONTENT.test(part) ? [part] : [];
      below.set(step, open);
    }
  }
  for (const [step, lines] of below) said[step - 1].push(...lines.map((line) => plainLine(line).trim()));
  return said;
}
