/** Follows the terms that a text makes, so that the 101 of "101 + 37" is known to be the "40 + 61" above it. */
import type { Fraction } from "../fraction.js";
import type { Terms } from "../puzzle.js";
import { joinTerms, removeNumbers, type Term } from "../term.js";
import { copiesIn, deal, isSame, type Made, withTerm } from "./facts.js";
import type { Side } from "./sides.js";

interface Entry extends Made {
  /** The value that the text gave it, which may be rounded or wrong. */
  stated?: Fraction;
}

/** A term that no longer stands can still be named by its value until this many others have been made. */
const RECENT = 6;
const MAX_READINGS = 16;

function madeIn(term: Term): Entry[] {
  return term.parts ? [...madeIn(term.parts[0]), ...madeIn(term.parts[2]), { term, copies: 1 }] : [];
}

/** All values here are in lowest terms, which spares the products of `equal`. */
function isWorth(a: Fraction | undefined, b: Fraction | undefined): boolean {
  return a !== undefined && a.numerator === b?.numerator && a.denominator === b.denominator;
}

export class Ledger {
  private standing: Entry[];
  private recent: Entry[] = [];
  private state: Terms;

  constructor(
    private readonly cards: Terms,
    start: Terms,
  ) {
    this.standing = start.flatMap(madeIn);
    for (const [index, entry] of this.standing.entries())
      entry.copies = this.standing.slice(0, index + 1).filter(({ term }) => isSame(term, entry.term)).length;
    this.state = start;
  }

  fits(term: Term): boolean {
    return removeNumbers(term, [...this.cards]);
  }

  /** The term of the hand that a side stands for. It prefers one that goes on from the terms that stand. */
  resolve(side: Side): Made | undefined {
    if (!side.parts || side.size > 2 * this.cards.length) return undefined;
    // A side that holds the whole hand has no other reading.
    const plain = side.size === this.cards.length && this.ofCards(side);
    const terms = plain && this.fits(plain) ? [plain] : this.joinings(side);
    const fresh = terms.find((term) => withTerm(term, this.state));
    if (fresh) return { term: fresh, copies: copiesIn(fresh, this.state) + 1 };
    const term = terms.find((other) => copiesIn(other, this.state) > 0) ?? terms[0];
    return term && { term, copies: 1 };
  }

  add({ term, copies }: Made, stated?: Fraction): void {
    const [latest] = this.recent;
    if (latest?.term === term && latest.copies === copies) {
      latest.stated = stated;
      return;
    }
    const isOther = (entry: Entry): boolean => entry.copies !== copies || !isSame(entry.term, term);
    const entry = { term, copies, stated };
    this.recent = [entry, ...this.recent.filter(isOther).slice(0, RECENT - 1)];
    this.settle([...this.standing.filter(isOther), entry]);
  }

  /** Takes back the latest term, as a line of `undo` does. */
  undo(): void {
    this.recent = [];
    this.settle(this.standing.slice(0, -1));
  }

  private settle(entries: Entry[]): void {
    const { state, displaced } = deal(this.cards, entries);
    this.standing = entries.filter((entry) => !displaced.includes(entry));
    this.state = state;
  }

  private ofCards({ value, parts }: Side): Term | undefined {
    if (!parts) return this.cards.find((card) => isWorth(card.value, value));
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
        const term = joinTerms(left, parts[1], right);
        if (term.value && this.fits(term) && terms.push(term) >= MAX_READINGS) return terms;
      }
    }
    return terms;
  }

  /** A card comes first, since that reading says least about the other cards. */
  private readings(side: Side): Term[] {
    const { value, parts } = side;
    if (!isValue(side)) return this.joinings(side);
    const card = parts ? undefined : this.ofCards(side);
    const terms = card ? [card] : this.joinings(side);
    for (const entries of [this.recent, this.standing]) {
      for (const { term, stated } of entries) {
        if ((isWorth(stated, value) || isWorth(term.value, value)) && !terms.includes(term)) terms.push(term);
      }
    }
    // The parts of a long expression are often used without being worked out first.
    if (terms.length > 0) return terms;
    const made = this.state.flatMap(madeIn).map(({ term }) => term);
    return made.filter((term) => isWorth(term.value, value));
  }
}

/** Whether a side is one number, or a fraction that is no whole number. */
export function isValue({ size, parts, value }: Side): boolean {
  return size === 1 || (size === 2 && parts?.[1] === "/" && value?.denominator !== 1n);
}
