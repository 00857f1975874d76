/** The shapes of a Sudoku, and its text: the cells in row order, with `.` for empty. */

import { badRow, quote } from "../../errors.js";
import { range } from "../lists.js";

export interface Board {
  side: number;
  boxHeight: number;
  boxWidth: number;
  /** For each cell its row, column and box, numbered apart. */
  units: (readonly [number, number, number])[];
  /** The cells of each unit. */
  members: number[][];
  names: string[];
}

export const UNIT_NAMES = ["row", "column", "box"];

export const EMPTY = ".";

function makeBoard(side: number, boxHeight: number): Board {
  const boxWidth = side / boxHeight;
  const units = Array.from({ length: side * side }, (_, cell) => {
    const row = Math.floor(cell / side);
    const column = cell % side;
    const box = row - (row % boxHeight) + Math.floor(column / boxWidth);
    return [row, side + column, 2 * side + box] as const;
  });
  const members = range(3 * side).map((unit) =>
    range(side * side).filter((cell) => units[cell].includes(unit)),
  );
  const names = units.map(([row, column]) => `r${row + 1}c${column - side + 1}`);
  return { side, boxHeight, boxWidth, units, members, names };
}

const BOX_HEIGHTS: Record<number, number | undefined> = { 16: 2, 36: 2, 81: 3 };
const boards: Board[] = [];

export function isCellCount(count: number): boolean {
  return BOX_HEIGHTS[count] !== undefined;
}

export function boardOf(cells: string): Board {
  boards[cells.length] ??= makeBoard(Math.sqrt(cells.length), BOX_HEIGHTS[cells.length] as number);
  return boards[cells.length];
}

const CANONICAL = /^[1-9.]+$/;
const BETWEEN_CELLS = /[\s,;|!+[\]()"'\u2500-\u257f]+/;
const RULE_LINE = /^[ \t|+]*[-=]{2}[-=+| \t]*\r?$/gm;
/** An empty cell in a list from JSON or Python. */
const NO_VALUE = /\b(?:null|None)\b|""|''/g;
/** A whole puzzle with a rating, a solution or a comment after it. */
const LEADING_RUN = /^["']?([\d._*-]{16,81})["']?[\s,;:|#]/;
const SPREADSHEET_NUMBER = /^\d([.,]\d+)?E\+?\d+$/i;
/** No drawing of a board is longer, however it is indented. */
export const MAX_GRID_CHARACTERS = 4000;

/** The runs of cells between a text's separators. */
export function cellGroups(text: string): string[] {
  return text.split(BETWEEN_CELLS).filter(Boolean);
}

export function areEven(groups: readonly string[]): boolean {
  return groups.every((group) => group.length === groups[0].length);
}

/** The cells of a text that holds nothing else, if its groups are all alike: single cells, boxes or rows. */
function evenCells(text: string): string | undefined {
  const groups = cellGroups(text);
  const cells = groups.join("");
  return areEven(groups) && isCellCount(cells.length) && /^[\d._*-]+$/.test(cells) ? cells : undefined;
}

export function findCells(text: string): string | undefined {
  const run = LEADING_RUN.exec(text)?.[1];
  if (run && isCellCount(run.length)) return run;
  if (text.length > MAX_GRID_CHARACTERS) return undefined;
  return evenCells(text) ?? evenCells(text.replace(RULE_LINE, "").replace(NO_VALUE, EMPTY));
}

export function looksLikeCells(text: string): boolean {
  return /^["']?[\d._*-]{12}/.test(text) || SPREADSHEET_NUMBER.test(text);
}

function whyNoBoard(text: string): string {
  if (SPREADSHEET_NUMBER.test(text)) {
    return `${quote(text)} is a puzzle that a spreadsheet turned into a number; save the column as text`;
  }
  const cells = LEADING_RUN.exec(text)?.[1] ?? cellGroups(text.slice(0, MAX_GRID_CHARACTERS)).join("");
  const stray = /[^\d._*-]/u.exec(cells);
  if (stray) return `${quote(stray[0])} is not a digit or an empty cell`;
  if (text.length > MAX_GRID_CHARACTERS) return "has far more than 81 cells";
  if (isCellCount(cells.length)) return "has cells in groups of uneven length";
  const stripped = /^[1-9]\d*0\d*$/.test(cells) && cells.length < 81;
  return `has ${cells.length} cells, not 81, 36 or 16${stripped ? "; were its leading zeros stripped?" : ""}`;
}

export function parseCells(text: string, field: string): string {
  if (isCellCount(text.length) && CANONICAL.test(text)) return text;
  const trimmed = text.trim();
  const cells = findCells(trimmed);
  if (cells === undefined) throw badRow(field, whyNoBoard(trimmed));
  return cells.replace(/[^1-9.]/g, EMPTY);
}
