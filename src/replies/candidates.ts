/** Picks the answer from what a kind sees in a stretch of a reply: in all of it, or at its start. */

import type { Candidate } from "../kinds/kind.js";
import { LIMITS } from "../limits.js";
import type { Reason } from "../types.js";
import type { Cue } from "./marks.js";
import { LETTER } from "./stance.js";

/** What is looked for. */
export interface AnswerForm<Value> {
  /** The cue that the task asks for. `Answer:` is good for every task. */
  cue: Cue;
  /** A solution proves itself. A choice, a state and a number can be guessed or copied. */
  type: "solution" | "choice" | "state" | "number";
  /** More characters than an answer takes in any usual notation. */
  span: number;
  /** Takes out the markup. */
  plain(text: string): string;
  candidates(text: string, onlyWhole?: boolean): Candidate<Value>[];
  same(first: Value, second: Value): boolean;
  /** Whether it is only on the way to an answer, as a grid with gaps is, or the state that a move starts from. */
  isDraft(value: Value): boolean;
}

export type Found<Value> = {
  marked: boolean;
  /** As for its `Candidate`. */
  whole: boolean;
  isTarget: boolean;
  /** Whether the text holds nothing else. */
  alone: boolean;
  /** The words that lead in to it, and all of the text that follows. */
  before: string;
  after: string;
} & (
  | { value: Value; fault: undefined; text: undefined }
  | { value: undefined; fault: Reason; text?: string }
);

/** Of one answer with all its markup, and of all the marks of a reply that turn out to hold none. */
export const MAX_READ = LIMITS.answerChars / 8;
const QUOTED_LENGTH = 200;
const LETTER_OR_DIGIT = /[\p{L}\p{N}]/u;
/** What parts two answers that are offered side by side. */
const OR = /^\P{L}*or(?:\P{L}+(?:maybe|perhaps|possibly|else|it|is|could|be|may|might|answer))*\P{L}*$/iu;
const NEW_SENTENCE = /[.!] (?!or\b)\p{L}/iu;
const ARROW = /^[^\p{L}\d]*(?:[-=]>|↓)[^\p{L}\d]*$/u;
export const MAX_GAP = 60;
/** What leaves a mark empty. Any other sign in it is an attempt at an answer. */
const EMPTY = /^[\s*_"'.:✓✔✅]*$/u;
/** The most lines of prose between a mark and an answer that stands apart below them. */
const MAX_PROSE_LINES = 2;
/** A table's header and the start of a JSON object lead in too. */
const LEAD_IN = /[:|[{] ?$|[|&]/;

export function isBlank(text: string): boolean {
  return text === "" || !LETTER_OR_DIGIT.test(text);
}

export function isEmpty(text: string): boolean {
  return text === "" || (EMPTY.test(text) && !text.includes(".."));
}

export function lineStart(text: string, at: number): number {
  return at > 0 ? text.lastIndexOf("\n", at - 1) + 1 : 0;
}

export function lineEnd(text: string, from: number): number {
  const end = text.indexOf("\n", from);
  return end < 0 ? text.length : end;
}

export function faultyAnswer(fault: Reason, text: string | undefined, marked: boolean): Found<never> {
  const quoted = text?.trim().slice(0, QUOTED_LENGTH).toWellFormed();
  return {
    marked,
    whole: true,
    isTarget: false,
    alone: false,
    before: "",
    after: "",
    value: undefined,
    fault,
    text: quoted,
  };
}

export function unparsable(text: string): Found<never> {
  return faultyAnswer("unparsable", text, true);
}

/** `start` and `end` take in the candidates beside it that say the same. */
export function toFound<Value>(
  candidate: Candidate<Value>,
  text: string,
  marked: boolean,
  start = candidate.start,
  end = candidate.end,
): Found<Value> {
  const { whole, isTarget = false, fault } = candidate;
  const [before, after] = [text.slice(0, start), text.slice(end)];
  if (fault === undefined)
    return {
      marked,
      whole,
      isTarget,
      alone: false,
      before,
      after,
      value: candidate.value,
      fault,
      text: undefined,
    };
  const found = faultyAnswer(fault, text.slice(candidate.start, candidate.end), marked);
  return Object.assign(found, { whole, before, after });
}

export function differ<Value>(
  first: Candidate<Value>,
  other: Candidate<Value>,
  form: AnswerForm<Value>,
): boolean {
  return first.fault || other.fault ? first.fault !== other.fault : !form.same(first.value, other.value);
}

/** The one answer among some candidates. Two different ones are a hedge, and neither is graded. */
function soleAnswer<Value>(
  candidates: Candidate<Value>[],
  text: string,
  form: AnswerForm<Value>,
): Found<Value> {
  if (candidates.length === 1) return toFound(candidates[0], text, true);
  const answers = candidates.filter(({ whole, aside }) => whole && !aside);
  // In `old -> new`, the first is where the answer starts from.
  const [from, to] = answers;
  if (to && !from.fault && form.isDraft(from.value) && !/\bor\b/i.test(text.slice(from.start, to.end)))
    answers.shift();
  const [first = candidates[0], ...others] = answers;
  if (!first || others.some((other) => differ(first, other, form))) return unparsable(text);
  return toFound(
    first,
    text,
    true,
    candidates[0].start,
    (answers.at(-1) ?? candidates[candidates.length - 1]).end,
  );
}

/** The answer in a closed mark. Nothing when it is empty. */
export function answerWithin<Value>(content: string, form: AnswerForm<Value>): Found<Value> | undefined {
  const text = form.plain(content);
  return isEmpty(text) ? undefined : soleAnswer(form.candidates(text), text, form);
}

export function isOr(gap: string): boolean {
  return gap.length < MAX_GAP && OR.test(gap);
}

/** The candidates in the first one's sentence, and on the lines below that only offer another. */
function offeredTogether<Value>(
  candidates: Candidate<Value>[],
  text: string,
  isList: boolean,
): Candidate<Value>[] {
  let count = 0;
  const startsRemark = (): boolean => {
    const { whole, end } = candidates[count - 1];
    return whole && NEW_SENTENCE.test(text.slice(end, candidates[count].start));
  };
  const takeLine = (): void => {
    const end = lineEnd(text, candidates[count].end);
    do count++;
    while (count < candidates.length && candidates[count].start < end && !startsRemark());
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
    if (!standsAlone && !isOr(gap) && !ARROW.test(gap)) return candidates.slice(0, taken);
  }
  return candidates.slice(0, count);
}

/** Whether a whole answer has its lines to itself, below a little prose, and has no rival further down. */
function isSetOff<Value>(first: Candidate<Value>, candidates: Candidate<Value>[], text: string): boolean {
  const start = lineStart(text, first.start);
  const margin = text.slice(start, first.start);
  const prose = text
    .slice(0, start)
    .split("\n")
    .filter((line) => !isBlank(line));
  return (
    prose.length <= MAX_PROSE_LINES &&
    (isBlank(margin) || margin.includes("|")) &&
    isBlank(text.slice(first.end, lineEnd(text, first.end))) &&
    candidates.every((other) => other === first || !other.whole)
  );
}

function openingAnswerInPlain<Value>(
  text: string,
  form: AnswerForm<Value>,
  loose: boolean,
): Found<Value> | undefined {
  const candidates = form.candidates(text);
  if (candidates.length === 0) return undefined;
  const [first] = candidates;
  if (candidates.length === 1 && first.start <= 1) return toFound(first, text, true);
  const above = text.slice(0, lineStart(text, first.start));
  const chosen = offeredTogether(candidates, text, above !== "");
  const isWhole = chosen.some(({ whole }) => whole);
  if (!isWhole && loose && LETTER.test(text.slice(0, first.start))) return undefined;
  if (above === "") return soleAnswer(chosen, text, form);
  // Under a heading, a first step of the working is not yet the answer.
  if (!isWhole && candidates.length > chosen.length) return undefined;
  const isLedIn = above.split("\n").every((line) => isBlank(line) || LEAD_IN.test(line));
  return isLedIn || (isWhole && !loose && isSetOff(first, candidates, text))
    ? soleAnswer(chosen, text, form)
    : undefined;
}

/**
 * The answer that opens a text: on its first line, or below lines that lead in to it. After a `loose` mark, which
 * may be only a mention, a sentence must hold a whole one.
 */
export function openingAnswer<Value>(
  content: string,
  form: AnswerForm<Value>,
  loose: boolean,
): Found<Value> | undefined {
  if (content.length <= form.span) return openingAnswerInPlain(form.plain(content), form, loose);
  const end = lineEnd(content, form.span);
  return withRemainder(openingAnswerInPlain(form.plain(content.slice(0, end)), form, loose), content, end);
}

/** Adds to what follows an answer the part of a text that was not read. */
export function withRemainder<Value>(
  found: Found<Value> | undefined,
  text: string,
  from: number,
): Found<Value> | undefined {
  if (found && from < text.length) found.after += text.slice(from);
  return found;
}
