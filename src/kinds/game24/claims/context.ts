/** What the text before and after some arithmetic does to it. Each test looks at a window of bounded size. */
import { HEDGE, NEGATION, REJECTION, TRIAL } from "../../mood.js";
import { Ending } from "../../scanning.js";

/** A `fragment` is part of something larger, and gives no claim. A `doubtful` equation gives one only if it is true. */
export type Edge = "clear" | "doubtful" | "fragment";

const WINDOW = 120;
const NEAR = 24;
/** Room for the steps with which a writer checks an equation. */
const CHECK_CHARS = 400;

/** A bullet, a heading's marks, or a list's number, and nothing else before it on the line. */
const MARKERS = new Ending(/\n[ #>&]*(?:(?:[-*+•]|\(?\w{1,3}[.)]) +){0,3}$/);
/** The line above ends in an operator, or this one starts with a plus that may be no bullet. */
const BROKEN_LINE = new Ending(/[\d)] ?[-+*/] ?\n ?$|\+ $/);
const OPERATOR_WORDS =
  "times|plus|minus|divided by|multiplied by|over|mod|modulo|sqrt|root(?: of)?|log|ln|power of";
const FRAGMENT_BEFORE = new Ending(
  new RegExp(
    String.raw`(?:[\w\\√∛|%'.^]|\d ?:|\d : |(?:[+/^√∛%]|\S ?\* |\S\*|(?:\b[a-z]|[\d)\]}?_!]) ?- ?|\b(?:${OPERATOR_WORDS}|x) |\\[a-z]+ ?)[([{ ]{0,9}|\w[([{]{1,9})$`,
    "i",
  ),
);
const DOUBT_BEFORE = new Ending(
  /(?:[\d)\]}]!? ?[([]?|\d,|[-*] ?|(?:\b(?:of|by|from|to|add(?:ing)?|subtract(?:ing)?|twice|double|half|negative|step|option|case|attempt|approach)|#) ?\(?)$/i,
);
const FRAGMENT_AFTER =
  /^(?:[\w\\%^°]|\u0305|\u0307|\.[\d(\\]| \* \S| ?(?:[+/^%√]|\*(?= ?[(\\?_]|[a-z])|- ?(?:[a-z]\b(?! [a-z]{2})|[\d(\\?_]))| \d+\/\d| \(\d+\/\d+\)| ?[¼-¾⅐-⅞]|,? \(?(?:with (?:a )?)?(?:remainder|rem\b|r ?\d)| (?:squared|cubed|factorial|mod|to the power|and a half|[b-hj-z])\b(?!'))/i;
const DOUBT_AFTER = new RegExp(
  String.raw`^(?:[,:]\d| \d|\(|\.\.|…|\*| (?:${OPERATOR_WORDS}|or|point|more|less|short|away)\b| - (?:some|what|the ))`,
  "i",
);

/** The words with which a writer wishes for an equation, asks about it, or quotes it. */
const WISH =
  /\b(?:need(?:s|ed)?|want(?:s|ed)?|wish|hope|requires?|goal|should|must|(?:such|so) that|to (?:get|make|have)|if(?! (?:we|I|you) (?!had|have|could|can|get))|whether|unless|suppos\w+|assum\w+|said|wrote|thought|claimed)\b/i;
const TRIED = new RegExp(String.raw`${TRIAL.source}|\b(?:test(?:ing)?|consider|candidate)\b`, "i");
/** The clauses before the last one. */
const EARLIER_CLAUSES =
  /^.*(?:[,;]|(?<!\b(?:need|want|if|whether|goal|that|suppose|have)):|\b(?:but|because|since|so(?! that)|then|and)\b)/i;
/** Earlier sentences, and all before the words that announce a result. */
const EARLIER =
  /^.*(?:[.?!] |\b(?:(?:we|I) (?:find|found|see)|found it|therefore|thus|hence)\b|\bafter (?:testing|trying)[^,]{0,60},)/i;
const ANSWER = new Ending(
  /\b(?:answer|solution|expression|equation)(?: is| would be| will be)?:?\s*$|(?:<answer>|\\boxed\{)\s*$/i,
);
const LIST_OF_VALUES = new Ending(/\b(?:left|remaining): [-\d/ ]*$/i);
/** Each reads backwards from the end of a text: its last line, and the line above that if it ends in a colon. */
const LAST_LINE = /(?<=([^\n]*))/y;
const LINE_ABOVE = /(?<=([^\n]*:)\s*\n[^\n]*)/y;
/** The first of these after an equation shows whether its writer accepts it. Only the group is a yes. */
const VERDICT =
  /([✓✔✅]|\b(?:(?:this|that|it) works|correct|yes|perfect|bingo|found it|so,? the \w+ is|final answer)\b)|[✗✘❌]|n't\b|\b(?:not?|nope|too|try|but|wait|wrong|incorrect|close)\b/i;

export class Context {
  readonly startsLine: boolean;
  readonly opening: Edge;
  private readonly before: string;
  private readonly near: string;
  private readonly after: string;
  private sentence: string | undefined;

  constructor(
    private readonly text: string,
    start: number,
    private readonly end: number,
  ) {
    this.before = start > WINDOW ? text.slice(start - WINDOW, start) : `\n${text.slice(0, start)}`;
    this.near = this.before.slice(-NEAR);
    this.after = text.slice(end, end + WINDOW);
    this.startsLine = MARKERS.test(this.near);
    if (this.startsLine) this.opening = BROKEN_LINE.test(this.near) ? "doubtful" : "clear";
    else if (FRAGMENT_BEFORE.test(this.near)) this.opening = "fragment";
    else this.opening = DOUBT_BEFORE.test(this.near) ? "doubtful" : "clear";
  }

  get closing(): Edge {
    if (FRAGMENT_AFTER.test(this.after)) return "fragment";
    return DOUBT_AFTER.test(this.after) ? "doubtful" : "clear";
  }

  /** The line so far. Arithmetic that starts a line continues a line above that ends in a colon. */
  private get line(): string {
    const pattern = this.startsLine ? LINE_ABOVE : LAST_LINE;
    pattern.lastIndex = this.before.length;
    return pattern.exec(this.before)?.[1] ?? "";
  }

  /** The sentence so far. */
  private get leadIn(): string {
    this.sentence ??= this.line.replace(EARLIER, "");
    return this.sentence;
  }

  private get clause(): string {
    return this.leadIn.replace(EARLIER_CLAUSES, "");
  }

  /** The rest of the sentence, up to the next arithmetic. */
  private get rest(): string {
    return (/^(?: ?\n ?(?=is |which ))?(?:[^\n.!?=]|\.\d)*\??/.exec(this.after) as RegExpExecArray)[0];
  }

  /** Our own worked replies give the move first, and then say that it is a trial. */
  get isTrial(): boolean {
    return (TRIED.test(this.line) && TRIED.test(this.leadIn)) || /^ \(left: [^)]*\)\. Try /.test(this.after);
  }

  get isQuestion(): boolean {
    return /^[ )]{0,3}\?/.test(this.after);
  }

  /** Whether the clause wishes for it, denies it, or leaves it open. */
  get isUnasserted(): boolean {
    const { clause } = this;
    return WISH.test(clause) || NEGATION.test(clause) || HEDGE.test(clause) || this.isCalledFalse;
  }

  private get isCalledFalse(): boolean {
    return /^,? ?\(?(?:which )?(?:is|was|would be) (?:false|wrong|not true|impossible|a mistake)/i.test(
      this.after,
    );
  }

  /** Whether the whole sentence leaves it open, or rejects it. */
  get isDoubted(): boolean {
    const words = `${this.leadIn} ${this.rest}`;
    return HEDGE.test(words) || NEGATION.test(words) || REJECTION.test(words) || WISH.test(this.clause);
  }

  /** Whether the rest of the sentence says that it misuses the hand's numbers. */
  get isCalledMisuse(): boolean {
    return /\b(?:repe(?:at|tit)|re-?us|duplicat|twice|unused|missing|extra\b)/i.test(this.rest);
  }

  get isRejected(): boolean {
    return REJECTION.test(this.rest) || /^[ ,.(>-]{0,5}(?:no|nope|not)\b/i.test(this.after);
  }

  get isApproved(): boolean {
    return VERDICT.exec(this.text.slice(this.end, this.end + CHECK_CHARS))?.[1] !== undefined;
  }

  /** Whether it fills a clause, as "8 * 3 is 24" must for "is" to mean "equals". */
  get isClause(): boolean {
    return (
      !/\b(?:between|of) \S+ and $/i.test(this.before) &&
      (this.startsLine ||
        /(?:[.,:;!?(] ?|\b(?:so|and|then|but|since|because|now|as|that) )$/i.test(this.near)) &&
      /^(?: ?(?:\n|$|->|[✓✔✅❌;!)]|\([a-z])|[.,](?! ?\d+(?:,|$))| (?:and|so|but|then|which|not)\b)/i.test(
        this.after,
      )
    );
  }

  /** Whether a sign before it may carry on a calculation, as in "8 * 3 = 24, -1 + 2 = 25". */
  get mayContinue(): boolean {
    return /(?:\d, ?|then )$/i.test(this.near);
  }

  get isListOfValues(): boolean {
    return LIST_OF_VALUES.test(this.before);
  }

  /** `source` is the original text just before it, whose tags the plain text has lost. */
  isAnswer(source: string): boolean {
    return ANSWER.test(this.before) || ANSWER.test(source);
  }
}
