/**
 * Tables that go row by row. Only the order of the values counts, so lists, Markdown, JSON and sentences all read
 * alike: a row ends at a closing mark, or where a category comes a second time.
 */

import type { Span } from "../../kind.js";
import { categoryOf } from "../condition.js";
import type { Placement } from "../puzzle.js";
import type { Mention } from "./mentions.js";
import { type Page, wordsOf } from "./page.js";

/** Holds the placements that a stretch of text states. A value without a row is undefined. */
export interface FoundTable extends Span {
  placements: (Placement | undefined)[];
}

interface TableRow extends Span {
  mentions: Mention[];
  /** By category. */
  values: (number | undefined)[];
}

interface Run extends Span {
  rows: TableRow[];
  keys: Set<number>;
  words: Set<string>;
  /** The text between its last two rows. */
  gap?: string;
}

const ROW_END = /[\]}]|[|_] ?\n/;
/** The end of a sentence or a paragraph, or a line of prose. */
const PAUSE = /[.!] ?\n|\p{L}\. |\n ?\n|\p{L}:\n(?! ?[-*•])|\n(?! ?[-*•])(?=[^\n"']*\n)[^\n\p{L}]*\p{L}/u;
const TABLE_START = /\n ?[[{|]/;
const SAME_CELL = /^["']? ?[,/] ?["']?$/;

/** Adds a value to a row, unless its category is taken. A name that categories share goes by its column. */
function add(row: TableRow, mention: Mention, page: Page): boolean {
  const free = mention.values.filter((value) => row.values[categoryOf(value)] === undefined);
  if (free.length === 0) return false;
  const column = free.length > 1 ? page.masked.slice(row.start, mention.start).split(/[,|&]/).length - 1 : 0;
  const value = free.find((one) => categoryOf(one) === column) ?? free[0];
  row.values[categoryOf(value)] = value;
  row.mentions.push(mention);
  row.end = mention.end;
  return true;
}

function cutRows(mentions: Mention[], page: Page, endsRow: (gap: string) => boolean): TableRow[] {
  const rows: TableRow[] = [];
  for (const mention of mentions) {
    const last = rows.at(-1);
    if (last && !endsRow(page.between(last, mention)) && add(last, mention, page)) continue;
    rows.push({ mentions: [], values: [], start: mention.start, end: mention.end });
    add(rows[rows.length - 1], mention, page);
  }
  return rows;
}

/**
 * A row continues a table if its key is new there, or if it is worded like the table's rows, even when it
 * contradicts them.
 */
function goesOn(run: Run, row: TableRow, next: TableRow | undefined, page: Page): boolean {
  const gap = page.between(run, row);
  if (SAME_CELL.test(gap) || page.offersAnother(gap, run.words)) return true;
  const [key] = row.values;
  const isNew = key !== undefined && !run.keys.has(key) && run.rows[0].values[0] !== undefined;
  if (PAUSE.test(gap) && gap !== run.gap) return isNew && !TABLE_START.test(gap);
  const [restOfLine] = page.masked.slice(row.end, next?.start).split("\n", 1);
  return isNew || page.knows(page.masked.slice(run.end, row.end) + restOfLine, run.words);
}

/** When each row has its own line or ends in a semicolon, those marks are the most reliable row boundaries. */
function recut({ rows }: Run, page: Page): TableRow[] {
  const mentions = rows.flatMap((row) => row.mentions);
  for (const mark of ["\n", ";"]) {
    const marks = mentions.slice(1).filter((one, index) => page.between(mentions[index], one).includes(mark));
    if (marks.length === page.puzzle.rows - 1 && rows.length === page.puzzle.rows)
      return cutRows(mentions, page, (gap) => gap.includes(mark));
  }
  return rows;
}

export function tablesByRow(mentions: Mention[], page: Page): FoundTable[] {
  const rows = cutRows(mentions, page, (gap) => ROW_END.test(gap) || PAUSE.test(gap));
  const runs: Run[] = [];
  for (const [index, row] of rows.entries()) {
    if (runs.length === 0 || !goesOn(runs[runs.length - 1], row, rows[index + 1], page))
      runs.push({ rows: [], keys: new Set(), words: new Set(), start: row.start, end: row.start });
    const run = runs[runs.length - 1];
    for (const word of wordsOf(page.masked.slice(run.end, row.end))) run.words.add(word);
    if (row.values[0] !== undefined) run.keys.add(row.values[0]);
    if (run.rows.push(row) > 1) run.gap = page.between(run, row);
    run.end = row.end;
  }
  return runs.map((run) => ({
    start: run.start,
    end: run.end,
    placements: recut(run, page).flatMap(({ values }) => {
      const [key] = values;
      if (key === undefined) return [undefined];
      return values.flatMap((value): Placement[] => (value === undefined ? [] : [[value, key]]));
    }),
  }));
}
