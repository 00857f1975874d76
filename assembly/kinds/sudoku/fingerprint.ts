import { combine, mix } from "../../random";
import { Table } from "../../table";
import { Board, givens } from "./board";

/** Rows, columns and boxes come first, as `Board.unit` numbers them. */
const BANDS: i32 = 27;
const STACKS: i32 = 30;
const DIGITS: i32 = 33;
const GROUPS: i32 = 43;
const ROUNDS: i32 = 4;

const colors = changetype<Table<u64>>(memory.data(GROUPS * 8, 16));
const sums = changetype<Table<u64>>(memory.data(GROUPS * 8, 16));

function add(group: i32, hash: u64): void {
  sums.set(group, sums.get(group) + hash);
}

/**
 * Colour refinement: each row, column, box, band, stack and digit is hashed, again and again, from
 * the givens in it. Only sums join things that a symmetry may swap, so renaming digits, moving rows,
 * columns, bands or stacks, and transposing all leave the result as it is.
 */
export function fingerprint(): u64 {
  colors.clear(GROUPS);
  let total: u64 = 0;
  for (let round = 0; round < ROUNDS; round++) {
    sums.clear(GROUPS);
    total = 0;
    for (let cell = 0; cell < Board.cells; cell++) {
      if (givens.get(cell) === 0) continue;
      const row = Board.unit(cell, 0);
      const column = Board.unit(cell, 1);
      const box = Board.unit(cell, 2);
      const band = BANDS + row / Board.boxHeight;
      const stack = STACKS + (column - 9) / Board.boxWidth;
      const digit = DIGITS + givens.get(cell);
      const lines =
        combine(colors.get(row), colors.get(band)) + combine(colors.get(column), colors.get(stack));
      const hash = combine(combine(lines, colors.get(box)), colors.get(digit));
      add(row, hash);
      add(column, hash);
      add(box, hash);
      add(band, hash);
      add(stack, hash);
      add(digit, hash);
      total += hash;
    }
    for (let group = 0; group < GROUPS; group++) colors.set(group, mix(sums.get(group) + colors.get(group)));
  }
  return combine(total, Board.side);
}
