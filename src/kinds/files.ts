/** The kinds' own layouts of a text file: drawn Sudokus and DIMACS graphs, and how they differ from lists of hands. */

import { FinestepError, quote } from "../errors.js";
import type { ReadOptions } from "../types.js";
import type { FrameOptions, LineFramer } from "./framer.js";
import { MAX_GRID_CHARACTERS } from "./sudoku/board.js";
import { couldBeHand, gridRow, hasBlankCells, isRule } from "./sudoku/drawn-row.js";
import { SIDES } from "./sudoku/sizes.js";

export { NEAR_TARGET, TARGET_COLUMN, takesTarget, withTarget } from "./game24/target.js";
export { MAX_GRID_CHARACTERS };

export interface Line {
  text: string;
  number: number;
}

/** One record a line, or records that a framer gathers from several lines. It is loaded when first needed. */
export type PlainLayout =
  { name: "lines" } | { name: "drawn"; framer(options: FrameOptions): Promise<LineFramer> };

export const LINES: PlainLayout = { name: "lines" };
const GRIDS: PlainLayout = {
  name: "drawn",
  framer: async () => new (await import("./sudoku/drawn.js")).GridFramer(),
};
const DIMACS: PlainLayout = {
  name: "drawn",
  framer: async (options) => new (await import("./coloring/dimacs.js")).DimacsFramer(options),
};

/** The kind to assume of a text that is known to be one record. Lines that could be hands are then rows of a grid. */
export const DRAWN_KIND = "sudoku";
/** After this many lines that could be hands or rows of a grid, reading more is unlikely to settle it. */
const MAX_UNDECIDED_ROWS = 72;

const DIMACS_STATEMENT = /^\s*(p\s+[a-z]+|e\s+\d+)\s+\d/i;

function refusal({ text, number }: Line, cause: string): FinestepError {
  return new FinestepError("bad_input", `line ${number}, ${quote(text.trimEnd())}, ${cause}`);
}

const SAY_WHICH = "say which with --kind game24 or --kind sudoku";

/** A list of lists is one grid when it is square, and hands otherwise. */
export function isOneGrid(text: string, first: Line, { kind }: ReadOptions): boolean {
  const compact = text.slice(0, MAX_GRID_CHARACTERS).replace(/\s+/g, " ");
  if (/^(\[ ?){3}/.test(compact)) return false;
  const rows =
    compact
      .split(/\] ?\]/, 1)[0]
      .concat("]")
      .match(/\[[^[\]]*\]/g) ?? [];
  const isSquare = SIDES.includes(rows.length) && rows.every((row) => gridRow(row)?.length === rows.length);
  if (!isSquare || kind !== undefined) return isSquare && kind !== "game24";
  if (rows.every((row) => couldBeHand(row) && !row.includes("0"))) {
    throw refusal(first, `could start hands or a Sudoku; ${SAY_WHICH}`);
  }
  return true;
}

/** Chooses the layout when the first line is a row of a grid, and perhaps also a hand. */
function gridLayout(lines: Line[], ended: boolean, { kind }: ReadOptions): PlainLayout | undefined {
  if (kind !== undefined) return kind === "sudoku" ? GRIDS : LINES;
  const side = gridRow(lines[0].text)?.length ?? 0;
  let rows = 0;
  for (const { text, number } of lines.slice(0, MAX_UNDECIDED_ROWS)) {
    if (isRule(text)) return GRIDS;
    if (gridRow(text)?.length !== side) {
      const standsApart = number > lines[rows - 1].number + 1 || /\p{L}{3}/u.test(text);
      if (standsApart && rows % side === 0) break;
      return LINES;
    }
    if (!couldBeHand(text)) return GRIDS;
    rows++;
  }
  if (rows === lines.length && rows < MAX_UNDECIDED_ROWS && !ended) return undefined;
  if (rows % side !== 0) return LINES;
  throw refusal(lines[0], `could be a hand or a row of a Sudoku; ${SAY_WHICH}`);
}

/** A bare problem or a JSON row, as opposed to a title. */
function looksLikeRecord(text: string): boolean {
  return (
    /^\s*(\{|n=\d|[\d._*-]{16})/.test(text) ||
    /\|\|[^|:]+:/.test(text) ||
    /^[\s[("']*-?\d+[\s,;]+-?\d+[\s\])"']*(=|$)/.test(text) ||
    /^[\s[("']*(-?\d+|[ajqkt])([\s,;"']+(-?\d+|[ajqkt])\b){2}/i.test(text)
  );
}

export function startsDrawing(text: string): boolean {
  return isRule(text) || (gridRow(text) !== undefined && !couldBeHand(text));
}

/** Whether a JSON list could be one row of a grid. */
export function isGridRow(list: string): boolean {
  return gridRow(list) !== undefined;
}

/** A DIMACS file is known by its first line that is no comment. `null` for another text, nothing while more must be seen. */
export function declaredLayout(lines: Line[], ended: boolean): PlainLayout | null | undefined {
  const statement = lines.find(({ text }) => !/^\s*c(\W|$)/.test(text));
  if (!statement && !ended) return undefined;
  return statement && DIMACS_STATEMENT.test(statement.text) ? DIMACS : null;
}

/** The layout of the records that start at the first of these lines. `null` if none starts there, nothing while more must be seen. */
export function plainLayout(
  lines: Line[],
  ended: boolean,
  options: ReadOptions,
): PlainLayout | null | undefined {
  const [{ text }] = lines;
  if (DIMACS_STATEMENT.test(text)) return DIMACS;
  if (hasBlankCells(text) && options.kind !== "game24")
    throw refusal(lines[0], "looks like a row of a Sudoku with blanks; write 0 or . in its empty cells");
  if (gridRow(text) && !isRule(text)) return gridLayout(lines, ended, options);
  return looksLikeRecord(text) ? LINES : null;
}
