/**
 * Reads one clause, whose phrases are joined by commas and "and". A phrase with two values puts them together, or
 * denies that. One with a single value goes on about the last subject, or else belongs to a list, and what stands
 * in a list is not read.
 */
import type { Span } from "../../kind.js";
import { NEGATION } from "../../mood.js";
import type { Mention } from "../replies/mentions.js";
import { areRivals, type Link, link, linkAll } from "./facts.js";
import { type Line, mentionsIn, type Piece, split } from "./lines.js";
import { isHedged, RELATION, TALK } from "./words.js";

export interface Reading extends Span {
  facts: Link[];
}

interface Phrase extends Piece {
  mentions: Mention[];
}

const JOINT = /,? (?:and|&) |, ?/gi;
const OR = /\bn?or\b/i;
const EITHER = /\beither\b/i;
/** Pairs some values with others, and leaves open which goes with which. */
const UNORDERED = /\b(?:the other|one of|respectively|order is|that order|some order|vice versa)\b/i;
const LEAD =
  /^.*\b(?:know|deduce|conclude|infer|see|states?|says?|us|assume|suppose|try)(?: that)? |^[ #*•-]*(?:that )?/i;
const NEITHER = /\bneither\b/i;
const DIFFERS = /\bis (?:different|distinct|separate) from\b/i;
const AUXILIARY = String.raw`(?:is|was|has|had|must|will|does|did|ca|wo|can|should|would)(?:n't|not)?\b`;
/** The start of a phrase that has no subject of its own. */
const PREDICATE = new RegExp(
  String.raw`^ *(?:(?:also|thus|therefore|so) )?(?:${AUXILIARY}|(?:not|be|have|which|who|with|in|at|on|from|for|by|cost|won|went|got|sold|spent|paid|took|threw|wore|made|found|lost|sank|gave|bought|left|(?!this|his|its|as\b)[a-z]+(?:ed|[^s ']s))\b(?!'))`,
);
const FINITE = new RegExp(`^ *(?:${AUXILIARY}|not )`);
const RELATIVE = /^ *(?:which|who)\b/;
const PRONOUN = /^ *(?:it|he|she|they)\b/i;
const PLURAL = /\b(?:are|both|all|they|these|those|two|three|four|five)\b/i;
/** A value with no more words than it takes to name it, as an item of a list has. */
const ITEM = /^ *(?:n?or )?(?:[\w.$]+ ){0,7}["$]?\0+(?:'s?|-\w+|[%"])?(?: \w+){0,2}[ .!"]*$/;
const VERB = new RegExp(String.raw`\b${AUXILIARY}`);
/** Two values further apart than this are seldom the two ends of one statement. */
const MAX_GAP = 70;

function valuesOf(mentions: readonly Mention[]): number[] {
  return mentions.map(({ values }) => values[0]);
}

function hasRivals(values: readonly number[]): boolean {
  return values.some((value) => values.some((other) => areRivals(value, other)));
}

function isItem(text: string): boolean {
  return ITEM.test(text) && !VERB.test(text);
}

/** Keeps "7, 8, or 9" in the phrase that it ends. */
function phrasesOf(line: Line, clause: Piece): Phrase[] {
  const pieces = split(clause.text, clause.start, JOINT);
  for (let at = pieces.length - 1; at > 0; at--) {
    const piece = pieces[at];
    const before = pieces[at - 1];
    const or = piece.text.search(OR);
    if (or < 0) continue;
    const head = piece.text.slice(0, or).split(",", 1)[0];
    const isChoice = head.trim() === "" || isItem(head);
    if (!isChoice || !before.text.includes("\0")) continue;
    pieces.splice(at - 1, 2, { ...before, end: piece.end, text: before.text + piece.joint + piece.text });
  }
  return pieces.map((piece) => {
    const { start, end, text, joint } = piece;
    return { start, end, text, joint, mentions: mentionsIn(line, piece) };
  });
}

/** Reads "A is not B", "A is not B or C", "A is neither B nor C" and "neither A nor B is C". */
function denial(phrase: Phrase, at: number, subject: readonly number[]): Link[] {
  const { text, start, mentions } = phrase;
  const [before, after] = [text.slice(0, at), text.slice(at)];
  const count = mentions.filter((mention) => mention.start < start + at).length;
  let [subjects, objects] = [valuesOf(mentions.slice(0, count)), valuesOf(mentions.slice(count))];
  const items = after.split(/,? n?or |, /i);
  if (isHedged(before) || isHedged(items.join(" ").replace(/\beither\b/, ""))) return [];
  if (
    NEGATION.test(items.join(" ").replace(NEGATION, "")) ||
    /\b(?:no|none|only|just|that is)\b/i.test(after)
  )
    return [];
  if (count === 0 && NEITHER.test(after) && subject.length === 0) {
    if (items.length !== 2 || objects.length !== 3 || items[0].match(/\0+/g)?.length !== 1) return [];
    [subjects, objects] = [objects.slice(2), objects.slice(0, 2)];
  } else if (items.length !== objects.length || !items.slice(1).every(isItem)) {
    return [];
  }
  if (subjects.length === 0) subjects = subject.slice(0, 1);
  if (subjects.length !== 1) return [];
  const [one] = subjects;
  return objects
    .filter((other) => other !== one && !areRivals(one, other))
    .map((other) => link(one, other, false));
}

function lacksSubject({ text, mentions }: Phrase): boolean {
  return (
    PREDICATE.test(text) &&
    (mentions.length === 1 || RELATIVE.test(text) || !VERB.test(text.replace(FINITE, "")))
  );
}

function isPlain({ text, mentions }: Phrase): boolean {
  return (
    !RELATION.test(text.replace(DIFFERS, "")) &&
    !TALK.test(text) &&
    mentions.every(
      ({ values, start }, index) =>
        values.length === 1 && start - (mentions[index - 1]?.end ?? start) <= MAX_GAP,
    )
  );
}

/** A phrase without the words that lead up to its statement, and without its closing mark. */
function trimmed({ start, text, mentions }: Phrase): Span {
  const lead = LEAD.exec(text.slice(0, mentions[0].start - start))?.[0].length ?? 0;
  let end = text.length;
  while (" .!:".includes(text[end - 1])) end--;
  return { start: start + lead, end: start + end };
}

class ClauseReader {
  readonly readings: Reading[] = [];
  /** The values that the last phrases put together, the subject first. */
  private subject: number[] = [];
  /** What the last phrase with a value did. */
  private last: "none" | "named" | "placed" | "denied" | "unread" = "none";
  /** Whether the clause has shown a list, after which a verb may be about all of its items. */
  private isListed = false;
  /** Whether the subject is a pronoun, as in "it is 2 and has the dog". The value after it is no subject. */
  private isOfPronoun = false;

  /** Gives whether the rest of the clause can still be read. */
  read(phrase: Phrase): boolean {
    const { text, mentions } = phrase;
    // "Either" reaches over the phrases that follow, up to its "or".
    if (EITHER.test(text) && !OR.test(text)) return false;
    if (mentions.length === 0) return this.readRemark(text);
    const negation = NEGATION.exec(text) ?? DIFFERS.exec(text);
    // "A is B and C is D, or the reverse" offers two cases.
    const or = text.includes(", or ") ? text.lastIndexOf(", or ") : -1;
    if (or >= 0 && !negation && !isItem(text.slice(or + 2))) return this.dropAll();
    const values = valuesOf(mentions);
    const isPredicate = lacksSubject(phrase);
    this.reconsider(phrase, isPredicate, negation !== null);
    const goesOn = isPredicate && this.subject.length > 0 && (this.last !== "denied" || FINITE.test(text));
    if (!isPredicate || RELATIVE.test(text)) this.isOfPronoun = values.length === 1 && PRONOUN.test(text);
    if (isPredicate && this.isOfPronoun) this.skip();
    else if (!isPlain(phrase) || (this.isListed && PLURAL.test(text))) this.skip();
    else if (negation) this.deny(phrase, negation.index, goesOn);
    else if (this.isListed || isHedged(text) || (isPredicate && !goesOn && this.last === "denied"))
      this.skip();
    else this.place(phrase, values, goesOn);
    return true;
  }

  /** Words with no value may doubt what came before them, or make a plan of what follows. */
  private readRemark(text: string): boolean {
    const isTalk = TALK.test(text);
    if (this.last !== "none" && (isTalk || NEGATION.test(text) || isHedged(text))) return this.dropAll();
    this.subject = [];
    return !isTalk || /\bclue/i.test(text);
  }

  /** A phrase can show that the one before it was only the start of a list. */
  private reconsider({ text, joint, mentions }: Phrase, isPredicate: boolean, isDenial: boolean): void {
    const { last, subject } = this;
    const hasComma = joint.includes(",");
    // "A is not B and C" denies only that both are so.
    if (last === "denied" && !hasComma && mentions.length === 1 && !FINITE.test(text)) this.readings.pop();
    if (last === "placed" && !isDenial && mentions.length === 1 && !VERB.test(text)) {
      // "The years for A are B and C" does not tie A to B.
      if (!hasRivals([...subject, ...valuesOf(mentions)])) return;
      this.readings.pop();
      this.isListed = true;
    }
    if (
      last === "named" ? !isPredicate || subject.length === 0 : last === "unread" && !hasComma && !isPredicate
    )
      this.isListed = true;
  }

  private place(phrase: Phrase, values: number[], goesOn: boolean): void {
    const group = goesOn ? [...this.subject, ...values] : values;
    const facts = linkAll(goesOn ? [group[0], ...values] : values);
    const isAfterthought = facts.length === 0 && this.last === "placed" && phrase.joint.includes(",");
    if (hasRivals(group) || isAfterthought) this.skip();
    else this.note(phrase, facts, facts.length > 0 ? "placed" : "named", group);
  }

  private deny(phrase: Phrase, at: number, goesOn: boolean): void {
    const facts = denial(phrase, at, goesOn ? this.subject : []);
    const [first] = phrase.mentions;
    const subject = first.start < phrase.start + at ? first.values : this.subject;
    if (facts.length === 0) this.skip();
    else this.note(phrase, facts, "denied", NEITHER.test(phrase.text) ? [] : subject);
  }

  private note(phrase: Phrase, facts: Link[], last: "named" | "placed" | "denied", subject: number[]): void {
    this.last = last;
    this.subject = subject;
    if (facts.length === 0) return;
    const { start, end } = trimmed(phrase);
    this.readings.push({ start, end, facts });
  }

  private skip(): void {
    this.last = "unread";
    this.subject = [];
  }

  private dropAll(): false {
    this.readings.length = 0;
    return false;
  }
}

export function readClause(line: Line, clause: Piece): Reading[] {
  if (line.mentions.length < 2 || mentionsIn(line, clause).length < 2 || UNORDERED.test(clause.text))
    return [];
  const reader = new ClauseReader();
  for (const phrase of phrasesOf(line, clause)) if (!reader.read(phrase)) break;
  return reader.readings;
}
