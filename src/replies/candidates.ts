/** Picks one answer from the candidates that a kind finds in a piece of a reply. */

import type { Candidate } from "../kinds/kind.js";
import { LIMITS } from "../limits.js";
import type { Reason } from "../types.js";
import type { Cue } from "./marks.js";
import { LETTER } from "./stance.js";

/** Describes the answer that a task asks for, and how to recognise it in text. */
export interface AnswerForm<Value> {
  /** The cue that the task asks for. `Answer:` is good for every task. */
  cue: Cue;
  /** A solution can be checked on its own. The other types can be guessed or copied, so they are read more strictly. */
  type: "solution" | "choice" | "state" | "number";
  /** An upper bound on the length of an answer, in any usual notation. */
  span: number;
  /** Takes out the markup. */
  plain(text: string): string;
  candidates(text: string, onlyWhole?: boolean): Candidate<Value>[];
  same(first: Value, second: Value): boolean;
  /** Whether a value is unfinished work, such as a grid with gaps or the state that a move starts from. */
  isDraft(value: Value): boolean;
}

export type Found<Value> = {
  marked: boolean;
  /** `whole` and `isTarget` are copied from the `Candidate`. */
  whole: boolean;
  isTarget: boolean;
  /** Whether the text holds nothing else. */
  alone: boolean;
  /** The words just before the answer, and all of the text after it. */
  before: string;
  after: string;
} & (
  | { value: Value; fault: undefined; text: undefined }
  | { value: undefined; fault: Reason; text?: string }
);

/** The most characters read for one answer with its markup, and also for all the marks that turn out to be empty. */
export const MAX_READ = LIMITS.answerChars / 8;
const QUOTED_LENGTH = 200;
const LETTER_OR_DIGIT = /[\p{L}\p{N}]/u;
/** Matches the text between two answers that are offered as alternatives. */
const OR = /^\P{L}*or(?:\P{L}+(?:maybe|perhaps|possibly|else|it|is|could|be|may|might|answer))*\P{L}*$/iu;
const NEW_SENTENCE = /[.!] (?!or\b)\p{L}/iu;
const ARROW = /^[^\p{L}\d]*(?:[-=]>|↓)[^\p{L}\d]*$/u;
export const MAX_GAP = 60;
/** A mark that holds only these characters is empty. Any other character is an attempt at an answer. */
const EMPTY = /^[\s*_"'.:✓✔✅]*$/u;
/** At most this many lines of prose may stand between a mark and an answer on lines of its own. */
const MAX_PROSE_LINES = 2;
/** Matches a line that introduces an answer: one that ends in a colon, a table's header, or the start of JSON. */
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

/** `start` and `end` may be widened to cover neighbouring candidates that give the same answer. */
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

/** Returns the single answer that the candidates give. Two different ones are a hedge, and neither is graded. */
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

/** Reads the content of a closed mark, such as a box. Returns undefined if it is empty. */
export function answerWithin<Value>(content: string, form: AnswerForm<Value>): Found<Value> | undefined {
  const text = form.plain(content);
  return isEmpty(text) ? undefined : soleAnswer(form.candidates(text), text, form);
}

export function isOr(gap: string): boolean {
  return gap.length < MAX_GAP && OR.test(gap);
}

/** Returns the candidates in the first one's sentence, and those on later lines that are offered as alternatives. */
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
    // When the answer is on the cue's own line, an equation below it is a check and not a second answer.
    const isCheck = !isList && text.slice(candidates[taken].start, end).includes("=");
    const standsAlone = !LETTER.test(gap) && isBlank(text.slice(end, lineEnd(text, end))) && !isCheck;
    if (!standsAlone && !isOr(gap) && !ARROW.test(gap)) return candidates.slice(0, taken);
  }
  return candidates.slice(0, count);
}

/** Whether a whole answer stands on lines of its own, below a little prose, with no other whole answer after it. */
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
  // A fragment with more candidates after it is the first step of the working, and not the answer.
  if (!isWhole && candidates.length > chosen.length) return undefined;
  const isLedIn = above.split("\n").every((line) => isBlank(line) || LEAD_IN.test(line));
  return isLedIn || (isWhole && !loose && isSetOff(first, candidates, text))
    ? soleAnswer(chosen, text, form)
    : undefined;
}

/**
 * Reads the answer at the start of a text: on its first line, or below lines that introduce it. A `loose` mark stands
 * inside a sentence and may be only a mention, so words after it must lead to a whole answer.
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

/** Appends the unread rest of `text` to `found.after`. */
export function withRemainder<Value>(
  found: Found<Value> | undefined,
  text: string,
  from: number,
): Found<Value> | undefined {
  if (found && from < text.length) found.after += text.slice(from);
  return found;
}
