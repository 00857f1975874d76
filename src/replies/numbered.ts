/** Finds the `Step N: ...` lines of a reply. */
import { plainText } from "./markup.js";

const STEP_WORD = /step/i;
/** Bullets, headings, numbering and emphasis may come first, and a title in brackets before the colon. */
const STEP_LINE =
  /^(?:[^\p{L}\d]|\d{1,3}[.)] ){0,16}step ?#?(\d{1,4})(?: ?\([^()]{0,40}\))?(?: (?:result|answer))?[*_" ]{0,4}(?:[:=|)—]|\.(?!\d)|-+>?(?!\d)|$)/iu;
const INNER_LABEL = /\bstep ?(\d{1,4})[*_" ]{0,4}:/gi;
const HEADING = /^ {0,3}(?:#|\*\*[^*]+\*\*:?\s*$)/;
/** Some words that state nothing, as in `Apply the cipher`. */
const TITLE = /^(?!.*(?:[=>:"]|\bis\b))\p{L}+ \p{L}/u;
const HAS_CONTENT = /[\p{L}\d]/u;
const ANSWER_LINE = /^\W{0,16}(?:final )?answer\b/i;
/** Of a longer line, only the two ends can matter. */
const ENDS = 1024;

function plainLine(line: string): string {
  return plainText(
    line.length > 2 * ENDS ? `${line.slice(0, ENDS)} ... ${line.slice(-ENDS)}` : line,
  ).replaceAll("\n", " ");
}

/** What a line says of `step`, and of the steps after it that run on in the same line. */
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

/** For each of `count` steps, what its last line says. A label that stands alone takes the line below it. */
export function numberedLines(reply: string, count: number): (string | undefined)[] {
  const said = Array<string | undefined>(count).fill(undefined);
  let waiting: number | undefined;
  for (const line of reply.split("\n")) {
    if (waiting === undefined && !STEP_WORD.test(line)) continue;
    const text = plainLine(line).trim();
    const label = STEP_LINE.exec(text);
    const content = (label ? text.slice(label[0].length) : text).trim();
    const step = label ? Number(label[1]) : waiting;
    if (!HAS_CONTENT.test(content)) {
      waiting = step;
      continue;
    }
    waiting = undefined;
    if (step === undefined || step < 1 || (!label && ANSWER_LINE.test(text))) continue;
    if (HEADING.test(line) && TITLE.test(content)) continue;
    for (const [later, part] of runOn(content, step).entries())
      if (step + later <= count) said[step + later - 1] = part;
  }
  return said;
}
