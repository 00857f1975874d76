/**
 * Reads the claims of a reply about a Sudoku. Whole grids are found first (grids.ts). Each sentence between them is cut
 * into mentions of cells, lines and digits (mentions.ts), which make a claim only when known words join them
 * (sentence.ts, phrases.ts) and the sentence stands by it (stance.ts). Cells keep the reply's own numbers until its
 * first claims have shown how it counts (numbering.ts).
 */
import type { Assignment } from "../../assignments.js";
import type { Statement } from "../../claims.js";
import type { Span } from "../../kind.js";
import { sentences } from "../../mood.js";
import { Plain } from "../../plain.js";
import { EMPTY } from "../board.js";
import type { Sudoku } from "../puzzle.js";
import { Conditions } from "./conditions.js";
import type { Draft } from "./draft.js";
import { findWholeGrids, type Grid } from "./grids.js";
import { findMentions, isLine, type Mention } from "./mentions.js";
import { Numbering } from "./numbering.js";
import { SentenceReader } from "./sentence.js";
import { type Stance, Stances } from "./stance.js";

interface Found extends Span {
  stance: Stance;
  claim: Draft | Grid;
}

/** This many claims settle the numbering. */
const SAMPLE = 2000;
/** A longer sentence is a loop or a dump of data. */
const MAX_SENTENCE = 3000;
/** A sentence with neither a digit nor an ordinal names nothing. */
const MAY_NAME = /\d|\b(?!each|every|the|this|that|same|any)\w{3,9} (?:row|column|cell|position)\b/i;
const FROM_ZERO =
  /\b(?:0|zero)[- ](?:index|based)|\b(?:count|index|number|start)\w* (?:from|at) (?:0|zero)\b/i;
/** In our worked replies, the sentence after a move says whether it is a trial. */
const TRIAL_NOTE = /^\. (?:A|The next|The last) trial:/;
const CALLED_EMPTY = /^ (?:is|are) (?:still )?(?:empty|blank)/;

function noteMentions(sentence: string, mentions: readonly Mention[], numbering: Numbering): void {
  for (const mention of mentions) {
    if (isLine(mention)) numbering.noteNumber(mention.at);
    if (mention.kind !== "cell") continue;
    const { row, column, end } = mention;
    numbering.noteNumber(row);
    numbering.noteNumber(column);
    if (CALLED_EMPTY.test(sentence.slice(end, end + 20))) numbering.noteEntry({ row, column, digit: 0 });
  }
}

/** Finds the claims of a text in order, in the reply's own numbers. */
class Finder {
  private readonly stances = new Stances();
  private readonly reader: SentenceReader;

  constructor(
    private readonly side: number,
    private readonly numbering: Numbering,
    private readonly take: (found: Found) => void,
  ) {
    this.reader = new SentenceReader(side);
  }

  read(text: string): void {
    let from = 0;
    for (const grid of findWholeGrids(text, this.side)) {
      this.readProse(text.slice(from, grid.start), from);
      this.take({ start: grid.start, end: grid.end, claim: grid, stance: this.stances.ofGrid() });
      from = grid.end;
    }
    this.readProse(text.slice(from), from);
  }

  private readProse(prose: string, offset: number): void {
    let lastEnd = -1;
    for (const { start, end } of sentences(prose)) {
      const sentence = prose.slice(start, end).trimEnd();
      if (sentence === "") continue;
      this.readSentence(sentence, offset + start, lastEnd < 0 ? "\n" : prose.slice(lastEnd, start));
      lastEnd = start + sentence.length;
    }
  }

  private readSentence(sentence: string, offset: number, gap: string): void {
    const isRead = sentence.length <= MAX_SENTENCE;
    const mentions = isRead && MAY_NAME.test(sentence) ? findMentions(sentence, this.side) : [];
    noteMentions(sentence, mentions, this.numbering);
    const drafts = this.reader.read(sentence, mentions, gap.includes("\n"));
    this.stances.enter(isRead ? sentence : "", offset, gap, drafts[0]?.start < 3);
    for (const claim of drafts) {
      const stance = this.stances.ofDraft(claim);
      if (stance) this.take({ start: offset + claim.start, end: offset + claim.end, claim, stance });
    }
  }
}

/** What a grid adds to the givens or changes in them. One that is likely of another board, or transposed, says nothing. */
function gridFacts(cells: string, givens: string, side: number): Assignment[] {
  const facts: Assignment[] = [];
  let [given, changed, lost, lostIfTransposed] = [0, 0, 0, 0];
  for (let place = 0; place < cells.length; place++) {
    const isNew = cells[place] !== EMPTY && cells[place] !== givens[place];
    if (isNew) facts.push({ place, value: Number(cells[place]), isDenied: false });
    if (givens[place] === EMPTY) continue;
    given++;
    changed += Number(isNew);
    lost += Number(cells[place] !== givens[place]);
    lostIfTransposed += Number(cells[(place % side) * side + Math.floor(place / side)] !== givens[place]);
  }
  const isTransposed = lost > 1 && lostIfTransposed === 0;
  return isTransposed || (changed > 1 && 3 * changed > 2 * given) ? [] : facts;
}

function draftFacts({ type, entries, isSorted }: Draft, givens: string, numbering: Numbering): Assignment[] {
  const isDenied = type === "exclusion";
  const facts: Assignment[] = [];
  for (const entry of entries) {
    const place = numbering.cell(entry);
    if (place === undefined) return [];
    const isGiven = givens[place] !== EMPTY;
    if (isGiven && (Number(givens[place]) === entry.digit) !== isDenied) continue;
    if (isGiven && isSorted) return [];
    facts.push({ place, value: entry.digit, isDenied });
  }
  return facts;
}

function settle(numbering: Numbering, sample: readonly Found[], givens: string, text: string): void {
  let grid = givens;
  for (const { claim } of sample) {
    if ("cells" in claim) grid = claim.cells;
    else if (claim.type !== "exclusion") for (const entry of claim.entries) numbering.noteEntry(entry);
  }
  numbering.settle(grid, FROM_ZERO.test(text));
}

export function* readClaims(source: string, puzzle: Sudoku, givens: string): Iterable<Statement<Assignment>> {
  const { side } = puzzle.board;
  const plain = new Plain(source);
  const numbering = new Numbering(givens, side);
  const all: Found[] = [];
  new Finder(side, numbering, (found) => {
    if (all.push(found) === SAMPLE) settle(numbering, all, givens, plain.text);
  }).read(plain.text);
  if (all.length < SAMPLE) settle(numbering, all, givens, plain.text);
  const conditions = new Conditions(plain.text);
  const statementOf = (found: Found): Statement<Assignment> => {
    const { start, end, claim, stance } = found;
    const isWhole = "cells" in claim;
    const facts = isWhole ? gridFacts(claim.cells, givens, side) : draftFacts(claim, givens, numbering);
    const isFull = isWhole && !claim.cells.includes(EMPTY);
    const assumed =
      (facts.length > 0 && conditions.isAssumed(found, facts, stance, isFull)) ||
      TRIAL_NOTE.test(plain.text.slice(end, end + 20));
    const span = plain.sourceSpan(start, end);
    const until = stance.scope && plain.sourceSpan(start, stance.scope.end).end;
    const type = isWhole ? "state" : claim.type;
    return { start: span.start, end: span.end, type, assumed, facts, valid: undefined, isWhole, until };
  };
  for (const found of all) {
    const statement = statementOf(found);
    if (statement.facts.length > 0) yield statement;
  }
}
