import { lazy } from "../harness/workload.js";
import { sharedLines } from "./files.js";
import { Random } from "./random.js";

export const CELLS = 81;

/** Boards end to end, a byte a cell and 0 for empty, and the published label of each. */
export interface SudokuBatch {
  cells: Uint8Array;
  solvable: boolean[];
}

export interface SudokuSet {
  name: string;
  load: () => SudokuBatch;
}

interface FineReasonState {
  inputs: { current: number[][] };
  outputs: { current_status: string };
}

function puzzleList(name: string, file: string): SudokuSet {
  const load = lazy((): SudokuBatch => {
    const puzzles = sharedLines(`sudoku/${file}`).map((line) => line.slice(0, CELLS));
    const cells = Uint8Array.from(puzzles.join(""), (cell) => Number(cell) || 0);
    return { cells, solvable: puzzles.map(() => true) };
  });
  return { name, load };
}

export const SEVENTEEN_CLUE = puzzleList("17-clue", "17clue.txt");
export const TOP_1465 = puzzleList("top1465", "top1465.txt");
export const HARDEST = puzzleList("hardest", "hardest.txt");

export const FINEREASON_STATES: SudokuSet = {
  name: "FineReason states",
  load: lazy((): SudokuBatch => {
    const rows = sharedLines("finereason/sudoku_states.json").map(
      (line): FineReasonState => JSON.parse(line),
    );
    return {
      cells: Uint8Array.from(rows.flatMap(({ inputs }) => inputs.current.flat())),
      solvable: rows.map(({ outputs }) => outputs.current_status === "Solvable"),
    };
  }),
};

/** An order of the nine rows, or columns, that keeps each band of three together. */
function lineOrder(random: Random): number[] {
  const order: number[] = [];
  for (const band of random.permutation(3)) {
    for (const line of random.permutation(3)) order.push(band * 3 + line);
  }
  return order;
}

function writeIsomorph(board: Uint8Array, into: Uint8Array, random: Random): void {
  const digits = random.permutation(9);
  const rows = lineOrder(random);
  const columns = lineOrder(random);
  const [rowStride, columnStride] = random.below(2) === 0 ? [9, 1] : [1, 9];
  let cell = 0;
  for (const row of rows) {
    for (const column of columns) {
      const digit = board[row * rowStride + column * columnStride];
      into[cell++] = digit === 0 ? 0 : digits[digit - 1] + 1;
    }
  }
}

/**
 * Boards drawn from a set, each with its digits renamed and its lines reordered, which keeps its label.
 * With one seed, a shorter batch is the start of a longer one, so a slow peer can take just the start.
 */
export function isomorphs(set: SudokuSet, count: number, seed: number): SudokuBatch {
  const originals = set.load();
  const random = new Random(set.name, seed);
  const batch: SudokuBatch = { cells: new Uint8Array(count * CELLS), solvable: [] };
  for (let index = 0; index < count; index++) {
    const drawn = random.below(originals.solvable.length);
    writeIsomorph(board(originals.cells, drawn), board(batch.cells, index), random);
    batch.solvable.push(originals.solvable[drawn]);
  }
  return batch;
}

function board(cells: Uint8Array, index: number): Uint8Array {
  return cells.subarray(index * CELLS, (index + 1) * CELLS);
}

const SYMBOLS = Buffer.from(".123456789");
const line = Buffer.alloc(CELLS);

export function boardText(cells: Uint8Array, index: number): string {
  for (let cell = 0; cell < CELLS; cell++) line[cell] = SYMBOLS[cells[index * CELLS + cell]];
  return line.toString("latin1");
}

export function isomorphTexts(set: SudokuSet, count: number, seed: number): string[] {
  const { cells, solvable } = isomorphs(set, count, seed);
  return solvable.map((_, index) => boardText(cells, index));
}
