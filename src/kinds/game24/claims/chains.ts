/** Finds the arithmetic in plain text, as chains of sides and of the signs or words that link them. */
import type { Span } from "../../kind.js";
import { codeAt, isDigit } from "../../values.js";
import { MAX_DEPTH, matchAt, type Side, SideParser } from "./sides.js";

export interface Link extends Span {
  relation: "equal" | "near" | "unequal";
  /** Words and arrows have other meanings too, so they count for less than a sign. */
  form: "sign" | "words" | "arrow";
}

/** A bare expression has one side and no links. */
export interface Chain {
  sides: Side[];
  links: Link[];
}

const MAX_LINKS = 64;
/** In LaTeX's `aligned` and in Markdown, a sign may start the next line. */
const SIGN =
  /(?:[ &]*\n){0,4}[ &]{0,4}(?:(≠|!=|=\/=|\\ne\b|\\not ?=)|(≈|≃|≅|~=|=~|= ?~|= ?≈)|([-=]>)|==?)[ &]{0,3}/y;
const VERB =
  "is equal to|equals(?: to)?|is|gives(?: us| me| you)?|yields|makes|results in|(?:evaluates|simplifies) to";
const WORDS = new RegExp(
  `(?:,? (?:which|that))? (?:(is not(?: equal to)?|isn't|does(?: not|n't) equal)|(?:${VERB}|would be)( approximately| approx\\.?| about| roughly| around| ≈)?(?: exactly| indeed)?) ?`,
  "iy",
);

function linkAt(text: string, start: number): Link | undefined {
  const sign = matchAt(SIGN, text, start);
  const match = sign ?? matchAt(WORDS, text, start);
  if (!match) return undefined;
  return {
    start,
    end: start + match[0].length,
    relation: match[1] ? "unequal" : match[2] ? "near" : "equal",
    form: sign ? (sign[3] ? "arrow" : "sign") : "words",
  };
}

/** Steps back from a digit over the brackets and signs that belong to it. */
function startBefore(text: string, digit: number, floor: number): number {
  let start = digit;
  for (let steps = 0; start > floor && steps < MAX_DEPTH; steps++) {
    if ("([{-".includes(text[start - 1])) start--;
    else if (start - 1 > floor && text[start - 1] === " " && "([{".includes(text[start - 2])) start -= 2;
    else break;
  }
  return start;
}

/** The chains that start between two offsets. A number alone is none. */
export function* chainsIn(text: string, from: number, to: number): Iterable<Chain> {
  const parser = new SideParser(text);
  for (let at = from; ; ) {
    let digit = at;
    while (digit < to && !isDigit(codeAt(text, digit))) digit++;
    if (digit >= to) return;
    const start = startBefore(text, digit, at);
    let side = parser.parse(start);
    at = Math.max(parser.resumeAt, start + 1);
    if (!side) continue;
    const chain: Chain = { sides: [side], links: [] };
    while (side && side.end === at && chain.links.length < MAX_LINKS) {
      const link = linkAt(text, at);
      side = link && parser.parse(link.end);
      if (!link || !side) break;
      chain.sides.push(side);
      chain.links.push(link);
      at = parser.resumeAt;
    }
    if (chain.sides.some(({ size }) => size > 1)) yield chain;
  }
}
