/** Reads the lines that are rows of a table, and joins neighbouring rows into one state. */
import type { Statement } from "../../claims.js";
import { NEGATION, REJECTION } from "../../mood.js";
import { categoryOf, positionOf } from "../condition.js";
import type { Grid } from "../puzzle.js";
import type { Mention } from "../replies/mentions.js";
import { findTables } from "../replies/tables.js";
import { NONE } from "../table.js";
import { areRivals, clash, type Link, link, linkAll } from "./facts.js";
import { type Line, mentionsIn, type Piece, split } from "./lines.js";
import type { Reading } from "./phrases.js";
import { isHedged, RELATION } from "./words.js";

export interface Row extends Reading {
  key: number | undefined;
  /** Whether it has a cell for each category, filled or not. */
  isWide: boolean;
  mentions: Mention[];
}

const ROW_END = /[\]};]|\|(?=[ \d\0]*$)/g;
/** The clues that a state of ours lists after its rows. */
const APPLIED = /\|[ \d]*$/;
/** Parts the cells of a row that has no bars. */
const MARK = /[,:(=]| -+>? |—/;
const BARE = /^ ?\0+ ?$/;
const UNKNOWN_CELL = /(?<=[,:] ?"?)\?/g;
const WORDS = /[\p{L}\p{N}]+/gu;
const LABEL = /["']?[\p{L} _.]{1,30}["']? ?[:=]/gu;
const SENTENCE = /\b(?:is|are|was|has|had|must|and|clue|if|then|so)\b|[.!] \p{L}/iu;
/** A cell may hold this many words beside its value, such as a unit. */
const MAX_WORDS = 2;
/** The most characters that a table spends on a cell. */
const MAX_CELL = 100;

function countWords(text: string): number {
  return text.match(WORDS)?.length ?? 0;
}

function isFirm(text: string): boolean {
  return !(isHedged(text) || NEGATION.test(text) || RELATION.test(text) || REJECTION.test(text));
}

/** A name that categories share goes by its column. */
function valueIn({ values }: Mention, column: number): number | undefined {
  return values.length === 1 ? values[0] : values.find((value) => categoryOf(value) === column);
}

function toRow(mentions: Mention[], values: (number | undefined)[], isWide: boolean): Row {
  const known = values.filter((value) => value !== undefined);
  const kept = known.filter((value) => !known.some((other) => areRivals(value, other)));
  return {
    start: mentions[0].start,
    end: mentions[mentions.length - 1].end,
    facts: linkAll(kept),
    key: kept.find((value) => categoryOf(value) === 0),
    isWide,
    mentions,
  };
}

/** A cell in doubt is left out, and the rest of its row is read. */
function barredRow(line: Line, { width, start }: Grid): Row | undefined {
  if (line.mentions.length > start.cells.length) return undefined;
  const cells = split(line.masked, 0, line.masked.includes("|") ? /\|/g : /&/g);
  if (cells[0].text.trim() === "") cells.shift();
  if (cells.some(({ text }) => text.includes("\0") && !BARE.test(text) && countWords(text) > 3 * MAX_WORDS))
    return undefined;
  if (
    cells.some(
      ({ text }) => !text.includes("\0") && (REJECTION.test(text) || /^ ?(?:no|false) ?$/i.test(text)),
    )
  )
    return undefined;
  const values = cells.map((cell, column) => {
    const [mention, another] = mentionsIn(line, cell);
    const isClear =
      mention &&
      !another &&
      (BARE.test(cell.text) || (countWords(cell.text) <= MAX_WORDS && isFirm(cell.text)));
    return isClear ? valueIn(mention, column) : undefined;
  });
  return toRow(line.mentions, values, cells.length >= width);
}

/** Whether a text has only values, marks, labels and a unit or so for each value. */
function isTerse(text: string): boolean {
  return (
    !SENTENCE.test(text) &&
    text
      .split(/\0+/)
      .every((gap) => gap.length < MAX_CELL && countWords(gap.replace(LABEL, "")) <= MAX_WORDS) &&
    isFirm(text.replace(UNKNOWN_CELL, ""))
  );
}

function markedRow(line: Line, piece: Piece, { width }: Grid): Row | undefined {
  const mentions = mentionsIn(line, piece);
  if (mentions.length > width) return undefined;
  const gaps = mentions.slice(1).map(({ start }, index) => line.masked.slice(mentions[index].end, start));
  const values = mentions.map(valueIn);
  const row = toRow(mentions, values, piece.text.split(MARK).length >= width);
  // Values between commas alone are a list of different things, unless the key of a row leads them.
  const isList = gaps.length > 0 && gaps.every((gap) => !/[:=(—-]/.test(gap)) && row.key !== values[0];
  return row.facts.length === gaps.length && gaps.every((gap) => MARK.test(gap)) && !isList ? row : undefined;
}

/** The bar in `7, Dev; 8, Ada | 1` only parts a state of ours from its clues. */
function hasBars(text: string): boolean {
  const bar = text.indexOf("|");
  return bar >= 0 ? text.lastIndexOf(";", bar) < 0 : text.indexOf("&") !== text.lastIndexOf("&");
}

/** The rows of a line that holds nothing else. Their offsets count from the start of the line. */
export function readRows(line: Line, puzzle: Grid): Row[] | undefined {
  const { masked } = line;
  if (hasBars(masked)) {
    const row = barredRow(line, puzzle);
    return row && [row];
  }
  if (!isTerse(masked.replace(APPLIED, ""))) return undefined;
  const rows = split(masked, 0, ROW_END)
    .filter(({ text, joint }) => text.includes("\0") && joint !== "|")
    .map((piece) => markedRow(line, piece, puzzle));
  return rows.every((row) => row !== undefined) ? rows : undefined;
}

/** A full table in a layout whose lines are not its rows, such as a value on each line or a line for each category. */
function spreadTable(text: string, puzzle: Grid): Link[] {
  const [table, another] = findTables(text, puzzle);
  const cells = another ? undefined : table?.value;
  if (!cells || cells.includes(NONE)) return [];
  const facts = cells.flatMap((value, cell) =>
    categoryOf(value) === 0 ? [] : [link(Math.floor(cell / puzzle.width), value, true)],
  );
  // The puzzle's own lists of values, copied out, look like such a table.
  return facts.every(({ first, second }) => positionOf(second) === first) ? [] : facts;
}

/** Makes one claim of neighbouring rows, whose offsets are those of `text`. */
export function joinRows(
  all: Row[],
  text: string,
  puzzle: Grid,
  assumed: boolean,
): Statement<Link> | undefined {
  const stated: Link[] = [];
  for (const row of all) for (const fact of row.facts) stated.push(fact);
  const canSpread = stated.length === 0;
  // A heading that names a value is no row of the table under it.
  const rows = canSpread ? all : all.filter(({ facts, isWide }) => facts.length > 0 || isWide);
  const [start, end] = [rows[0].start, rows[rows.length - 1].end];
  if (canSpread) {
    const named = new Set<number>();
    for (const { mentions } of rows)
      for (const { values } of mentions) for (const value of values) named.add(value);
    if (named.size < puzzle.start.cells.length || end - start > MAX_CELL * named.size) return undefined;
  }
  const facts = canSpread ? spreadTable(text.slice(start, end), puzzle) : stated;
  if (facts.length === 0) return undefined;
  if (rows.length === 1) return { start, end, type: "placement", assumed, facts };
  const keys = new Set(rows.filter(({ key, isWide }) => isWide && key !== undefined).map(({ key }) => key));
  const repeats = facts.some((fact) => facts.some((other) => clash(fact, other)));
  const isWhole = canSpread || keys.size === puzzle.rows;
  return { start, end, type: "state", assumed, facts, isWhole, valid: repeats ? false : undefined };
}
