/** Picks the answer from what a kind sees in a stretch of a reply: in all of it, at its start or at its end. */
import type { Candidate } from "../kinds/kind.js";
import { LIMITS } from "../limits.js";
import type { Reason } from "../types.js";
import type { Cue } from "./marks.js";
import { plainText } from "./markup.js";

/** What is looked for. */
export interface Quarry<Value> {
  /** The cue that the task asks for. `Answer:` is good for every task. */
  cue: Cue;
  /** More characters than an answer takes in any usual notation. */
  span: number;
  /** Whether a number alone can be an answer, and not only the value of one. */
  takesNumber?: boolean;
  candidates(text: string): Candidate<Value>[];
  same(first: Value, second: Value): boolean;
}

export type Found<Value> = { marked: boolean } & (
  | { value: Value; fault?: undefined; text?: undefined }
  | { value?: undefined; fault: Reason; text?: string }
);

/** Of one answer with all its markup, and of all the marks of a reply that turn out to hold none. */
export const MOST_READ = LIMITS.answerChars / 8;
const QUOTED_LENGTH = 200;
const LETTER = /\p{L}/u;
const LETTER_OR_DIGIT = /[\p{L}\p{N}]/u;
/** What parts two answers that are offered side by side. */
const OR = /^\P{L}*or(?:\P{L}+(?:maybe|perhaps|possibly|else|it|is|could|be|may|might))*\P{L}*$/iu;
const ENDS_IN_OR = /\bor\b[^\d]*$/i;
/** A line such as a row of a grid, which seldom stands alone. */
const ONLY_NUMBERS = /^[\d ,|`[\]{}]*$/;
const MOST_GAP = 60;
/** A table's header and the start of a JSON object lead in too. */
const LEAD_IN = /[:|[{] ?$|[|&]/;

export function isBlank(text: string): boolean {
  return text === "" || !LETTER_OR_DIGIT.test(text);
}

function lineStart(text: string, at: number): number {
  return at > 0 ? text.lastIndexOf("\n", at - 1) + 1 : 0;
}

function paragraphStart(text: string, at: number): number {
  return Math.max(0, text.lastIndexOf("\n\n", at - 1));
}

function lineEnd(text: string, from: number): number {
  const end = text.indexOf("\n", from);
  return end < 0 ? text.length : end;
}

function misread(fault: Reason, text: string, marked: boolean): Found<never> {
  return { fault, text: text.trim().slice(0, QUOTED_LENGTH).toWellFormed(), marked };
}

export function unparsable(text: string): Found<never> {
  return misread("unparsable", text, true);
}

function foundOf<Value>(candidate: Candidate<Value>, text: string, marked: boolean): Found<Value> {
  if (candidate.fault) return misread(candidate.fault, text.slice(candidate.start, candidate.end), marked);
  return { value: candidate.value, marked };
}

function differ<Value>(first: Candidate<Value>, other: Candidate<Value>, quarry: Quarry<Value>): boolean {
  return first.fault || other.fault ? first.fault !== other.fault : !quarry.same(first.value, other.value);
}

/** The one answer among some candidates. Two different ones are a hedge, and neither is graded. */
function theOne<Value>(candidates: Candidate<Value>[], text: string, quarry: Quarry<Value>): Found<Value> {
  if (candidates.length === 1) return foundOf(candidates[0], text, true);
  const [first = candidates[0], ...others] = candidates.filter(({ whole }) => whole);
  return !first || others.some((other) => differ(first, other, quarry))
    ? unparsable(text)
    : foundOf(first, text, true);
}

/** The answer in a closed mark. Nothing when it is empty. */
export function within<Value>(content: string, quarry: Quarry<Value>): Found<Value> | undefined {
  const text = plainText(content);
  return isBlank(text) && !text.includes("..") ? undefined : theOne(quarry.candidates(text), text, quarry);
}

function isOr(gap: string): boolean {
  return gap.length < MOST_GAP && OR.test(gap);
}

/** The candidates on the first one's line, and on the lines below that only offer another. */
function offered<Value>(candidates: Candidate<Value>[], text: string, isList: boolean): Candidate<Value>[] {
  let count = 0;
  const takeLine = (): void => {
    const end = lineEnd(text, candidates[count].end);
    do count++;
    while (count < candidates.length && candidates[count].start < end);
  };
  takeLine();
  while (count < candidates.length && candidates[count].whole) {
    const taken = count;
    const gap = text.slice(candidates[count - 1].end, candidates[count].start);
    takeLine();
    const { end } = candidates[count - 1];
    // Below an answer on the cue's own line, an equation is a check of it.
    const isCheck = !isList && text.slice(candidates[taken].start, end).includes("=");
    const standsAlone = !LETTER.test(gap) && isBlank(text.slice(end, lineEnd(text, end))) && !isCheck;
    if (!standsAlone && !isOr(gap)) return candidates.slice(0, taken);
  }
  return candidates.slice(0, count);
}

/**
 * The answer that opens a text: on its first line, or below lines that lead in to it. After a `loose` mark, which
 * may be only a mention, a sentence must hold a whole one.
 */
export function opening<Value>(
  content: string,
  quarry: Quarry<Value>,
  loose: boolean,
): Found<Value> | undefined {
  const text = plainText(
    content.length > quarry.span ? content.slice(0, lineEnd(content, quarry.span)) : content,
  );
  const candidates = quarry.candidates(text);
  if (candidates.length === 0) return undefined;
  const [first] = candidates;
  if (candidates.length === 1 && first.start <= 1) return foundOf(first, text, true);
  const above = text.slice(0, lineStart(text, first.start));
  const chosen = offered(candidates, text, above !== "");
  const isWhole = chosen.some(({ whole }) => whole);
  if (!isWhole && loose && LETTER.test(text.slice(0, first.start))) return undefined;
  if (above === "") return theOne(chosen, text, quarry);
  // Under a heading, a first step of the working is not yet the answer.
  if (!isWhole && candidates.length > chosen.length) return undefined;
  const lines = above.split("\n");
  const isLedIn = lines.every((line) => isBlank(line) || LEAD_IN.test(line));
  const isSetOff =
    !loose &&
    isBlank(
      lines[0] + text.slice(above.length, first.start) + text.slice(first.end, lineEnd(text, first.end)),
    ) &&
    candidates.every((other) => other === first || !other.whole);
  return isLedIn || (isWhole && isSetOff) ? theOne(chosen, text, quarry) : undefined;
}

/** Whether the last candidate may have a start, or a rival, above the text that was read. */
function mayReachUp<Value>(candidates: Candidate<Value>[], text: string, above: string): boolean {
  const [first] = candidates;
  if (!first) return !LETTER.test(text);
  if (!isBlank(text.slice(candidates[candidates.length - 1].end))) return false;
  if (candidates.length > 1) return false;
  return (
    !first.whole || ENDS_IN_OR.test(above.slice(-MOST_GAP) + text.slice(0, first.start).slice(-MOST_GAP))
  );
}

/** The answer that ends a text. */
export function ending<Value>(reply: string, quarry: Quarry<Value>): Found<Value> | undefined {
  const body = reply.trimEnd().slice(-MOST_READ);
  const tail = body.slice(lineStart(body, body.length - quarry.span));
  // Most answers lie within the last line or paragraph, which spares reading the working above.
  const line = lineStart(tail, tail.length);
  let from = ONLY_NUMBERS.test(tail.slice(line)) ? paragraphStart(tail, line) : line;
  let text = plainText(tail.slice(from));
  let candidates = quarry.candidates(text);
  while (from > 0 && mayReachUp(candidates, text, tail.slice(0, from))) {
    from = from === line ? paragraphStart(tail, from - 1) : 0;
    text = plainText(tail.slice(from));
    candidates = quarry.candidates(text);
  }
  const last = candidates.at(-1);
  if (!last || !isBlank(text.slice(last.end))) return undefined;
  for (let index = candidates.length - 2; index >= 0 && candidates[index].whole; index--) {
    const gap = text.slice(candidates[index].end, candidates[index + 1].start);
    if (!isOr(gap) && !/^[ ,;/]*$/.test(gap)) break;
    if (differ(last, candidates[index], quarry))
      return misread("unparsable", text.slice(candidates[index].start), false);
  }
  return foundOf(last, text, false);
}
