/** What the words between two claims do to them, for every kind: they withdraw, doubt, suppose or conclude. */
import type { Statement } from "../../kinds/claims.js";
import { NO_FAULT, REJECTION, TRIAL } from "../../kinds/mood.js";

/** Rejects the claim before it, in that claim's sentence or at the start of the next. */
const WITHDRAWAL =
  /^[^.!?\n]{0,60}?[-.!?\n,(—…]\W{0,12}(?:(?:but|however|oh|hmm|no|wait|actually|oops)\W{1,4}){0,3}(?:(?:that|this|which)(?:['’]s| is| was)? (?:wrong|incorrect|a mistake|not (?:right|correct|possible|valid)|impossible|invalid|conflicts|contradicts|violates|can(?:['’]t|not) be(?: right|[.,!])|does(?:n['’]t| not) work)|scratch that|wait\W[^.\n]{0,40}\b(?:is (?:a )?given|is already|already has)\b)/i;
const FAILURE = `${REJECTION.source}|\\b(?:fails|forbids|clash(?:es)?|no good|not an option)\\b`;
const REFUTES = new RegExp(FAILURE, "i");
/** The writer has seen that something is wrong, but does not say what. */
const DOUBTS = new RegExp(
  String.raw`${NO_FAULT.source}|(${FAILURE}|\b(?:wait|oops|backtrack|go back|re-?(?:consider|do\b|check|examin|evaluat|think)))`,
  "gi",
);
const CONCLUDES = /^(.*)\b(?:so|therefore|thus|hence)\b/is;
const OPENS = /\b(?:if|suppos\w+|assum\w+|try\w*|case|option|guess)\b/i;
const OFFERS = new RegExp(
  String.raw`${TRIAL.source}|\b(?:let|choos|pick|test|case|option|say|could|might|maybe|perhaps|for now|alternativ|otherwise|when)`,
  "i",
);
/** A trial that gave no claim, and the start of what follows from it. */
const UNREAD_TRIAL =
  /\b(?:(?<!I )(?:suppose|assume)|let(?:['’]s| us| me) (?:say|guess|try \W{0,3}\d))\b[^.\n]{0,100}[.:\n]\W{0,12}(?:then|(?:this|that) (?:means|gives|forces|leaves))\b[^.\n]{0,60}$/i;
const REST_OF_SENTENCE = /^[^.\n]*/;
/** How far from a claim the words about it are looked for. */
const REACH = 200;

export class Turns {
  private lastEnd = 0;
  /** The claim that opened the latest supposition, while all claims since are assumed. */
  private premise: Statement | undefined;
  private hasConcluded = false;
  private doubtAt = -1;
  private searchedTo = 0;

  constructor(
    private readonly text: string,
    private readonly contradicts: (statement: Statement, earlier: Statement) => boolean,
  ) {}

  /** Whether the words after a claim, up to an offset, take it back. */
  withdraws({ end }: Statement, to: number): boolean {
    return to - end > "that's".length && WITHDRAWAL.test(this.text.slice(end, Math.min(to, end + REACH)));
  }

  /** The offset of the last doubt before an offset, or -1. Offsets must not fall from one call to the next. */
  lastDoubt(to: number): number {
    const from = this.searchedTo;
    for (const match of this.text.slice(from, to).matchAll(DOUBTS))
      if (match[1] !== undefined) this.doubtAt = from + match.index;
    this.searchedTo = Math.max(from, to);
    return this.doubtAt;
  }

  /**
   * Takes each statement in turn. One that follows from an unread trial becomes assumed, and a conclusion from a refuted
   * supposition becomes asserted. Gives the offset of the condition that such a conclusion ends.
   */
  settle(statement: Statement): number | undefined {
    const { start, end, type } = statement;
    const { premise, text } = this;
    const gap = text.slice(Math.max(this.lastEnd, start - REACH), start);
    this.lastEnd = end;
    let endsAt: number | undefined;
    if (statement.assumed || premise) {
      const [lead = "", reason] = CONCLUDES.exec(gap) ?? [];
      const isRefuted =
        reason !== undefined &&
        (REFUTES.test(reason.replace(NO_FAULT, "")) || (!!premise && this.contradicts(statement, premise)));
      if (isRefuted || this.hasConcluded) {
        const rest = REST_OF_SENTENCE.exec(text.slice(end, end + REACH));
        const own = `${gap.slice(isRefuted ? lead.length : 0)}${text.slice(start, end)}${rest}`;
        this.hasConcluded = !OFFERS.test(own) && !REFUTES.test(own);
      }
      if (this.hasConcluded && premise?.until !== undefined) endsAt = premise.start;
    }
    this.hasConcluded &&= statement.assumed;
    if (this.hasConcluded) {
      statement.assumed = false;
      // A graph's exclusion never lasts, whether or not it is under a condition.
      statement.until &&= type === "exclusion" ? end : undefined;
    } else statement.assumed ||= UNREAD_TRIAL.test(gap);
    if (!statement.assumed) this.premise = undefined;
    else if (!premise || OPENS.test(gap)) this.premise = statement;
    return endsAt;
  }
}
