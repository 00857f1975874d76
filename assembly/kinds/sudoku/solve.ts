// Solving a grid of any size.
import { Search } from "../../search/search";
import { Table } from "../../table";
import { Board, copyGrid, GRID_BYTES, gatherUnits, UNIT_BYTES } from "./board";
import { loadFrame, removeCandidate, storeFrame } from "./frame";
import { FRAMES, SOLVED_FRAME, Solver, solveFrames } from "./solver";

const working = changetype<Table<u8>>(memory.data(GRID_BYTES, 16));
const smallSolution = changetype<Table<u8>>(memory.data(GRID_BYTES, 16));
const UNITS: usize = memory.data(UNIT_BYTES, 16);
let bannedCell = -1;
let bannedDigit = 0;

/** Readies a grid for one `solveStaged`. False when two equal digits share a unit. */
export function stageGrid(grid: Table<u8>): bool {
  if (Board.side === 9) return loadFrame(grid, FRAMES);
  bannedCell = -1;
  copyGrid(grid, working);
  return gatherUnits(grid, UNITS);
}

/** Rules out one digit in an empty cell of the staged grid. */
export function ban(cell: i32, digit: i32): void {
  bannedCell = cell;
  bannedDigit = digit;
  if (Board.side === 9) removeCandidate(FRAMES, cell, digit);
}

export function solveStaged(): void {
  if (Board.side === 9) solveFrames();
  else solveSmall();
}

/** Copies out the first solution that the last search found. */
export function takeSolution(grid: Table<u8>): void {
  if (Board.side === 9) storeFrame(SOLVED_FRAME, grid);
  else copyGrid(smallSolution, grid);
}

/** Boards of 4x4 and 6x6 need no more than trying the cell with fewest candidates first. */
function solveSmall(): void {
  if (!Search.spend()) return;
  Solver.rounds++;
  let cell = -1;
  let digits = -1;
  for (let other = 0; other < Board.cells && popcnt(digits) > 1; other++) {
    if (working.get(other) !== 0) continue;
    const candidates = Board.candidates(UNITS, other) & ~(i32(other === bannedCell) << bannedDigit);
    if (popcnt(candidates) >= popcnt(digits)) continue;
    cell = other;
    digits = candidates;
  }
  if (cell < 0) {
    if (Search.found++ === 0) copyGrid(working, smallSolution);
    return;
  }
  for (; digits !== 0 && !Search.over; digits &= digits - 1) {
    working.set(cell, <u8>ctz(digits));
    Board.toggle(UNITS, UNITS, cell, ctz(digits));
    solveSmall();
    Board.toggle(UNITS, UNITS, cell, ctz(digits));
  }
  working.set(cell, 0);
}
