/** What the text before and after some arithmetic does to it. Each test looks at a window of bounded size. */
import { HEDGE, NEGATION, REJECTION, TRIAL } from "../../mood.js";

/** A `fragment` is part of something larger, and gives no claim. A `doubtful` equation gives one only if it is true. */
export type Edge = "clear" | "doubtful" | "fragment";

const WINDOW = 120;
const NEAR = 24;

/** A bullet, a heading's marks, or a list's number, and nothing else before it on the line. */
const MARKERS = /(?:^|\n)[ #>&]*(?:(?:[-*•]|\(?\w{1,3}[.)]) +){0,3}$/;
const OPERATOR_WORDS = "times|plus|minus|divided by|multiplied by|over|mod|modulo|sqrt|root(?: of)?|log|ln|power of";
const FRAGMENT_BEFORE = new RegExp(
  String.raw`(?:[\w\\√∛|%'.^]|\d ?:|\d : |(?:[+/^√∛%]|\S ?\* |\S\*|(?:\b[a-z]|[\d)\]}?_!]) ?- ?|\b(?:${OPERATOR_WORDS}|x) |\\[a-z]+ ?)[([{ ]{0,9}|\w[([{]{1,9})$`,
  "i",
);
const DOUBT_BEFORE =
  /(?:[\d)\]}!] ?[([]?|\d,|[-*] ?|[-+*/] ?\n ?|(?:\b(?:of|by|from|to|add(?:ing)?|subtract(?:ing)?|twice|double|half|negative|step|option|case|attempt|approach)|#) ?\(?)$/i;
const FRAGMENT_AFTER =
  /^(?:[\w\\%^°\u0300-\u036f]|\.[\d(\\]| ?(?:[+/^%√]|\*(?= ?\S)|- ?(?:[a-z]\b(?! [a-z]{2})|[\d(\\?_]))| \d+\/\d| \(\d+\/\d+\)| ?[¼-¾⅐-⅞]|,? \(?(?:with (?:a )?)?(?:remainder|rem\b|r ?\d)| (?:squared|cubed|factorial|mod|to the power|and a half|more|less|short|away|[b-hj-z])\b(?!'))/i;
const DOUBT_AFTER = new RegExp(
  String.raw`^(?:[,:]\d| \d|\(|\.\.|…| (?:${OPERATOR_WORDS}|or|point)\b| - (?:some|what|the ))`,
  "i",
);

/** The words with which a writer wishes for an equation, asks about it, or quotes it. */
const WISH =
  /\b(?:need(?:s|ed)?|want(?:s|ed)?|wish|hope|requires?|goal|should|must|(?:such|so) that|to (?:get|make|have)|if|whether|unless|suppos\w+|assum\w+|said|wrote|thought|claimed|between)\b/i;
/** A clause ends at a mark or at a word that starts a conclusion. */
const CLAUSE = /(?:[,;:]|\b(?:but|because|since|so(?! that)|then|and))(?!.*(?:[,;:]|\b(?:but|because|since|so(?! that)|then|and)\b))/i;
const ANSWER =
  /\b(?:answer|solution|expression|equation)(?: is| would be| will be)?:?\s*$|(?:<answer>|\\boxed\{)\s*$/i;
const APPROVAL = /[✓✔✅]|\b(?:this|that|it) works|(?<!not |in)correct|\b(?:yes|perfect|bingo|found it)\b/i;

export class Context {
  private readonly before: string;
  private readonly after: string;
  private sentence: string | undefined;

  constructor(text: string, start: number, end: number) {
    this.before = (start > WINDOW ? "" : "\n") + text.slice(Math.max(0, start - WINDOW), start);
    this.after = text.slice(end, end + WINDOW);
  }

  private get near(): string {
    return this.before.slice(-NEAR);
  }

  get startsLine(): boolean {
    const line = this.near.lastIndexOf("\n");
    return line >= 0 && MARKERS.test(this.near.slice(line));
  }

  get opening(): Edge {
    const { near } = this;
    if (this.startsLine) return /[\d)] ?[-+*/] ?\n ?$/.test(near) ? "doubtful" : "clear";
    if (FRAGMENT_BEFORE.test(near)) return "fragment";
    return DOUBT_BEFORE.test(near) ? "doubtful" : "clear";
  }

  get closing(): Edge {
    if (FRAGMENT_AFTER.test(this.after)) return "fragment";
    return DOUBT_AFTER.test(this.after) ? "doubtful" : "clear";
  }

  /** The sentence so far. Arithmetic that starts a line continues a line above that ends in a colon. */
  private get leadIn(): string {
    if (this.sentence !== undefined) return this.sentence;
    const { before, startsLine } = this;
    const line = startsLine ? before.slice(0, before.lastIndexOf("\n")).trimEnd() : before;
    const isCut = startsLine && !line.endsWith(":");
    const start = Math.max(...["\n", ". ", "? ", "! "].map((mark) => line.lastIndexOf(mark)));
    this.sentence = isCut ? "" : line.slice(start + 1);
    return this.sentence;
  }

  private get clause(): string {
    const { leadIn } = this;
    return leadIn.slice(CLAUSE.exec(leadIn)?.index ?? 0);
  }

  /** The rest of the sentence, up to the next arithmetic. */
  private get rest(): string {
    return (/^(?: ?\n ?(?=is |which ))?(?:[^\n.!?=]|\.\d)*\??/.exec(this.after) as RegExpExecArray)[0];
  }

  /** Our own worked replies give the move first, and then say that it is a trial. */
  get isTrial(): boolean {
    return TRIAL.test(this.leadIn) || /^ \(left: [^)]*\)\. Try /.test(this.after);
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
    return /^,? ?\(?(?:which )?(?:is|was|would be) (?:false|wrong|not true|impossible|a mistake)/i.test(this.after);
  }

  /** Whether the whole sentence leaves it open, or rejects it. */
  get isDoubted(): boolean {
    const words = `${this.leadIn} ${this.rest}`;
    return HEDGE.test(words) || NEGATION.test(words) || REJECTION.test(words) || WISH.test(this.clause);
  }

  get isRejected(): boolean {
    return REJECTION.test(this.rest) || /^[ ,.(>-]{0,5}(?:no|nope|not)\b/i.test(this.after);
  }

  get isApproved(): boolean {
    return APPROVAL.test(this.after.slice(0, NEAR));
  }

  /** Whether it fills a clause, as "8 * 3 is 24" must for "is" to mean "equals". */
  get isClause(): boolean {
    return (
      (this.startsLine || /(?:[.,:;!?(] ?|\b(?:so|and|then|but|since|because|now|as|that) )$/i.test(this.near)) &&
      /^(?: ?(?:\n|$|->|[✓✔✅❌;!)]|\([a-z])|[.,](?! ?\d+(?:,|$))| (?:and|so|but|then|which|not)\b)/i.test(this.after)
    );
  }

  /** Whether a sign before it may carry on a calculation, as in "8 * 3 = 24, -1 + 2 = 25". */
  get mayContinue(): boolean {
    return /(?:\d, ?|then )$/i.test(this.near);
  }

  get isUndo(): boolean {
    return /\n ?undo\b[^\n]*$/i.test(this.before);
  }

  get isListOfValues(): boolean {
    return /\b(?:left|remaining): [-\d/ ]*$/i.test(this.before);
  }

  /** `source` is the original text just before it, whose tags the plain text has lost. */
  isAnswer(source: string): boolean {
    return ANSWER.test(this.before) || ANSWER.test(source);
  }
}
