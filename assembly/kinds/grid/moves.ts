// A move applies a clue or fills one cell:
//
//    clue    0 | clue (6 bits) | a row for each value that it places, the lowest value highest (24 bits)
//    cell    1 | value (6 bits) | row
import { NO_MOVE } from "../../abi";
import { Table } from "../../table";
import { anyIsFalse, asWords, Clues, copyTable, foldBytes, named, TABLE_BYTES } from "./clues";

export const CELL_MOVE: i32 = 1 << 30;
export const ROWS_BITS: i32 = 24;

const scratch = changetype<Table<u8>>(memory.data(TABLE_BYTES, 16));

/** The set of values that have a row. */
export function placedValues(placed: Table<u8>): u64 {
  let empty: u64 = 0;
  for (let offset: usize = 0; offset < <usize>TABLE_BYTES; offset += 16) {
    const bits = i8x16.bitmask(i8x16.eq(v128.load(changetype<usize>(placed) + offset), i8x16.splat(0)));
    empty |= u64(bits) << u64(offset);
  }
  return ~empty;
}

export function freeRows(placed: Table<u8>, value: i32): i32 {
  return Clues.allRows & ~inline.always(foldBytes(asWords(placed).get(value >> 3)));
}

/** The first move that gives the first empty cell a value from position `bound` on. */
export function seekCellMove(placed: Table<u8>, bound: i32, loose: u64): i32 {
  let first = i32.MAX_VALUE;
  for (let category = 1; category < Clues.categories; category++) {
    first = min(first, (ctz(freeRows(placed, category * 8)) << 3) | category);
  }
  const row = first >> 3;
  copyTable(placed, scratch);
  for (let value = (first & 7) * 8 + bound; value < (first & 7) * 8 + Clues.rows; value++) {
    if (placed.get(value) !== 0) continue;
    scratch.set(value, <u8>(i32(1) << row));
    if (!anyIsFalse(loose, scratch)) return CELL_MOVE | (value << ROWS_BITS) | row;
    scratch.set(value, 0);
  }
  return NO_MOVE;
}

/** The `bound` that finds the cell move after this one. */
export function boundAfter(move: i32): i32 {
  return ((move >> ROWS_BITS) & 7) + 1;
}

/** Plays a move on a table that has placed the set `filled`, and gives the set that the move places. */
export function applyMove(placed: Table<u8>, filled: u64, move: i32): u64 {
  const subject = (move >> ROWS_BITS) & 63;
  const values = move & CELL_MOVE ? u64(1) << u64(subject) : named.get(subject) & ~filled;
  for (let rest = values; rest !== 0; rest &= rest - 1) {
    placed.set(<i32>ctz(rest), <u8>(i32(1) << ((move >> (3 * (<i32>popcnt(rest) - 1))) & 7)));
  }
  return values;
}
