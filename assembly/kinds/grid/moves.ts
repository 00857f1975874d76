// A move applies a clue or fills one cell:
//
//    clue    0 | clue (6 bits) | a row for each value that it places, the lowest value highest (24 bits)
//    cell    1 | value (6 bits) | row
import { NO_MOVE } from "../../abi";
import { Table } from "../../table";
import { anyIsFalse, Clues, categoriesOf, copyTable, foldBytes, isFalse, named, TABLE_BYTES } from "./clues";

export const CELL_MOVE: i32 = 1 << 30;
export const ROWS_BITS: i32 = 24;
const ROWS_MASK: i32 = (1 << ROWS_BITS) - 1;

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
  return Clues.allRows & ~inline.always(foldBytes(categoriesOf(placed).get(value >> 3)));
}

/** The lowest rows for `values` that are not below `bound` and leave no `watched` clue false, or -1. */
function seekRows(values: u64, bound: i32, watched: u64): i32 {
  const value = <i32>ctz(values);
  const rest = values & (values - 1);
  const shift = 3 * <i32>popcnt(rest);
  const lowest = bound >> shift;
  let found = -1;
  for (
    let rows = lowest > 7 ? 0 : freeRows(scratch, value) & (-1 << lowest);
    rows !== 0 && found < 0;
    rows &= rows - 1
  ) {
    const row = ctz(rows);
    scratch.set(value, <u8>(i32(1) << row));
    if (anyIsFalse(watched, scratch)) continue;
    const later = rest === 0 ? 0 : seekRows(rest, row === lowest ? bound & ((1 << shift) - 1) : 0, watched);
    if (later >= 0) found = (row << shift) | later;
  }
  scratch.set(value, 0);
  return found;
}

/** The first move from `bound` on that applies a clue. `loose` clues are applied, yet name values not placed. */
export function seekClueMove(placed: Table<u8>, clue: i32, bound: i32, loose: u64): i32 {
  const values = named.get(clue) & ~placedValues(placed);
  if (values === 0) return bound === 0 && !isFalse(clue, placed) ? clue << ROWS_BITS : NO_MOVE;
  copyTable(placed, scratch);
  const rows = seekRows(values, bound, loose | (u64(1) << u64(clue)));
  return rows < 0 ? NO_MOVE : (clue << ROWS_BITS) | rows;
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

/** The `bound` that finds the move after this one. */
export function boundAfter(move: i32): i32 {
  return (move & CELL_MOVE ? (move >> ROWS_BITS) & 7 : move & ROWS_MASK) + 1;
}

/** Plays a move on a table, and gives the clue that it applies as a set. */
export function applyMove(placed: Table<u8>, move: i32): u64 {
  const subject = (move >> ROWS_BITS) & 63;
  const values = move & CELL_MOVE ? u64(1) << u64(subject) : named.get(subject) & ~placedValues(placed);
  for (let rest = values; rest !== 0; rest &= rest - 1) {
    placed.set(<i32>ctz(rest), <u8>(i32(1) << ((move >> (3 * (<i32>popcnt(rest) - 1))) & 7)));
  }
  return u64((move & CELL_MOVE) === 0) << u64(subject);
}
