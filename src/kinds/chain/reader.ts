/** Reads results from a model's plain text, in linear time. A hedge or an unfinished sum is no result. */

import type { Candidate, Span } from "../kind.js";
import type { Stated } from "../series.js";
import { textBefore } from "../values.js";
import { PEOPLE, type Register, type Value } from "./state.js";

/** Matches a number with any letters attached, so that `21st` and `2.1e1` are not read as 21 or 1. */
const NUMBER = /(?<![\p{L}\d.])(?:(?<![\d)] ?)-)?\d+(?:,\d{3}(?!\d))*(?:\.\d+)*[\p{L}\d%]*/gu;
const EXACT = /^(-?)0*(\d+)(?:\.0+)?$/;
const OPERATOR = "(?:[-+*/^%x]|mod|modulo|times|plus|minus)";
const OPERAND_BEFORE = new RegExp(String.raw`(?:[\d)] ?${OPERATOR}|\^|\bmod(?:ulo)?) ?\(?$`, "i");
const OPERAND_AFTER = new RegExp(String.raw`^\)? ?(?:\^|${OPERATOR} ?\(?-?\d)`, "i");
/** A number that names a step, a seat or a modulus is not a result. */
const LABEL = /(?:\b(?:steps?|seat|base)|\(mod(?:ulo)?|\\pmod) ?[#{]?$/i;
const DOUBT_BEFORE =
  /(?:\b(?:or|not|either|maybe|perhaps|possibly|than|between(?: \d+ and)?|about|around|roughly|approximately|at (?:least|most))\b|n't|!=|[<>]=?(?<![-=\n>]>))[ (*_"']*$/i;
const DOUBT_AFTER = /^[ ,(*_"']*or\b/i;
const CONTEXT_CHARS = 24;

function isDoubted(text: string, start: number, end: number): boolean {
  return (
    DOUBT_BEFORE.test(textBefore(text, start, CONTEXT_CHARS)) ||
    DOUBT_AFTER.test(text.slice(end, end + CONTEXT_CHARS))
  );
}

/** A whole number without separators, leading zeros or a zero fraction. Anything else stays as it is. */
export function canonicalNumber(text: string): string {
  const [, sign, digits] = EXACT.exec(text.length > 400 ? "" : text.replaceAll(",", "")) ?? [];
  return digits === undefined ? text : digits === "0" ? digits : sign + digits;
}

export function numberCandidates(text: string): Candidate<string>[] {
  const candidates: Candidate<string>[] = [];
  for (const { 0: token, index: start } of text.matchAll(NUMBER)) {
    const end = start + token.length;
    const [before, after] = [textBefore(text, start, CONTEXT_CHARS), text.slice(end, end + CONTEXT_CHARS)];
    if (LABEL.test(before)) continue;
    const isDoubt = isDoubted(text, start, end);
    if (isDoubt || OPERAND_BEFORE.test(before) || OPERAND_AFTER.test(after))
      candidates.push({ start, end, whole: isDoubt, fault: "unparsable" });
    else candidates.push({ start, end, whole: true, value: canonicalNumber(token) });
  }
  return candidates;
}

/** Matches the words and signs that introduce a result. */
const CONCLUSION =
  /=>?|->|≡|\\equiv|[:;]|\. |\b(?:so|thus|hence|therefore|is|was|be|gives?|giving|gets?|yields?|becomes?|leaves?|to|into|equals?|makes?|reach(?:es)?|lands? on|have)\b/gi;
/** Matches a remark after the result: text in brackets, a reason, or a phrase such as "is the answer". */
const REMARK =
  /(?<=[\p{L}\d"'*_]) \([^()]*\)[ .]*$|,? (?:because|since)\b| is the (?:new |final )?(?:word|result|answer)[ .]*$/iu;
const HEDGE = /\b(?:or|maybe|perhaps|possibly)\b/i;
/** These common words near a result do not count as a second result. */
const FILLER = /^(?:the|new|now|word|final|secret|result|answer|output|then|and|get|are|step|from)$/;
const NAME = new RegExp(`(?<![a-z])(?:${PEOPLE.join("|")})(?![a-z]|'s)`, "gi");
/** Only this many characters at the end of a line are searched for a result. */
const LINE_END = 400;

/** All that may stand between the words that lead to a result and the result itself. */
const BEFORE_RESULT =
  /^[^\p{L}\d]*(?:(?:the|a|new|now|final|then|therefore|thus|us|just|still|word|number|person|total|result)\b[^\p{L}\d]*)*$/iu;
/** Any word can follow `is` or `to`, so one that is a result needs quotes or words like these before it. */
const NAMES_A_WORD =
  /(?:[=>:]|\b(?:word|result|answer|output)(?: \w+){0,3}|\b(?:gives?|giving|gets?|yields?|becomes?))[^\p{L}\d]*$|["'*_]$/iu;

interface Mention extends Span {
  value: Value | undefined;
}

function mentionsOf(text: string, register: Register): Mention[] {
  if (register === "number") {
    return numberCandidates(text).map(({ start, end, value }) => ({
      start,
      end,
      value: value !== undefined && /^-?\d{1,15}$/.test(value) ? Number(value) : undefined,
    }));
  }
  return Array.from(
    text.matchAll(register === "word" ? /[\p{L}\d]+/gu : NAME),
    ({ 0: token, index: start }) => {
      const lower = token.toLowerCase();
      const end = start + token.length;
      if (isDoubted(text, start, end)) return { start, end, value: undefined };
      if (register === "word") return { start, end, value: /^[a-z]+$/.test(lower) ? lower : undefined };
      return { start, end, value: PEOPLE.findIndex((name) => name.toLowerCase() === lower) };
    },
  );
}

/** The result that a line states at its end. A question, or a sentence that only happens to end in a value, has none. */
function statedIn(line: string, register: Register, letters: number): Value | undefined {
  const end = line.slice(-LINE_END);
  if (end.endsWith("?")) return undefined;
  const remark = end.search(REMARK);
  const isRemark = remark > 0 && !HEDGE.test(end.slice(remark)) && !/\bso\b/i.test(end.slice(remark));
  let text = isRemark ? end.slice(0, remark) : end;
  // A word may be spelt out: l-a-m-p.
  if (register === "word")
    text = text.replace(/(?<![\p{L}\d>])[a-z](?:(?:-|,? )[a-z]){2,}(?![\p{L}\d])/giu, (spelt) =>
      spelt.replace(/\W/g, ""),
    );
  const mentions = mentionsOf(text, register);
  const last = mentions.at(-1);
  if (last?.value === undefined) return undefined;
  const lead = text.slice(0, last.start);
  const leadsOn = Array.from(lead.matchAll(CONCLUSION)).at(-1);
  const conclusion = leadsOn?.index ?? -1;
  if (!BEFORE_RESULT.test(leadsOn ? lead.slice(conclusion + leadsOn[0].length) : lead)) return undefined;
  if (register === "word" && /\p{L}/u.test(lead) && !NAMES_A_WORD.test(lead)) return undefined;
  if (/^ \p{L}+ \p{L}/u.test(text.slice(last.end))) return undefined;
  const isRival = ({ start, value }: Mention): boolean =>
    start > conclusion &&
    value !== last.value &&
    (register !== "word" || (typeof value === "string" && value.length === letters && !FILLER.test(value)));
  const lastClause = lead.slice(Math.max(0, lead.toLowerCase().lastIndexOf(" so ")));
  return mentions.some(isRival) || /\bor\b/i.test(lastClause) ? undefined : last.value;
}

/** A value with no more than a remark in brackets. */
const BARE = /^[^\p{L}\d]*[\p{L}\d]+[^\p{L}\d(]*(?:\([^()]*\)\W*)?$/u;

/** Matches the end of a line that calls its last value a result, as in `so the number is 7`. */
const NAMED =
  /\b(?:number|word|person|result|answer|output|total)(?: from step \d+)?(?: is| becomes| ?[:=])(?: now)?[^\p{L}\d]+[\p{L}\d]+[^\p{L}\d]*$/iu;
const NAME_CHARS = 80;

/**
 * A step's result: what stands alone behind its label, or else what the last of its lines states that states any.
 * `letters` is the length of the chain's words.
 */
export function resultOf(lines: readonly string[], register: Register, letters: number): Stated | undefined {
  const bare = BARE.test(lines[0] ?? "") ? [0] : [];
  for (const index of [...bare, ...[...lines.keys()].reverse()]) {
    const line = lines[index];
    const value = statedIn(line, register, letters);
    // Below the label, a lone word such as `Done` is no result unless it looks like one.
    const isLone = typeof value === "string" && line !== lines[0] && BARE.test(line);
    const isStray = isLone && (value.length !== letters || /[A-Z][a-z]/.test(line));
    if (value === undefined || isStray) continue;
    return { value, line: index, isNamed: index === bare[0] || NAMED.test(line.slice(-NAME_CHARS)) };
  }
  return undefined;
}
