/** Decides whether a claim is asserted, tried, made under a condition, or not made at all. */
import { HEDGE, NEGATION, REJECTION, TRIAL } from "../../mood.js";
import type { Draft } from "./draft.js";

/** The claims under one condition share this, since its end is known only when a later sentence has left it. */
export interface Scope {
  end: number;
}

export interface Stance {
  assumed: boolean;
  scope?: Scope;
}

const CHOICE =
  /\b(?:choos(?:e|ing)|pick(?:ing)?|test(?:ing)?|say|go with|(?:case|option|possibility|scenario|branch) ?[\dA-D]|(?:first|second|other) (?:case|option|possibility)|alternatively)\b/i;
/** What follows from a digit that was only said to fit. */
const FROM_HEDGE = /\b(?:could|might|may) be "?\d"?,? (?:and )?(?:then|which|making|leaving|giving)\b/i;
/** A remark just after a claim, as in "(a guess for now)". */
const CALLED_TRIAL = /^"? ?(?:\([^()]{0,30}|as a |for )\b(?:assum|guess|trial(?! and error)|tentativ|now\b)/i;
const CONDITION =
  /\b(?:if(?<!(?:check|see|verify) if)|otherwise|when|in (?:that|this|which) case)\b|\b(?:would|were)\b/i;
/** Phrases in which a word of trial is none. */
const NO_TRIAL = /\btry(?:ing)? (?:this )?again\b|\b(?:check|see|verify) if\b/gi;
const NO_HEDGE = /\bonly (?:possib\w+|(?:\w+ )?(?:option|candidate))\b/gi;
const DOUBT =
  /\b(?:(?:check|verify|sure|wonder)\w* (?:if|that)|(?:see|determine|know)\w* if|one of|thought|said|earlier|previously|why|undo|remove|erase|instead of|rather than|for example|e\.g)\b/i;
/** The end of a line that opens a list of options, unless that line only gives the reason for what follows. */
const OFFER = /\b(?:could|might|maybe|perhaps|either|possib\w+|candidates|options)\b[^.]{0,30}: ?$/i;
const CLAUSE_BREAK = /\b(?:so|therefore|thus|hence|then|but|which means|this means|leaving)\b|->|=>|[;:]/gi;
const REASON = /\b(?:since|because|as|due to|to avoid|otherwise)\b/i;
const OBJECTION =
  /\b(?:but|however|though|yet|or|unless|duplicat\w+|repeat\w*|twice|fails?|no good|nope)\b|, no\b/i;
/** A condition lasts through its paragraph, until a sentence turns from it or refutes it. */
const TURNS = /^ ?(?:but|however|alternatively|instead|either way|in (?:both|either|any))\b/i;
const REFUTED = new RegExp(`${REJECTION.source}|\\b(?:but|duplicat\\w+|twice|no good|fails)\\b`, "i");
/** All up to the conclusion that is drawn from a refuted condition. */
const REFUTATION = new RegExp(`^.*(?:${REFUTED.source}).{0,80}?\\b(?:so|therefore|thus|hence)\\b`, "i");
/** How a new line starts that goes on under the condition of the one before. */
const FOLLOWS = /^[-*• ]*(?:then|so|and|this|that|thus|therefore|hence|which|now|next|since|->)(?![a-z])/i;
const BULLET = /^ ?(?:[-*•]|\d+[.)]) /;
const BRACKETED = /\([^()]*\)/g;
/** No clause is longer, so no more is searched. */
const REACH = 240;

function isTrial(text: string): boolean {
  return TRIAL.test(text.replace(NO_TRIAL, "")) || CHOICE.test(text);
}

function supposes(text: string): boolean {
  return /[a-z=] ["(]?\d\b|\dc\d/i.test(text) && isTrial(text);
}

function lastClause(text: string): string {
  let start = 0;
  for (CLAUSE_BREAK.lastIndex = 0; CLAUSE_BREAK.test(text); ) start = CLAUSE_BREAK.lastIndex;
  return text.slice(start);
}

export class Stances {
  private scope: Scope | undefined;
  private sentence = "";
  private start = 0;
  /** The line that ended in a colon, while the list under it lasts. */
  private opener = "";
  /** Whether that line supposes something of a cell, which holds for its paragraph unless the text turns from it. */
  private isInBlock = false;
  private isUnderCondition = false;
  /** Whether the condition is about cells or digits, unlike "if I look closely". */
  private canGoOn = false;

  /** Takes each sentence in turn, whether or not it has claims. A line that opens with a claim stands by itself. */
  enter(sentence: string, start: number, gap: string, opensWithClaim: boolean): void {
    const startsLine = gap.includes("\n");
    const previous = this.sentence;
    const isAfterColon = /: ?$/.test(previous.slice(-2));
    this.isInBlock &&= !/\n.*\n/.test(gap) && !REFUTED.test(previous) && !TURNS.test(sentence);
    if (startsLine && isAfterColon && (!this.isInBlock || supposes(previous))) {
      this.opener = previous.slice(-REACH);
      this.isInBlock = supposes(this.opener);
    } else if (startsLine && !BULLET.test(sentence) && (!this.isInBlock || supposes(sentence))) {
      this.opener = "";
      this.isInBlock = false;
    }
    // A condition reaches the next line of its paragraph if that goes on about cells or digits.
    const isApart =
      this.canGoOn &&
      startsLine &&
      (opensWithClaim || /\n.*\n/.test(gap) || BULLET.test(sentence) || !/[a-z] \(?\d/i.test(sentence));
    const goesOn =
      this.canGoOn &&
      ((!isApart && !TURNS.test(sentence)) ||
        (startsLine && (FOLLOWS.test(sentence) || CONDITION.test(this.opener))));
    const isCondition = CONDITION.test(sentence);
    const isNew = /\b(?:if|otherwise)\b/i.test(sentence) && !CONDITION.test(this.opener);
    this.isUnderCondition = goesOn;
    if (!goesOn || isNew) {
      this.scope = isCondition ? { end: 0 } : undefined;
      this.canGoOn = isNew && /\bif\b.{0,80}\d/i.test(sentence);
    }
    if (this.canGoOn && REFUTED.test(sentence)) this.canGoOn = false;
    if (this.scope) this.scope.end = start + sentence.length;
    this.sentence = sentence;
    this.start = start;
  }

  /** The stance of a claim in the current sentence, or nothing when the text does not make it. */
  ofDraft({ start, end, type }: Draft): Stance | undefined {
    const { sentence, scope } = this;
    if (start < 3 && sentence.length - end < 2 && !this.opener && !scope && !sentence.endsWith("?"))
      return { assumed: false };
    const all = sentence.slice(0, start).replace(BRACKETED, "");
    const refutation = all.length <= REACH && /\b(?:if|would)\b/i.test(all) ? REFUTATION.exec(all) : null;
    const before = all.slice(refutation?.[0].length);
    const clause = lastClause(before.slice(-REACH)).replace(NO_HEDGE, "");
    const after = sentence.slice(end, end + REACH);
    const isTried =
      isTrial(before) || isTrial(this.opener) || FROM_HEDGE.test(before) || CALLED_TRIAL.test(after);
    const isConditional =
      (this.isUnderCondition && !refutation) ||
      CONDITION.test(before + sentence.slice(start, end)) ||
      /^[^;:]{0,40}\b(?:if|would)\b/.test(after.split(REASON)[0].replace(BRACKETED, ""));
    const assumed = isTried || isConditional;
    if (DOUBT.test(clause) || (sentence.endsWith("?") && !isTried)) return undefined;
    // A reason may deny or weigh other things before it comes to the claim.
    const own = REASON.test(clause) ? clause.slice(clause.lastIndexOf(",") + 1) : clause;
    if ((HEDGE.test(own) && !CHOICE.test(own)) || NEGATION.test(own) || REJECTION.test(own)) return undefined;
    if (!assumed && OFFER.test(this.opener) && !/^ ?(?:since|because)\b/i.test(this.opener)) return undefined;
    const comment = after.split(REASON)[0];
    const isRejected =
      type !== "exclusion" && (REJECTION.test(comment) || OBJECTION.test(comment.replace(BRACKETED, "")));
    if (isRejected && !assumed) return undefined;
    if (isConditional && scope) return { assumed, scope };
    return isRejected ? { assumed, scope: { end: this.start + sentence.length } } : { assumed };
  }

  /** The stance of a grid, which only the sentence that leads up to it can tell. It ends any condition. */
  ofGrid(): Stance {
    const lead = this.sentence.slice(-REACH);
    const leadsUp = !/[.!?] ?$/.test(lead);
    const isOffered =
      isTrial(lead) || /\b(?:could|might|maybe|perhaps)\b/i.test(lastClause(lead.replace(/: ?$/, "")));
    const assumed = leadsUp && (isOffered || this.isUnderCondition);
    this.scope = undefined;
    this.sentence = this.opener = "";
    this.isInBlock = this.isUnderCondition = this.canGoOn = false;
    return { assumed };
  }
}
