/**
 * Tables that go row by row. Only the order of the values counts, so lists, Markdown, JSON and sentences all read
 * alike: a row ends at a closing mark, or where a category comes a second time.
 */

import { LIMITS } from "../../../limits.js";
import type { Span } from "../../kind.js";
import { categoryOf } from "../condition.js";
import type { Placement } from "../puzzle.js";
import { NONE } from "../table.js";
import type { Mention } from "./mentions.js";
import { OwnWords, type Page } from "./page.js";

/** Holds the placements that a stretch of text states. A value without a row is undefined. */
export interface FoundTable extends Span {
  placements: (Placement | undefined)[];
}

interface TableRow extends Span {
  /** By category, or `NONE`. */
  values: number[];
}

/** Rows that make one table. */
class Run implements Span {
  readonly rows: TableRow[] = [];
  readonly words: OwnWords;
  end: number;
  /** A bit for the key of each row. */
  keys = 0;
  /** The text between its last two rows. */
  gap: string | undefined;

  constructor(
    readonly start: number,
    page: Page,
  ) {
    this.end = start;
    this.words = new OwnWords(page.masked, this);
  }
}

const ROW_END = /[\]}]|[|_] ?\n/;
/** The end of a sentence or a paragraph, or a line of prose. */
const PAUSE = /[.!] ?\n|\p{L}\. |\n ?\n|\p{L}:\n(?! ?[-*•])|\n(?! ?[-*•])(?=[^\n"']*\n)[^\n\p{L}]*\p{L}/u;
const TABLE_START = /\n ?[[{|]/;
const SAME_CELL = /^["']? ?[,/] ?["']?$/;
const ROW_MARKS = [/\n/, /;/];
const NO_VALUES = Array.from({ length: LIMITS.gridSide }, () => NONE);
const ROW_BREAK = new RegExp(`${ROW_END.source}|${PAUSE.source}`, "u");

/** The value that a mention gives a row, or `NONE` if its category is taken. A shared name goes by its column. */
function valueFor(row: TableRow, { values, start }: Mention, page: Page): number {
  if (values.length === 1) return row.values[categoryOf(values[0])] === NONE ? values[0] : NONE;
  const free = values.filter((value) => row.values[categoryOf(value)] === NONE);
  const column = free.length > 1 ? page.masked.slice(row.start, start).split(/[,|&]/).length - 1 : 0;
  return free.find((one) => categoryOf(one) === column) ?? free[0] ?? NONE;
}

function cutRows(mentions: Mention[], page: Page, rowBreak: RegExp): TableRow[] {
  const rows: TableRow[] = [];
  let row: TableRow | undefined;
  for (const mention of mentions) {
    let value = row ? valueFor(row, mention, page) : NONE;
    if (!row || value === NONE || rowBreak.test(page.between(row, mention))) {
      row = { start: mention.start, end: mention.end, values: NO_VALUES.slice() };
      rows.push(row);
      value = valueFor(row, mention, page);
    }
    row.values[categoryOf(value)] = value;
    row.end = mention.end;
  }
  return rows;
}

/**
 * A row continues a table if its key is new there, or if it is worded like the table's rows, even when it
 * contradicts them.
 */
function goesOn(run: Run, row: TableRow, nextStart: number, page: Page): boolean {
  const gap = page.between(run, row);
  const key = row.values[0];
  const isNew = key !== NONE && (run.keys & (1 << key)) === 0 && run.rows[0].values[0] !== NONE;
  if (isNew && !TABLE_START.test(gap)) return true;
  if (SAME_CELL.test(gap) || page.offersAnother(gap, run.words)) return true;
  if (gap !== run.gap && PAUSE.test(gap)) return false;
  if (isNew) return true;
  const lineEnd = page.masked.slice(row.end, nextStart).indexOf("\n");
  return page.knows(page.masked.slice(run.end, lineEnd < 0 ? nextStart : row.end + lineEnd), run.words);
}

/** When each row has its own line or ends in a semicolon, those marks are the most reliable row boundaries. */
function recut(rows: TableRow[], mentions: Mention[], page: Page): TableRow[] {
  if (rows.length !== page.puzzle.rows) return rows;
  for (const mark of ROW_MARKS) {
    let marks = 0;
    for (let at = 1; at < mentions.length; at++)
      if (mark.test(page.between(mentions[at - 1], mentions[at]))) marks++;
    if (marks === rows.length - 1) return cutRows(mentions, page, mark);
  }
  return rows;
}

function placementsOf(rows: readonly TableRow[]): FoundTable["placements"] {
  const placements: FoundTable["placements"] = [];
  for (const { values } of rows) {
    if (values[0] === NONE) placements.push(undefined);
    else for (const value of values) if (value !== NONE) placements.push([value, values[0]]);
  }
  return placements;
}

export function tablesByRow(mentions: Mention[], page: Page): FoundTable[] {
  const rows = cutRows(mentions, page, ROW_BREAK);
  const runs: Run[] = [];
  let run: Run | undefined;
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    const nextStart = index + 1 < rows.length ? rows[index + 1].start : page.masked.length;
    if (run && goesOn(run, row, nextStart, page)) run.gap = page.between(run, row);
    else {
      run = new Run(row.start, page);
      runs.push(run);
    }
    if (row.values[0] !== NONE) run.keys |= 1 << row.values[0];
    run.rows.push(row);
    run.end = row.end;
  }
  let past = 0;
  return runs.map(({ start, end, rows }) => {
    const first = past;
    while (past < mentions.length && mentions[past].start < end) past++;
    return { start, end, placements: placementsOf(recut(rows, mentions.slice(first, past), page)) };
  });
}
