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

/** Claims are held back in batches of this size, and the first batch settles the numbering. */
const BATCH = 2000;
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

function* findClaims(text: string, side: number, numbering: Numbering): Iterable<Found> {
  const stances = new Stances();
  const reader = new SentenceReader(side);
  function* inProse(from: number, to: number): Iterable<Found> {
    const prose = text.slice(from, to);
    let lastEnd = -1;
    for (const { start, end } of sentences(prose)) {
      const sentence = prose.slice(start, end).trimEnd();
      if (sentence === "") continue;
      const startsLine = lastEnd < 0 || prose.slice(lastEnd, start).includes("\n");
      const offset = from + start;
      const isRead = sentence.length <= MAX_SENTENCE;
      lastEnd = start + sentence.length;
      stances.enter(isRead ? sentence : "", offset, startsLine);
      const mentions = isRead && MAY_NAME.test(sentence) ? findMentions(sentence, side) : [];
      noteMentions(sentence, mentions, numbering);
      for (const claim of reader.read(sentence, mentions, startsLine)) {
        const stance = stances.ofDraft(claim);
        if (stance) yield { start: offset + claim.start, end: offset + claim.end, claim, stance };
      }
    }
  }
  let from = 0;
  for (const grid of findWholeGrids(text, side)) {
    yield* inProse(from, grid.start);
    yield { start: grid.start, end: grid.end, claim: grid, stance: stances.ofGrid() };
    from = grid.end;
  }
  yield* inProse(from, text.length);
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

export function* readClaims(source: string, puzzle: Sudoku, givens: string): Iterable<Statement<Assignment>> {
  const { side } = puzzle.board;
  const plain = new Plain(source);
  const numbering = new Numbering(givens, side);
  let isSettled = false;

  function* release(batch: readonly Found[]): Iterable<Statement<Assignment>> {
    if (!isSettled) {
      let grid = givens;
      for (const { claim } of batch) {
        if ("cells" in claim) grid = claim.cells;
        else if (claim.type !== "exclusion") for (const entry of claim.entries) numbering.noteEntry(entry);
      }
      numbering.settle(grid, FROM_ZERO.test(plain.text));
      isSettled = true;
    }
    for (const { start, end, claim, stance } of batch) {
      const isWhole = "cells" in claim;
      const facts = isWhole ? gridFacts(claim.cells, givens, side) : draftFacts(claim, givens, numbering);
      if (facts.length === 0) continue;
      const { scope } = stance;
      const assumed = stance.assumed || TRIAL_NOTE.test(plain.text.slice(end, end + 20));
      const span = plain.sourceSpan(start, end);
      const until = scope && plain.sourceSpan(start, scope.end).end;
      const type = isWhole ? "state" : claim.type;
      yield { start: span.start, end: span.end, type, assumed, facts, isWhole, until };
    }
  }

  const batch: Found[] = [];
  for (const found of findClaims(plain.text, side, numbering))
    if (batch.push(found) === BATCH) yield* release(batch.splice(0));
  yield* release(batch);
}
