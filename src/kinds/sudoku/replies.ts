/** Finds grids in a model's text: as lines, nested lists, tables or one run of cells. */

import type { Candidate, Span } from "../kind.js";
import { codeAt, NEWLINE, SPACE, ZERO } from "../values.js";
import { EMPTY } from "./board.js";

interface BoardRow extends Span {
  cells: string;
  /** Whether prose or an empty line stands before it. */
  after: "prose" | "gap" | undefined;
}

/** Cells with only spaces, commas and bars between them come as one token, since most rows are that. */
const TOKEN =
  /((?<=^|\n) *(?:[-*] )?\d[.):] |\b(?:rows?|r|c|col(?:umn)?) ?_?\d\b[:.]?)|([\d._?](?:[ ,]*[\d._?])*)|(\b(?:none|null)\b|""|''|\| +(?=\|))|(\p{L}[\p{L}\d_]*[.?]*|(?<![\d-])-\d)|[[\]();/\n]|[-=]>/giu;
const NOT_CELLS = /[ ,]/g;
const EMPTY_CELLS = /[0_?]/g;

function rowsIn(text: string, side: number): BoardRow[] {
  const rows: BoardRow[] = [];
  let row: BoardRow | undefined;
  let after: BoardRow["after"];
  let listOpen = false;
  let line = { start: 0, words: false, firstRow: 0 };

  const endLine = (at: number): void => {
    // Numbers in a sentence are no rows, unless there are as many as a row has.
    if (line.words)
      for (const kept of rows.splice(line.firstRow)) if (kept.cells.length >= side) rows.push(kept);
    if (rows.length === line.firstRow && line.words) after = "prose";
    else if (at - line.start <= 1) after ??= "gap";
    line = { start: at + 1, words: false, firstRow: rows.length };
  };

  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
    const [token, label, digits, blank, word] = match;
    if (digits !== undefined || blank !== undefined) {
      if (!row) {
        row = { cells: "", start: match.index, end: 0, after };
        rows.push(row);
        after = undefined;
      }
      row.cells += digits?.replace(NOT_CELLS, "") ?? EMPTY;
      row.end = TOKEN.lastIndex;
    } else if (token !== "\n" || !listOpen) {
      row = undefined;
      listOpen = token === "[";
      if (word !== undefined) line.words = true;
      else if (token.endsWith(">")) after ??= "gap";
      else if (label === undefined && token === "\n") endLine(match.index);
    }
  }
  endLine(text.length);
  return rows.filter(({ cells }) => cells.length >= side || /\d/.test(cells));
}

/** Removes a final full stop, and a table's row and column numbers. */
function bareRows(group: BoardRow[], side: number): string[] {
  const header = "123456789".slice(0, side);
  const hasHeader =
    group.length === side + 1 &&
    (group[0].cells.replace(/^[._]/, "") === header || !/\d/.test(group[0].cells));
  const rows = group.slice(Number(hasHeader)).map(({ cells }) => cells);
  if (rows.every((cells, index) => cells.length === side + 1 && cells[0] === header[index])) {
    return rows.map((cells) => cells.slice(1));
  }
  return rows.map((cells) => (cells.length % side === 1 && cells.endsWith(".") ? cells.slice(0, -1) : cells));
}

function candidateOf(group: BoardRow[], side: number): Candidate<string> {
  const { start } = group[0];
  const { end } = group[group.length - 1];
  const rows = bareRows(group, side);
  const cells = rows.join("");
  if (cells.length === side * side && rows.every(({ length }) => length % side === 0)) {
    return { start, end, whole: true, value: cells.replace(EMPTY_CELLS, EMPTY) };
  }
  const isShort = cells.length < side * side;
  return {
    start,
    end,
    whole: cells.length > side * (side - 1),
    fault: isShort ? "incomplete" : "unparsable",
  };
}

/** Most answers are just this: a line of digits and spaces for each row. */
function loneGrid(text: string, side: number): Candidate<string> | undefined {
  const codes: number[] = [];
  let start = 0;
  let end = 0;
  let inLine = 0;
  for (let at = 0, { length } = text; at < length; at++) {
    const code = codeAt(text, at);
    if (code > ZERO && code <= ZERO + 9 && inLine++ < side && codes.length < side * side) {
      if (codes.push(code) === 1) start = at;
      end = at + 1;
    } else if (code === NEWLINE && inLine % side === 0) inLine = 0;
    else if (code !== SPACE) return undefined;
  }
  return codes.length === side * side
    ? { start, end, whole: true, value: String.fromCharCode(...codes) }
    : undefined;
}

export function findGrids(text: string, side: number): Candidate<string>[] {
  const lone = loneGrid(text, side);
  if (lone) return [lone];
  const groups: BoardRow[][] = [];
  let cells = 0;
  for (const row of rowsIn(text, side)) {
    const isFull = cells >= side * side;
    const isGrid = row.cells.length >= side * side;
    if (
      groups.length === 0 ||
      row.after === "prose" ||
      isGrid ||
      (isFull && (row.after || row.cells.length < side))
    ) {
      groups.push([]);
      cells = 0;
    }
    groups[groups.length - 1].push(row);
    cells += row.cells.length;
  }
  return groups
    .filter((group) => group.some((row) => row.cells.length > 1))
    .map((group) => candidateOf(group, side));
}
