/** Follows the terms that a text makes, so that the 101 of "101 + 37" is known to be the "40 + 61" above it. */
import type { Fraction } from "../fraction.js";
import type { Terms } from "../puzzle.js";
import { joinTerms, removeNumbers, type Term } from "../term.js";
import { copiesIn, deal, isSame, type Made, withTerm } from "./facts.js";
import type { Side } from "./sides.js";

interface Entry extends Made {
  /** The value that the text gave it, which may be rounded or wrong. */
  stated: Fraction | undefined;
  /** The numerators of both values, which as plain numbers rule out most entries quickly. */
  trueHint: number;
  statedHint: number;
}

/** A term that no longer stands can still be named by its value until this many others have been made. */
const RECENT = 6;
const MAX_READINGS = 16;

function hintOf(value: Fraction | undefined): number {
  return value ? Number(value.numerator) | 0 : 0;
}

function entryOf(term: Term, copies: number, stated?: Fraction): Entry {
  return { term, copies, stated, trueHint: hintOf(term.value), statedHint: hintOf(stated) };
}

/** Adds the terms that a term was made through to a list, the earliest first. */
function addMade(term: Term, made: Term[]): void {
  if (!term.parts) return;
  addMade(term.parts[0], made);
  addMade(term.parts[2], made);
  made.push(term);
}

function madeIn(state: Terms): Term[] {
  const made: Term[] = [];
  for (const term of state) addMade(term, made);
  return made;
}

/** Adds the terms of some entries that are worth a value, or were said to be. */
function addWorth(entries: readonly Entry[], value: Fraction | undefined, hint: number, terms: Term[]): void {
  for (const { term, stated, trueHint, statedHint } of entries) {
    const isNamed =
      (statedHint === hint && isWorth(stated, value)) || (trueHint === hint && isWorth(term.value, value));
    if (isNamed && !terms.includes(term)) terms.push(term);
  }
}

/** All values here are in lowest terms, which spares the products of `equal`. */
function isWorth(a: Fraction | undefined, b: Fraction | undefined): boolean {
  return a !== undefined && a.numerator === b?.numerator && a.denominator === b.denominator;
}

export class Ledger {
  private standing: Entry[];
  private recent: Entry[] = [];
  private state: Terms;
  private readonly cardHints: number[];

  constructor(
    private readonly cards: Terms,
    start: Terms,
  ) {
    this.standing = madeIn(start).map((term, index, made) =>
      entryOf(term, made.slice(0, index + 1).filter((other) => isSame(other, term)).length),
    );
    this.cardHints = cards.map(({ value }) => hintOf(value));
    this.state = start;
  }

  fits(term: Term): boolean {
    return removeNumbers(term, this.cards.slice());
  }

  /** Whether each number of a side may be a card, give or take its sign. */
  hasCardsFor({ parts, size, value }: Side): boolean {
    if (parts) return this.hasCardsFor(parts[0]) && this.hasCardsFor(parts[2]);
    return (
      size === 0 || this.cardHints.includes(hintOf(value)) || this.cardHints.includes(-hintOf(value) | 0)
    );
  }

  /** The term of the hand that a side stands for. It prefers one that goes on from the terms that stand. */
  resolve(side: Side): Made | undefined {
    if (!side.parts || side.size > 2 * this.cards.length) return undefined;
    // A side that holds the whole hand has no other reading.
    const plain = side.size === this.cards.length && this.ofCards(side);
    const terms = plain && this.fits(plain) ? [plain] : this.joinings(side);
    if (terms.length === 0) return undefined;
    for (const term of terms)
      if (withTerm(term, this.state)) return { term, copies: copiesIn(term, this.state) + 1 };
    for (const term of terms) if (copiesIn(term, this.state) > 0) return { term, copies: 1 };
    return { term: terms[0], copies: 1 };
  }

  add({ term, copies }: Made, stated?: Fraction): void {
    const latest = this.recent.length > 0 ? this.recent[0] : undefined;
    if (latest?.term === term && latest.copies === copies) {
      latest.stated = stated;
      latest.statedHint = hintOf(stated);
      return;
    }
    const entry = entryOf(term, copies, stated);
    const isOther = (other: Entry): boolean =>
      other.trueHint !== entry.trueHint || other.copies !== copies || !isSame(other.term, term);
    const recent = [entry];
    for (const other of this.recent) if (recent.length < RECENT && isOther(other)) recent.push(other);
    this.recent = recent;
    const standing = this.standing.filter(isOther);
    standing.push(entry);
    this.settle(standing);
  }

  /** Takes back the latest term, as a line of `undo` does. */
  undo(): void {
    this.recent = [];
    this.settle(this.standing.slice(0, -1));
  }

  private settle(entries: Entry[]): void {
    const { state, displaced } = deal(this.cards, entries);
    this.standing = displaced.length === 0 ? entries : entries.filter((entry) => !displaced.includes(entry));
    this.state = state;
  }

  private cardWorth(value: Fraction | undefined, hint: number): Term | undefined {
    const { cards, cardHints } = this;
    for (let at = 0; at < cards.length; at++)
      if (cardHints[at] === hint && isWorth(cards[at].value, value)) return cards[at];
    return undefined;
  }

  private ofCards({ value, parts }: Side): Term | undefined {
    if (!parts) return this.cardWorth(value, hintOf(value));
    const left = this.ofCards(parts[0]);
    const right = left && this.ofCards(parts[2]);
    return right && joinTerms(left, parts[1], right);
  }

  private joinings({ parts }: Side): Term[] {
    const terms: Term[] = [];
    const lefts = parts ? this.readings(parts[0]) : [];
    if (!parts || lefts.length === 0) return terms;
    const rights = this.readings(parts[2]);
    for (const left of lefts) {
      for (const right of rights) {
        const unused = this.cards.slice();
        if (!removeNumbers(left, unused) || !removeNumbers(right, unused)) continue;
        const term = joinTerms(left, parts[1], right);
        if (term.value && terms.push(term) >= MAX_READINGS) return terms;
      }
    }
    return terms;
  }

  /** A card comes first, since that reading says least about the other cards. */
  private readings(side: Side): Term[] {
    const { value, parts } = side;
    if (!isValue(side)) return this.joinings(side);
    const hint = hintOf(value);
    const card = parts ? undefined : this.cardWorth(value, hint);
    const terms = card ? [card] : this.joinings(side);
    addWorth(this.recent, value, hint, terms);
    addWorth(this.standing, value, hint, terms);
    // The parts of a long expression are often used without being worked out first.
    return terms.length > 0 ? terms : madeIn(this.state).filter((term) => isWorth(term.value, value));
  }
}

/** Whether a side is one number, or a fraction that is no whole number. */
export function isValue({ size, parts, value }: Side): boolean {
  return size === 1 || (size === 2 && parts?.[1] === "/" && value?.denominator !== 1n);
}
