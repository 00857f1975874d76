/**
 * Finds tables in a model's text. Only the order of the values counts, so lists, Markdown, JSON and sentences
 * all read alike: a row ends where a category comes a second time.
 */
import type { Candidate } from "../kind.js";
import { categoryOf } from "./condition.js";
import { findMentions, type Mention } from "./mentions.js";
import type { Grid } from "./puzzle.js";
import { NONE } from "./table.js";

interface Row {
  /** By category. */
  values: (number | undefined)[];
  start: number;
  end: number;
  /** Whether a line of prose or a header stands before it. */
  apart: boolean;
}

export type Cells = readonly number[];

const PROSE_LINE = /\n[^\n"']*\p{L}[^\n"']*\n|:\n(?! ?[-*•])/u;
const LIST_NUMBER = /^ ?(?:\| ?)?(?:row ?)?\d[.):|] /gim;
/** What is left of a last row after its last value: units, empty cells and closing marks. */
const ROW_TAIL = /(?:[^\n[\]{}|]{0,30}(?=[|\]}])|[^\p{L}\p{N}])*/uy;

function rowsOf(mentions: Mention[], text: string): Row[] {
  const rows: Row[] = [];
  for (const { start, end, values } of mentions) {
    let row = rows.at(-1);
    const gap = row ? text.slice(row.end, start) : "";
    const apart = PROSE_LINE.test(gap);
    const isClosed =
      row?.values[0] !== undefined &&
      /[\]}]/.test(gap) &&
      row.values.filter((value) => value !== undefined).length > 1;
    let value =
      apart || isClosed ? undefined : values.find((one) => row?.values[categoryOf(one)] === undefined);
    if (!row || value === undefined) {
      row = { values: [], start, end, apart };
      rows.push(row);
      value = values[0];
    }
    row.values[categoryOf(value)] = value;
    row.end = end;
  }
  return rows;
}

function candidateOf(rows: Row[], puzzle: Grid): Candidate<Cells> {
  const place = { start: rows[0].start, end: rows[rows.length - 1].end };
  if (rows[0].values[0] === undefined) return { ...place, whole: false, fault: "unparsable" };
  const cells = [...puzzle.start.cells];
  for (const { values } of rows) {
    for (const value of values)
      if (value !== undefined) cells[puzzle.cellOf([value, values[0] as number])] = value;
  }
  return { ...place, whole: rows.length === puzzle.rows, value: cells };
}

/** A list for each category, all in one order of the rows. */
function byColumns(mentions: Mention[], puzzle: Grid): Row[] | undefined {
  const { rows, width } = puzzle;
  const categoryAt = (index: number): number => categoryOf(mentions[index].values[0]);
  if (
    mentions.length !== rows * width ||
    mentions.some((_, index) => categoryAt(index) !== categoryAt(index - (index % rows)))
  ) {
    return undefined;
  }
  return Array.from({ length: rows }, (_, row) => {
    const values = new Array<number | undefined>(width);
    for (let index = row; index < mentions.length; index += rows)
      values[categoryAt(index)] = mentions[index].values[0];
    return { values, start: mentions[0].start, end: mentions[mentions.length - 1].end, apart: false };
  });
}

function tablesIn(text: string, puzzle: Grid): Candidate<Cells>[] {
  const mentions = findMentions(text, puzzle);
  const tables: Row[][] = [];
  for (const row of byColumns(mentions, puzzle) ?? rowsOf(mentions, text)) {
    const table = tables.at(-1);
    const key = row.values[0];
    const goesOn =
      table &&
      !row.apart &&
      key !== undefined &&
      table.every(({ values }) => values[0] !== undefined && values[0] !== key);
    if (goesOn) table.push(row);
    else tables.push([row]);
  }
  return tables
    .filter((table) => table.length > 1 || table[0].values.filter((value) => value !== undefined).length > 1)
    .map((table) => {
      const candidate = candidateOf(table, puzzle);
      ROW_TAIL.lastIndex = candidate.end;
      const tail = ROW_TAIL.exec(text.slice(0, candidate.end + 400))?.[0] ?? "";
      return { ...candidate, end: candidate.end + tail.trimEnd().length };
    });
}

export function findTables(text: string, puzzle: Grid): Candidate<Cells>[] {
  const isFull = ({ value }: Candidate<Cells>): boolean => value !== undefined && !value.includes(NONE);
  const tables = tablesIn(text, puzzle);
  if (tables.some(isFull)) return tables;
  // The numbers of a list can pass for values.
  const unnumbered = text.replace(LIST_NUMBER, (number) => " ".repeat(number.length));
  const again = unnumbered === text ? [] : tablesIn(unnumbered, puzzle);
  return again.some(isFull) ? again : tables;
}
