/** The one answer finder. A kind only says what in a text could be an answer. */
import type { Candidate } from "../kinds/kind.js";
import { LIMITS } from "../limits.js";
import type { Reason } from "../types.js";
import { type Cue, closingBrace, closingTag, type Mark, marksFromEnd } from "./marks.js";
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

/** No fair reader looks further back than so many marks that hold nothing. */
const MOST_MARKS = 64;
const QUOTED_LENGTH = 200;
/** Words before a cue that leave it the start of its line. */
const CUE_LEAD =
  /(?:^|\n|[.!>] ?)[^\p{L}\n]*(?:(?:the|my|final|correct|corrected|revised|so|thus|therefore)[ ,*]+)*$/iu;
/** `To verify the solution:` starts a check, and marks nothing. */
const CHECKING = /\b(?:verif|check|confirm|validat|test|explain|explanation|no)\w*(?: \w+){0,3} [*_]*$/i;
const ONLY_PUNCTUATION = /^[^\p{L}\p{N}]*$/u;

function foundOf<Value>(candidate: Candidate<Value>, text: string, marked: boolean): Found<Value> {
  if (!candidate.fault) return { value: candidate.value, marked };
  return { fault: candidate.fault, text: quoted(text.slice(candidate.start, candidate.end)), marked };
}

function quoted(text: string): string {
  return text.trim().slice(0, QUOTED_LENGTH).toWellFormed();
}

function unparsable(text: string): Found<never> {
  return { fault: "unparsable", text: quoted(text), marked: true };
}

/** The one answer among some candidates. Two different ones are a hedge, and neither is graded. */
function theOne<Value>(candidates: Candidate<Value>[], text: string, quarry: Quarry<Value>): Found<Value> {
  const wholes = candidates.filter(({ whole }) => whole);
  const [first = candidates[0]] = wholes;
  const differs = (other: Candidate<Value>): boolean =>
    other !== first &&
    (first.fault || other.fault ? first.fault !== other.fault : !quarry.same(first.value, other.value));
  return !first || wholes.some(differs) ? unparsable(text) : foundOf(first, text, true);
}

function inClosedMark<Value>(content: string, quarry: Quarry<Value>): Found<Value> | undefined {
  if (content.length > LIMITS.answerChars) return unparsable(content);
  const text = plainText(content);
  return ONLY_PUNCTUATION.test(text) && !text.includes("..")
    ? undefined
    : theOne(quarry.candidates(text), text, quarry);
}

function lineEnd(text: string, from: number): number {
  const end = text.indexOf("\n", from);
  return end < 0 ? text.length : end;
}

/** The answer that opens a text: on its first line, or below a line that leads in to it. */
function opening<Value>(content: string, quarry: Quarry<Value>): Found<Value> | undefined {
  const end = Math.min(lineEnd(content, quarry.span), LIMITS.answerChars);
  const text = plainText(content.slice(0, end));
  const candidates = quarry.candidates(text);
  if (candidates.length === 0) return undefined;
  const [first] = candidates;
  const above = text.slice(0, text.lastIndexOf("\n", first.start) + 1);
  // A table's header and the start of a JSON object lead in too.
  const isLeadIn = (line: string): boolean => ONLY_PUNCTUATION.test(line) || /[:|[{] ?$|[|&]/.test(line);
  if (above !== "" && !above.split("\n").every(isLeadIn)) return undefined;
  const last = lineEnd(text, first.end);
  const onItsLine = candidates.filter(({ start }) => start < last);
  // Under a heading, a first step of the working is not yet the answer.
  if (above !== "" && !onItsLine.some(({ whole }) => whole) && candidates.length > onItsLine.length)
    return undefined;
  return theOne(onItsLine, text, quarry);
}

/** The answer that ends a text. */
function ending<Value>(reply: string, quarry: Quarry<Value>): Found<Value> | undefined {
  const body = reply.trimEnd();
  const from = body.length > quarry.span ? body.lastIndexOf("\n", body.length - quarry.span) + 1 : 0;
  const text = plainText(body.slice(Math.max(from, body.length - LIMITS.answerChars)));
  const last = quarry.candidates(text).at(-1);
  return last && ONLY_PUNCTUATION.test(text.slice(last.end)) ? foundOf(last, text, false) : undefined;
}

/** What one mark holds. Nothing when it is empty or only a mention, and so leaves the answer to an earlier one. */
function readMark<Value>(
  reply: string,
  mark: Mark,
  limit: number,
  quarry: Quarry<Value>,
): Found<Value> | undefined {
  const before = reply.slice(Math.max(0, mark.at - 48), mark.at);
  if (mark.type === "box") {
    const close = closingBrace(reply, mark.start, Math.min(reply.length, mark.start + LIMITS.answerChars));
    if (close < 0) return unparsable(reply.slice(mark.start, mark.start + QUOTED_LENGTH));
    const content = reply.slice(mark.start, close);
    const isValue = !quarry.takesNumber && /= ?$/.test(before) && /^[-\d ]+$/.test(content);
    return isValue ? undefined : inClosedMark(content, quarry);
  }
  const close = closingTag(reply, mark.start, limit);
  const content = reply.slice(mark.start, close < 0 ? limit : close);
  if (mark.type === "tag") {
    if (close >= 0) return inClosedMark(content, quarry);
    const unclosed = opening(content, quarry);
    return unclosed && { ...unclosed, marked: false };
  }
  const startsLine = CUE_LEAD.test(before);
  if (!startsLine && CHECKING.test(before)) return undefined;
  const found = opening(content, quarry);
  if (found || !startsLine || ONLY_PUNCTUATION.test(content)) return found;
  return ending(content, quarry) ?? unparsable(content.trimStart().split("\n", 1)[0]);
}

/** The last marked answer, or else the one that ends the reply. The reply holds no reasoning. */
export function findAnswer<Value>(reply: string, quarry: Quarry<Value>): Found<Value> {
  const previousMark = marksFromEnd(reply);
  /** Under another task's cue, which counts only where the reply has no mark for this one. */
  let foreign: Found<Value> | undefined;
  let limit = reply.length;
  for (let tried = 0, mark = previousMark(); mark && tried < MOST_MARKS; tried++, mark = previousMark()) {
    const isOwn =
      mark.type === "tag" || mark.type === "box" || mark.type === "answer" || mark.type === quarry.cue;
    if (!isOwn && (foreign || mark.type === "move")) continue;
    const found = readMark(reply, mark, limit, quarry);
    if (found && isOwn) return found;
    if (found?.value !== undefined) foreign = found;
    // What follows a tag that held nothing belongs to no earlier mark.
    if (mark.type === "tag") limit = mark.at;
  }
  return foreign ?? ending(reply, quarry) ?? { fault: "no_answer", marked: false };
}
