/** Reads results from a model's plain text, in linear time. A hedge or an unfinished sum is no result. */
import type { Candidate } from "../kind.js";
import { PEOPLE, type Register, type Value } from "./state.js";

/** A number with whatever clings to it, so that `21st` and `2.1e1` are not read as 21 or 1. */
const NUMBER = /(?<![\p{L}\d.])(?:(?<![\d)] ?)-)?\d+(?:,\d{3}(?!\d))*(?:\.\d+)*[\p{L}\d%]*/gu;
const EXACT = /^(-?)0*(\d+)(?:\.0+)?$/;
const OPERATOR = "(?:[-+*/^%x]|mod|modulo|times|plus|minus)";
const OPERAND_BEFORE = new RegExp(String.raw`(?:[\d)] ?${OPERATOR}|\^|\bmod(?:ulo)?) ?\(?$`, "i");
const OPERAND_AFTER = new RegExp(String.raw`^\)? ?(?:\^|${OPERATOR} ?\(?-?\d)`, "i");
/** A number that names a step, a seat or a modulus is a remark. */
const LABEL = /(?:\b(?:steps?|seat|base)|\(mod(?:ulo)?|\\pmod) ?[#{]?$/i;
const DOUBT_BEFORE =
  /(?:\b(?:or|not|either|maybe|perhaps|possibly|than)\b|n't|!=|[<>]=?(?<![-=\n>]>))[ (*_"']*$/i;
const DOUBT_AFTER = /^[ ,(*_"']*or\b/i;
const GLANCE = 16;

function isDoubted(text: string, start: number, end: number): boolean {
  return (
    DOUBT_BEFORE.test(text.slice(Math.max(0, start - GLANCE), start)) ||
    DOUBT_AFTER.test(text.slice(end, end + GLANCE))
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
    const [before, after] = [text.slice(Math.max(0, start - GLANCE), start), text.slice(end, end + GLANCE)];
    if (LABEL.test(before)) continue;
    const isDoubt = isDoubted(text, start, end);
    if (isDoubt || OPERAND_BEFORE.test(before) || OPERAND_AFTER.test(after))
      candidates.push({ start, end, whole: isDoubt, fault: "unparsable" });
    else candidates.push({ start, end, whole: true, value: canonicalNumber(token) });
  }
  return candidates;
}

/** What leads from working to a result. */
const CONCLUSION =
  /=>?|->|≡|\\equiv|[:;]|\. |\b(?:so|thus|hence|therefore|is|was|be|gives?|giving|gets?|yields?|becomes?|leaves?|to|into)\b/gi;
/** A remark after the result: in brackets, a reason, or what it is. */
const REMARK =
  /(?<=[\p{L}\d"'*_]) \([^()]*\)[ .]*$|,? (?:because|since)\b| is the (?:new |final )?(?:word|result|answer)[ .]*$/iu;
const HEDGE = /\b(?:or|maybe|perhaps|possibly)\b/i;
/** Words around a result that are no rival to it. */
const FILLER = /^(?:the|new|now|word|final|secret|result|answer|output|then|and|get|are|step|from)$/;
const NAME = new RegExp(`(?<![a-z])(?:${PEOPLE.join("|")})(?![a-z]|'s)`, "gi");
/** No result needs more of its line than this. */
const LINE_END = 400;

interface Mention {
  start: number;
  value: Value | undefined;
}

function mentionsOf(text: string, register: Register): Mention[] {
  if (register === "number") {
    return numberCandidates(text).map(({ start, value }) => ({
      start,
      value: value !== undefined && /^-?\d{1,15}$/.test(value) ? Number(value) : undefined,
    }));
  }
  return Array.from(
    text.matchAll(register === "word" ? /[\p{L}\d]+/gu : NAME),
    ({ 0: token, index: start }) => {
      const lower = token.toLowerCase();
      if (isDoubted(text, start, start + token.length)) return { start, value: undefined };
      if (register === "word") return { start, value: /^[a-z]+$/.test(lower) ? lower : undefined };
      return { start, value: PEOPLE.findIndex((name) => name.toLowerCase() === lower) };
    },
  );
}

/** The result that ends what follows `Step N:`. `letters` is the length of the chain's words. */
export function resultOf(line: string, register: Register, letters: number): Value | undefined {
  const end = line.slice(-LINE_END);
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
  const conclusion = Array.from(lead.matchAll(CONCLUSION)).at(-1)?.index ?? -1;
  const isRival = ({ start, value }: Mention): boolean =>
    start > conclusion &&
    value !== last.value &&
    (register !== "word" || (typeof value === "string" && value.length === letters && !FILLER.test(value)));
  const lastClause = lead.slice(Math.max(0, lead.toLowerCase().lastIndexOf(" so ")));
  return mentions.some(isRival) || /\bor\b/i.test(lastClause) ? undefined : last.value;
}
