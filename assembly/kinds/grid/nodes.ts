// The nodes from the root down to the current one, by depth.
import { path } from "../../search/rules";
import { Table } from "../../table";
import { copyTable, TABLE_BYTES } from "./clues";
import { applyMove, CELL_MOVE, ROWS_BITS } from "./moves";

/** A move for each clue and each cell, and a node to spare. */
export const LEVELS: i32 = 64 + 56 + 2;
const TABLES: usize = memory.data(LEVELS * TABLE_BYTES, 16);
export const appliedAt = changetype<Table<u64>>(memory.data(LEVELS * 8, 16));
/** For each depth, the set of placed values. */
export const filledAt = changetype<Table<u64>>(memory.data(LEVELS * 8, 16));

export function tableAt(depth: i32): Table<u8> {
  return changetype<Table<u8>>(TABLES + <usize>(depth * TABLE_BYTES));
}

export function playMove(depth: i32, move: i32): void {
  path.set(depth, move);
  inline.always(copyTable(tableAt(depth), tableAt(depth + 1)));
  const filled = filledAt.get(depth);
  filledAt.set(depth + 1, filled | inline.always(applyMove(tableAt(depth + 1), filled, move)));
  appliedAt.set(depth + 1, appliedAt.get(depth) | (u64((move & CELL_MOVE) === 0) << u64(move >> ROWS_BITS)));
}
