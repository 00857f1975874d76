/**
 * Reads a hand's claims. `Chains` finds each stretch of arithmetic, and `Context` says what the words around it do to
 * it. A chain gives an equation for each link, and a side without links is a state. Where a false equation has an
 * innocent reading it gives no claim. `Ledger` turns each claim into the term of the hand that it makes.
 */
import type { Statement } from "../../claims.js";
import type { Span } from "../../kind.js";
import { Plain } from "../../plain.js";
import { parseTerm } from "../expression.js";
import { fraction } from "../fraction.js";
import type { Game24, Terms } from "../puzzle.js";
import { numbersOf } from "../term.js";
import { type Chain, Chains } from "./chains.js";
import { Context } from "./context.js";
import { Equations } from "./equations.js";
import { copiesIn, type Made } from "./facts.js";
import { isValue, Ledger } from "./ledger.js";
import { Rounding } from "./rounding.js";
import type { Side } from "./sides.js";

type Reading = Statement<Made>;

/** The lines of our own notation that are no prose: an undo, and a state as a list of terms. */
const NOTATION = /^ ?undo\b.*|(?<=\bstate: ?)\[[^\n[\]]{1,2000}\]|\['[^\n[\]]{1,2000}'\]/gim;
/** Alone in prose, these are more often a fraction or a range than a move. */
const FRACTION_OR_RANGE = /^\(?-?\d+[-/]\d+\)?$/;
const MAY_HAVE_NOTATION = /undo|\[/i;
const TAG_CHARS = 16;

class ClaimReader {
  private readonly plain: Plain;
  private readonly chains: Chains;
  private readonly ledger: Ledger;
  private readonly equations: Equations;
  private readonly hasApprox: boolean;

  constructor(
    source: string,
    private readonly puzzle: Game24,
    start: Terms,
  ) {
    this.plain = new Plain(source);
    this.chains = new Chains(this.plain.text);
    this.hasApprox = source.includes("\\approx");
    this.ledger = new Ledger(puzzle.start, start);
    this.equations = new Equations(this.plain.text, fraction(puzzle.hand.target), new Rounding());
  }

  *read(): Iterable<Reading> {
    const { text } = this.plain;
    let from = 0;
    for (const { 0: written, index } of MAY_HAVE_NOTATION.test(text) ? text.matchAll(NOTATION) : []) {
      yield* this.prose(from, index);
      from = index + written.length;
      if (written[0] !== "[") this.ledger.undo();
      else yield* this.list(written, index);
    }
    yield* this.prose(from, text.length);
  }

  private *prose(from: number, to: number): Iterable<Reading> {
    const { chains } = this;
    chains.at = from;
    for (let chain = chains.next(to); chain; chain = chains.next(to))
      for (const claim of this.claimsOf(chain)) yield claim;
  }

  private claimsOf(chain: Chain): Reading[] {
    const { sides, links } = chain;
    const context = new Context(this.plain.text, sides[0].start, sides[links.length].end);
    return links.length > 0 ? this.equationsOf(chain, context) : this.bare(sides[0], context);
  }

  private source({ start, end }: Span): string {
    const span = this.plain.sourceSpan(start, end);
    return this.plain.source.slice(span.start, span.end);
  }

  private equationsOf(chain: Chain, context: Context): Reading[] {
    const claims: Reading[] = [];
    const { ledger, plain } = this;
    /** The term that the chain is working out. Its later sides only simplify that. */
    let made: Made | undefined;
    for (let index = 0; index < chain.links.length; index++) {
      const link = chain.links[index];
      // The plain text has an equals sign for LaTeX's \approx.
      if (this.hasApprox && link.relation === "equal" && this.source(link).includes("\\approx"))
        link.relation = "near";
      const equation = this.equations.at(chain, index, context);
      if (!equation) {
        made = undefined;
        continue;
      }
      const { left, right, valid, assumed } = equation;
      made ??= ledger.resolve(left);
      if (!isValue(right) && right.size >= left.size && (valid || !made))
        made = ledger.resolve(right) ?? made;
      const stated =
        link.relation === "unequal"
          ? undefined
          : isValue(right)
            ? right.value
            : isValue(left)
              ? left.value
              : undefined;
      if (made) ledger.add(made, stated);
      const { start, end } = plain.sourceSpan(equation.start, equation.end);
      claims.push({ start, end, type: "equation", assumed, valid, facts: made ? [made] : [] });
      if (right !== chain.sides[index + 1]) made = undefined;
    }
    return claims;
  }

  /** An expression that is given no value. It needs to be an attempt or an answer to be faulted for its numbers. */
  private bare(side: Side, context: Context): Reading[] {
    if (!side.parts || !side.value || side.isAmbiguous) return [];
    if (context.opening === "fragment" || context.closing !== "clear") return [];
    const { ledger, plain, puzzle } = this;
    const written = plain.text.slice(side.start, side.end);
    const { start, end } = plain.sourceSpan(side.start, side.end);
    const isAnswer = context.isAnswer(plain.source.slice(Math.max(0, start - TAG_CHARS), start));
    if (!isAnswer && (FRACTION_OR_RANGE.test(written) || context.isListOfValues)) return [];
    const isLong = side.size >= puzzle.start.length;
    // A whole answer may not lean on values that were made above it.
    let made = isAnswer && isLong ? undefined : ledger.resolve(side);
    if (!made) {
      const isOffered = context.opening === "clear" && (isAnswer || (isLong && context.isTrial));
      if (!isOffered && !ledger.hasCardsFor(side)) return [];
      const term = parseTerm(written, puzzle.start);
      if ("fault" in term) return [];
      if (ledger.fits(term)) made = { term, copies: 1 };
      else if (!isOffered) return [];
    }
    if (made) ledger.add(made);
    const assumed = context.isTrial || context.isDoubted || (!made && context.isCalledMisuse);
    return [{ start, end, type: "state", assumed, valid: !!made, facts: made ? [made] : [] }];
  }

  private list(written: string, at: number): Reading[] {
    const { puzzle, ledger } = this;
    const items = written.slice(1, -1).replaceAll("'", "").split(",");
    const read = items.map((item) => parseTerm(item, puzzle.start));
    if (read.some((term) => "fault" in term)) return [];
    const terms = read as Terms;
    const valid = !puzzle.fault(terms);
    // A list with values, such as [14, 10], does not say how they were made.
    if (!valid && terms.flatMap(numbersOf).length < puzzle.start.length) return [];
    const facts = terms
      .filter(({ parts }) => valid && parts)
      .map((term, index, made) => ({ term, copies: copiesIn(term, made.slice(0, index + 1)) }));
    // The hand alone is a restatement.
    if (valid && facts.length === 0) return [];
    for (const fact of facts) ledger.add(fact);
    const span = this.plain.sourceSpan(at, at + written.length);
    return [{ ...span, type: "state", assumed: false, valid, facts, isWhole: valid }];
  }
}

export function readClaims(text: string, puzzle: Game24, start: Terms): Iterable<Reading> {
  return new ClaimReader(text, puzzle, start).read();
}
