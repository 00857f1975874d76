/** Reads a line of prose: cuts its sentences into clauses, and tells which are asserted and which only supposed. */
import type { Statement } from "../../claims.js";
import type { Span } from "../../kind.js";
import { NEGATION, REJECTION, sentences } from "../../mood.js";
import { MASK } from "../replies/page.js";
import { areRivals, type Link, linkAll } from "./facts.js";
import { type Line, mentionsIn, type Piece, split } from "./lines.js";
import { type Reading, readClause } from "./phrases.js";
import { CASE, DOUBT, firm, isHedged, isTrial, RELATION, TALK } from "./words.js";

const CONJUNCTION =
  /[;—]|:(?= )(?<!^[ #*•-]{0,8}\0{1,40}:(?= (?:not|can't|cannot|must)\b))|-> (?<=\w -> )|=> |\b(?:so|therefore|thus|hence|then|since|because|given that|but|however|while|whereas|although|though|if|when|assuming|otherwise|else|(?:which|this|that|it) (?:also )?(?:means|implies|leaves|makes|confirms|tells us)|meaning|implying|leaving(?! (?:in|on|at|from|for)\b)|making|confirming)\b|as\b(?<=, as)/gi;
const SUBORDINATE = /^(?:since|because|given that|as|while|although|though|if|when|assuming)$/i;
const CONDITION = /^(?:if|when|assuming)$/i;
/** Words under which a clause tells what some other case would bring. */
const CONSEQUENCE =
  /\b(?:would|otherwise|else|(?:because|since|as|but) (?:then|that makes)|in (?:that|this|which) case|for [^,]{0,40}\0[^,\0]{0,20} to be [^,]{1,60},)|^ ?with [^,]{0,60}\0[^,]{0,20},/i;
/** Takes back what was said just before. */
const DENIAL = /^[^\w\0]*(?:(?:oh|hmm|but|wait)\W+){0,2}(?:no|nope)(?:[.!,]|$| room| good)/i;
/** Brings in alternatives, of which the writer asserts none. */
const OFFERS =
  /\b(?:options|possib\w+|cases|scenarios|pairs|candidates|combinations|ways|either|could be|can be)\b[^.:\0]{0,40}$/i;
const WONDERS = /\b(?:maybe|perhaps|(?:what|how) (?:if|about))\b/i;
/** How far the next sentence is searched for a word about this one. */
const NEAR = 24;
/** A sentence with more values than this is a list, or a loop. */
const MAX_MENTIONS = 64;
/** The end of a clause that a following "if" does not reach back over. */
const CLOSED = /(?:^|,|\band|\bthat) ?$/;
/** The comma after "since A is B", where no list or relative clause goes on. */
const MAIN_CLAUSE =
  /, (?<=\0[^\0]{2,62})(?!(?:and|n?or|which|who|not|with|respectively)\b|(?!it |he |she |they )(?:\w+ ){0,4}\$?\0+(?:'s)?(?: \w+)?(?:,| or | and |[ .]*$))/;
const ASIDE = /\([^()]{0,300}\)/g;
/** An aside that only gives another value of what it follows: "(Verna's)" or "(which went 35 feet)". */
const APPOSITION = /^\((?:(?:which|who) (?:\w+ ){1,3})?(?:the |in |at |from )?\$?\0+(?:'s?)?(?: \w+)?\)$/;
const DOUBTING_ASIDE = /^\((?:or |maybe|if |assum|tentative|guess)/i;
const NOUN = /^(?:'s?)?(?:[ -]\w+)? $/;
const ABBREVIATION = /\b(?:Mr|Mrs|Ms|Dr|St|Prof|Mt|vs|i\.e|e\.g)\./g;
/** Our own replies say that a move is a trial in the sentence after it. */
const TRIAL_FOLLOWS = /^ (?:A|The next|The last) trial:/;
/** Opens a sentence that no longer rests on a supposition. */
const RESUMES = /^[^\w\0]*(?:but|however|wait|(?:from|by|using) clue)\b/i;

export function offersChoice(heading: string): boolean {
  return OFFERS.test(firm(heading));
}

function clausesOf(text: string, offset: number): Piece[] {
  const clauses: Piece[] = [];
  for (const clause of split(text, offset, CONJUNCTION)) {
    const at = SUBORDINATE.test(clause.joint) ? clause.text.search(MAIN_CLAUSE) : -1;
    if (at < 0) clauses.push(clause);
    else
      clauses.push(
        { start: clause.start, end: clause.start + at, text: clause.text.slice(0, at), joint: clause.joint },
        { start: clause.start + at + 1, end: clause.end, text: clause.text.slice(at + 1), joint: "," },
      );
  }
  return clauses;
}

function readAside(line: Line, clause: Piece, aside: Piece): Reading[] {
  const head = mentionsIn(line, { start: clause.start, end: aside.start }).at(-1);
  const [own] = mentionsIn(line, aside);
  if (!head || !own || !APPOSITION.test(aside.text) || !NOUN.test(line.masked.slice(head.end, aside.start)))
    return [];
  // After a comparison, a denial or a choice, the aside may give the outcome and not the last value's partner.
  const lead = clause.text.slice(0, aside.start - clause.start) + aside.text;
  if ([RELATION, NEGATION, TALK].some((words) => words.test(lead)) || isHedged(clause.text)) return [];
  const values = [...head.values, ...own.values];
  if (values.length > 2 || areRivals(values[0], values[1]) || values[0] === values[1]) return [];
  return [{ start: head.start, end: aside.end, facts: linkAll(values) }];
}

/** Reads a clause with its asides. One that stands inside a placement adds to it. */
function readWithAsides(line: Line, clause: Piece, asides: readonly Piece[]): Reading[] {
  if (asides.length === 0) return readClause(line, clause);
  const own = asides.filter(({ start }) => start >= clause.start && start < clause.end);
  if (own.length === 0) return readClause(line, clause);
  const mentions = mentionsIn(line, clause).filter(({ start }) => clause.text[start - clause.start] === MASK);
  const readings = readClause({ ...line, mentions }, clause);
  for (const reading of own.flatMap((aside) => readAside(line, clause, aside))) {
    const host = readings.find(({ start, end }) => start < reading.end && reading.start < end);
    if (!host) readings.push(reading);
    else if (host.facts[0].together) {
      host.facts.push(...reading.facts);
      host.end = Math.max(host.end, reading.end);
    }
  }
  return readings.sort((one, other) => one.start - other.start);
}

/** Blanks a sentence's asides, and gives those that hold a value. */
function takeAsides(text: string, offset: number): [string, Piece[]] {
  const asides: Piece[] = [];
  if (!text.includes("(")) return [text, asides];
  const main = text.replace(ASIDE, (aside, at: number) => {
    const start = offset + at;
    if (aside.includes(MASK)) asides.push({ start, end: start + aside.length, text: aside, joint: "" });
    // A doubt in brackets is about the words outside them.
    return (DOUBTING_ASIDE.test(aside) ? " may" : "").padEnd(aside.length);
  });
  return [main, asides];
}

/** Gives a sentence's claims, and whether it supposes anything. */
function readSentence(
  line: Line,
  sentence: Span,
  text: string,
  isSupposed: boolean,
): [Statement<Link>[], boolean] {
  const [main, asides] = takeAsides(firm(text), sentence.start);
  const clauses = clausesOf(main, sentence.start);
  const canReject = REJECTION.test(text);
  const canDoubt = DOUBT.test(main);
  const canSuppose = isTrial(main);
  const consequence = CONSEQUENCE.exec(main);
  const followsFrom = sentence.start + (consequence?.index ?? Infinity);
  let found: Statement<Link>[] = [];
  let assumed = isSupposed || CASE.test(main);
  let until: number | undefined;
  /** Whether the only condition is one that follows its claim, and so supposes nothing for later sentences. */
  let isProviso = false;
  for (let index = 0; index < clauses.length; index++) {
    const clause = clauses[index];
    const rejects = canReject && REJECTION.test(line.masked.slice(clause.start, clause.end));
    if (rejects || (found.length > 0 && DENIAL.test(clause.text))) {
      found = [];
      continue;
    }
    if (canDoubt && DOUBT.test(clause.text)) break;
    if (index > 0 && /^ *or\b/i.test(clause.text)) return [[], assumed];
    const hasValue = clause.text.includes(MASK);
    const restsOnNext =
      index + 1 < clauses.length && CONDITION.test(clauses[index + 1].joint) && !CLOSED.test(clause.text);
    // "Check if" asks, and "but not if" takes back.
    if (restsOnNext && !hasValue && (/\b(?:see|know|not)\b/.test(clause.text) || TALK.test(clause.text)))
      break;
    isProviso ||= restsOnNext && hasValue && !assumed && !isTrial(clause.text);
    if (restsOnNext || CONDITION.test(clause.joint) || followsFrom < clause.end) until = sentence.end;
    if (clause.joint === ":" && offersChoice(clauses[index - 1].text)) until = sentence.end;
    assumed ||= until !== undefined || (canSuppose && isTrial(clause.text));
    for (const { start, end, facts } of hasValue ? readWithAsides(line, clause, asides) : [])
      found.push({ start, end, type: facts[0].together ? "placement" : "exclusion", assumed, facts, until });
  }
  return [found, assumed && !isProviso];
}

/**
 * Gives the claims of a line, and whether a supposition still holds at its end. One holds over the sentences that
 * follow it, until the writer rejects it or turns to something else.
 */
export function readProse(line: Line, startsSupposed: boolean): [Statement<Link>[], boolean] {
  const masked =
    line.masked.search(ABBREVIATION) < 0
      ? line.masked
      : line.masked.replace(ABBREVIATION, (word) => word.replaceAll(".", " "));
  const found: Statement<Link>[] = [];
  let isSupposed = startsSupposed;
  for (const sentence of sentences(masked)) {
    const text = masked.slice(sentence.start, sentence.end);
    if (isSupposed && RESUMES.test(text) && !text.includes("then")) isSupposed = false;
    const count = mentionsIn(line, sentence).length;
    const rest = masked.slice(sentence.end, sentence.end + NEAR);
    if (count < 2) isSupposed ||= CASE.test(text) || (count === 1 && isTrial(firm(text)));
    else if (count <= MAX_MENTIONS && !text.includes("?") && !DENIAL.test(rest)) {
      const isTried = TRIAL_FOLLOWS.test(rest);
      const [statements, supposes] = readSentence(line, sentence, text, isSupposed || isTried);
      for (const statement of statements) found.push(statement);
      isSupposed = supposes && !isTried && !TRIAL_FOLLOWS.test(text);
    }
    if (count > 1 && /^ (?:then|that|so)\b/i.test(rest)) isSupposed ||= WONDERS.test(text);
    if (isSupposed && REJECTION.test(text)) isSupposed = false;
  }
  return [found, isSupposed];
}
