/** What one line of a Sudoku drawn over several lines looks like. */
import { areEven, cellGroups } from "./board.js";
import { SIDES } from "./sizes.js";

/** No drawing of a row is wider, so longer lines are never scanned. */
const MAX_WIDTH = 80;

/** The line without what stands between cells, or nothing when it is too long to be a row. */
export function cellsOf(line: string): string | undefined {
  return line.length > MAX_WIDTH ? undefined : cellGroups(line).join("");
}

/** The cells of a row, or nothing when the line is not one. */
export function gridRow(line: string): string | undefined {
  const cells = cellsOf(line);
  if (!cells || !SIDES.includes(cells.length) || !/^[\d._*-]+$/.test(cells)) return undefined;
  if ([...cells].some((cell) => Number(cell) > cells.length)) return undefined;
  // Cells come singly or box by box; in `1 2 11` or `-1 2 3`, uneven groups are numbers.
  return areEven(cellGroups(line)) || cells.length === 9 ? cells : undefined;
}

/** A border or a line between boxes. A row of `-` for empty cells looks like one too. */
export function isRule(line: string): boolean {
  return (
    /^[\s|!+=*:.',[\]\u2500-\u257f-]+$/.test(line) && (/[-=\u2500-\u257f]/.test(line) || cellsOf(line) === "")
  );
}

/** Whether a row could just as well be a hand of numbers. */
export function couldBeHand(line: string): boolean {
  return /^[\s[("]*(0|[1-9]\d*)([\s,;"]+(0|[1-9]\d*)){1,7}[\s\])",]*$/.test(line);
}

/** A row of nine whose empty cells hold nothing, so that what is left would pass for a hand. */
export function hasBlankCells(line: string): boolean {
  if (line.length > MAX_WIDTH || !/[1-9]/.test(line)) return false;
  if (/^[1-9 ]{9}$/.test(line)) return / {2}/.test(line);
  const cells = line.split(/[,;\t]/).map((cell) => cell.trim());
  const hasGap = /^ | {2}/.test(cells.join(" ").trimEnd());
  return cells.length === 9 && hasGap && cells.every((cell) => /^[1-9]?$/.test(cell));
}
