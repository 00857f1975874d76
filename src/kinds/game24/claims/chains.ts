/** Finds the arithmetic in plain text, as chains of sides and of the signs or words that link them. */
import type { Span } from "../../kind.js";
import { copyOfCodes } from "../../scanning.js";
import { EQUALS, isDigit, OPEN, SPACE } from "../../values.js";
import { isOpener, MAX_DEPTH, MINUS, matchAt, type Side, SideParser } from "./sides.js";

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

function linkAt(text: string, codes: Uint16Array, start: number): Link | undefined {
  const isUsual = codes[start] === SPACE && codes[start + 1] === EQUALS && codes[start + 2] === SPACE;
  if (isUsual && (isDigit(codes[start + 3]) || codes[start + 3] === OPEN))
    return { start, end: start + 3, relation: "equal", form: "sign" };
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
function startBefore(codes: Uint16Array, digit: number, floor: number): number {
  let start = digit;
  for (let steps = 0; start > floor && steps < MAX_DEPTH; steps++) {
    if (isOpener(codes[start - 1]) || codes[start - 1] === MINUS) start--;
    else if (start - 1 > floor && codes[start - 1] === SPACE && isOpener(codes[start - 2])) start -= 2;
    else break;
  }
  return start;
}

/** Gives the chains of a text in order. A number alone is none. */
export class Chains {
  /** Where it goes on reading. */
  at = 0;
  private readonly codes: Uint16Array;
  private readonly parser: SideParser;

  constructor(private readonly text: string) {
    this.codes = copyOfCodes(text);
    this.parser = new SideParser(text, this.codes);
  }

  /** The next chain that starts before an offset. */
  next(to: number): Chain | undefined {
    const { codes, parser } = this;
    for (;;) {
      let digit = this.at;
      while (digit < to && !isDigit(codes[digit])) digit++;
      if (digit >= to) return undefined;
      const start = startBefore(codes, digit, this.at);
      const side = parser.parse(start);
      this.at = Math.max(parser.resumeAt, start + 1);
      const chain = side && this.chainFrom(side);
      if (chain) return chain;
    }
  }

  private chainFrom(first: Side): Chain | undefined {
    const chain: Chain = { sides: [first], links: [] };
    let hasOperator = first.size > 1;
    for (let last = first; last.end === this.at && chain.links.length < MAX_LINKS; ) {
      const link = linkAt(this.text, this.codes, this.at);
      const side = link && this.parser.parse(link.end);
      if (!link || !side) break;
      chain.sides.push(side);
      chain.links.push(link);
      hasOperator ||= side.size > 1;
      this.at = this.parser.resumeAt;
      last = side;
    }
    return hasOperator ? chain : undefined;
  }
}
