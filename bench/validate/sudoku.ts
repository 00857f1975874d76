import type { Validator } from "./validator.js";

const CELLS = 81;
const ALL_DIGITS = 0b1_1111_1111;

/** Each cell's row, column and box, as indexes into one list of 27 units. */
const ROW = Uint8Array.from({ length: CELLS }, (_, cell) => Math.floor(cell / 9));
const COLUMN = ROW.map((_, cell) => 9 + (cell % 9));
const BOX = ROW.map((row, cell) => 18 + Math.floor(row / 3) * 3 + Math.floor((cell % 9) / 3));

const SET_SIZE = Uint8Array.from(
  { length: ALL_DIGITS + 1 },
  (_, set) => set.toString(2).replaceAll("0", "").length,
);

const used = new Uint16Array(27);

function candidates(cell: number): number {
  return ALL_DIGITS & ~(used[ROW[cell]] | used[COLUMN[cell]] | used[BOX[cell]]);
}

function toggle(cell: number, digit: number): void {
  used[ROW[cell]] ^= digit;
  used[COLUMN[cell]] ^= digit;
  used[BOX[cell]] ^= digit;
}

/** Backtracks on the blank with the fewest candidates. Blanks before `filled` hold a digit. */
function search(blanks: number[], filled: number, limit: number): number {
  if (filled === blanks.length) return 1;
  let best = filled;
  let fewest = Number.POSITIVE_INFINITY;
  for (let index = filled; index < blanks.length && fewest > 1; index++) {
    const size = SET_SIZE[candidates(blanks[index])];
    if (size >= fewest) continue;
    best = index;
    fewest = size;
  }
  const cell = blanks[best];
  blanks[best] = blanks[filled];
  blanks[filled] = cell;

  let found = 0;
  for (let digits = candidates(cell); digits !== 0 && found < limit; digits &= digits - 1) {
    toggle(cell, digits & -digits);
    found += search(blanks, filled + 1, limit - found);
    toggle(cell, digits & -digits);
  }
  return found;
}

function countSolutions(board: string, limit: number): number {
  used.fill(0);
  const blanks: number[] = [];
  for (let cell = 0; cell < CELLS; cell++) {
    if (board[cell] === ".") {
      blanks.push(cell);
      continue;
    }
    const digit = 1 << (Number(board[cell]) - 1);
    if ((candidates(cell) & digit) === 0) return 0;
    toggle(cell, digit);
  }
  return search(blanks, 0, limit);
}

function keepsGivens(problem: string, board: string): boolean {
  for (let cell = 0; cell < CELLS; cell++) {
    if (problem[cell] !== "." && problem[cell] !== board[cell]) return false;
  }
  return true;
}

/** For 9×9 boards. */
export const sudoku: Validator = {
  isSolvable: (problem, state) => keepsGivens(problem, state) && countSolutions(state, 1) === 1,
  isSolution: (problem, answer) => /^[1-9]{81}$/.test(answer) && sudoku.isSolvable(problem, answer),
  isWellPosed: (problem) => countSolutions(problem, 2) === 1,
};
