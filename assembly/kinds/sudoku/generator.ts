import { sizeAt } from "../../abi";
import { binomial, Random, subset } from "../../random";
import { Search } from "../../search/search";
import { Table } from "../../table";
import { Board, copyGrid, GRID_BYTES, gatherUnits, givens, UNIT_BYTES } from "./board";
import { ban, solveStaged, stageGrid, takeSolution } from "./solve";

const enum Size {
  Side,
  Blanks,
  /** A puzzle with fewer blanks than this is unfit. */
  MinBlanks,
}

const FULL_4X4_GRIDS: i32 = 288;
const NO_LIMIT: i64 = i64.MAX_VALUE;
const COST_PER_CELL: i32 = 200;

/** The one solution of the givens, where that is known, or else the sampler's guide. */
export const solution = changetype<Table<u8>>(memory.data(GRID_BYTES, 16));
const order = changetype<Table<i32>>(memory.data(81 * 4, 16));
const renamed = changetype<Table<i32>>(memory.data(10 * 4, 16));
const UNITS: usize = memory.data(UNIT_BYTES, 16);
const SMALL_GRIDS: usize = memory.data(FULL_4X4_GRIDS * 16, 16);
let smallGridCount = 0;

/** Only 4x4 puzzles are few enough to rank: by their solution, then by their blanks. */
export function space(): f64 {
  return sizeAt(Size.Side) === 4 ? <f64>FULL_4X4_GRIDS * binomial(16, <i32>sizeAt(Size.Blanks)) : 0;
}

/** Makes `givens` and their one `solution`. Fewer blanks than wanted means that no given can go. */
export function generate(rank: i32, random: Random): bool {
  const side = <i32>sizeAt(Size.Side);
  const blanks = <i32>sizeAt(Size.Blanks);
  Board.resize(side * side);
  Search.work += Board.cells * COST_PER_CELL;
  givens.clear(GRID_BYTES);
  solution.clear(GRID_BYTES);
  if (rank >= 0) return unrank(rank, blanks, random);
  if (!fillAtRandom(random)) return false;
  return removeGivens(blanks, random) >= <i32>sizeAt(Size.MinBlanks);
}

function unrank(rank: i32, blanks: i32, random: Random): bool {
  if (smallGridCount === 0) {
    gatherUnits(givens, UNITS);
    listSmallGrids(0);
  }
  v128.store(changetype<usize>(solution), v128.load(SMALL_GRIDS + (rank % FULL_4X4_GRIDS) * 16));
  subset.begin(16, blanks, rank / FULL_4X4_GRIDS);
  for (let cell = 0; cell < 16; cell++) givens.set(cell, subset.takesNext(random) ? 0 : solution.get(cell));
  stageGrid(givens);
  Search.begin(2, NO_LIMIT);
  solveStaged();
  return Search.found === 1;
}

function listSmallGrids(cell: i32): void {
  if (cell === 16) {
    v128.store(SMALL_GRIDS + smallGridCount++ * 16, v128.load(changetype<usize>(solution)));
    return;
  }
  for (let digits = Board.candidates(UNITS, cell); digits !== 0; digits &= digits - 1) {
    solution.set(cell, <u8>ctz(digits));
    Board.toggle(UNITS, UNITS, cell, ctz(digits));
    listSmallGrids(cell + 1);
    Board.toggle(UNITS, UNITS, cell, ctz(digits));
  }
}

/** Scatters random digits, solves the grid, and permutes the digits to remove the solver's bias towards low ones. */
function fillAtRandom(random: Random): bool {
  memory.fill(UNITS, 0, UNIT_BYTES);
  for (let placed = 0; placed < Board.cells / 4; placed++) {
    const cell = random.below(Board.cells);
    const digits = Board.candidates(UNITS, cell);
    if (givens.get(cell) !== 0 || digits === 0) continue;
    givens.set(cell, <u8>random.pickBit(digits));
    Board.toggle(UNITS, UNITS, cell, givens.get(cell));
  }
  stageGrid(givens);
  Search.begin(1, 200);
  solveStaged();
  if (Search.found === 0) return false;
  takeSolution(solution);
  for (let digit = 1; digit <= Board.side; digit++) renamed.set(digit, digit);
  random.shuffle(renamed, 1, Board.side + 1);
  for (let cell = 0; cell < Board.cells; cell++) solution.set(cell, <u8>renamed.get(solution.get(cell)));
  return true;
}

/** Empties cells in random order, each unless another digit could then stand there. */
function removeGivens(blanks: i32, random: Random): i32 {
  copyGrid(solution, givens);
  for (let unit = 0; unit < UNIT_BYTES; unit += 2) store<u16>(UNITS + unit, Board.allDigits);
  for (let cell = 0; cell < Board.cells; cell++) order.set(cell, cell);
  random.shuffle(order, 0, Board.cells);
  let removed = 0;
  for (let index = 0; index < Board.cells && removed < blanks; index++) {
    const cell = order.get(index);
    const digit = solution.get(cell);
    givens.set(cell, 0);
    Board.toggle(UNITS, UNITS, cell, digit);
    if (Board.candidates(UNITS, cell) === 1 << (<i32>digit) || !solvableWithout(cell, digit)) {
      removed++;
      continue;
    }
    givens.set(cell, digit);
    Board.toggle(UNITS, UNITS, cell, digit);
  }
  return removed;
}

function solvableWithout(cell: i32, digit: i32): bool {
  stageGrid(givens);
  ban(cell, digit);
  Search.begin(1, NO_LIMIT);
  solveStaged();
  return Search.found > 0;
}
