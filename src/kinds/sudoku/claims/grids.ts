/** Finds the whole grids of a reply. It picks blocks that hold nothing but cells, and the reader of answers reads those. */
import type { Span } from "../../kind.js";
import { MAX_GRID_CHARACTERS } from "../board.js";
import { findGrids } from "../replies.js";
import { ORDINALS } from "./mentions.js";

export interface Grid extends Span {
  cells: string;
}

const CELLS = String.raw`(?:[-\d._?* ,;|&+=/[\]()"'✓✔✅\u2500-\u257f]|\b(?:x|null|none)\b)`;
const LABEL = String.raw`[-*| ]{0,4}(?:r(?:ow)? ?(\d)|(${ORDINALS.join("|")}) row)\b ?:?`;
const ROW_LINE = new RegExp(`^(?:${LABEL})?${CELLS}*$`, "i");
/** A border, or the line under a table's header. */
const RULE = /^[ |+:]*[-=\u2500-\u257f]{2}[-=+|: \u2500-\u257f]*$/;
const HAS_CELL = /[\d_.?*x-]|\| \|/i;
const NESTED_LIST = /\[\s{0,9}(?:\[(?:[\d\s,._"']|null|None){4,120}\][\s,]{0,9}){4,9}\]/g;
/** A drawn row is never wider, unless it is a whole grid on one line. */
const MAX_LINE = 300;
const OTHER_BLANKS = /(?<![^\s|,])[-*x](?![^\s|,])/gi;

function* gridsOfBlock(text: string, { start, end }: Span, side: number): Iterable<Grid> {
  if (end - start < side * side || end - start > MAX_GRID_CHARACTERS) return;
  const block = text.slice(start, end).replaceAll("&", "|");
  let found = findGrids(block, side);
  // A dash or a star is a bullet, unless the rows are too short without it.
  if (found.some(({ value }) => !value)) found = findGrids(block.replace(OTHER_BLANKS, "_"), side);
  if (found.length !== 1 || !found[0].value) return;
  const cells = found[0].value;
  // The number of a list's item is no part of the grid, unless it is a digit and a blank.
  const isItem = /^\d[.)] /.test(block) && findGrids(block.slice(3), side)[0]?.value === cells;
  yield { start: isItem ? start + 3 : start, end, cells };
}

/** Rows that have labels must be in order, from 0 or from 1. */
function areInOrder(labels: readonly number[], rows: number): boolean {
  if (labels.length === 0) return true;
  return (
    labels.length === rows && labels[0] <= 1 && labels.every((label, index) => label === labels[0] + index)
  );
}

function* drawnGrids(text: string, from: number, to: number, side: number): Iterable<Grid> {
  let block: Span | undefined;
  let rows = 0;
  let labels: number[] = [];
  function* close(): Iterable<Grid> {
    if (block && areInOrder(labels, rows)) yield* gridsOfBlock(text, block, side);
    [block, rows, labels] = [undefined, 0, []];
  }
  const lines = text.slice(from, to);
  for (let start = 0, end = 0; start < lines.length; start = end + 1) {
    end = lines.indexOf("\n", start);
    if (end < 0) end = lines.length;
    let line = lines.slice(start, end).trimEnd();
    const lineEnd = from + start + line.length;
    const row = line.length <= MAX_LINE ? ROW_LINE.exec(line) : null;
    if (line.length <= MAX_LINE && (RULE.test(line) || (row && !HAS_CELL.test(line)))) {
      if (line === "" && rows >= side) yield* close();
      continue;
    }
    if (!row) {
      if (block) yield* close();
      // A grid may start on the line that announces it.
      const rest = /\b(?:grid|solution|answer|board|puzzle|state)(?: is| now)?:([^:]{7,200})$/i.exec(
        line.slice(-MAX_LINE),
      );
      if (!rest || !ROW_LINE.test(rest[1])) continue;
      line = rest[1];
    } else if (row[1] || row[2])
      labels.push(row[1] ? Number(row[1]) : ORDINALS.indexOf(row[2].toLowerCase()) + 1);
    // A row with a label is no part of a bare grid below it.
    else if (labels.length > 0) yield* close();
    block ??= { start: lineEnd - line.trimStart().length, end: 0 };
    block.end = lineEnd;
    rows++;
  }
  yield* close();
}

export function* findWholeGrids(text: string, side: number): Iterable<Grid> {
  let from = 0;
  for (const { index, 0: list } of text.matchAll(NESTED_LIST)) {
    yield* drawnGrids(text, from, index, side);
    from = index + list.length;
    yield* gridsOfBlock(text, { start: index, end: from }, side);
  }
  yield* drawnGrids(text, from, text.length, side);
}
