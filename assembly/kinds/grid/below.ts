// Counts a small subtree on one table, with no moves to write down and no nodes to copy.
import { Below } from "../../search/below";
import { Table } from "../../table";
import { Clues, copyTable, MAX_SIDE, named, TABLE_BYTES } from "./clues";
import { freeRows } from "./moves";
import { rowsAllowed } from "./ways";

/** No level of a subtree has more nodes than there are ways to complete its table. */
const MOST_COMPLETIONS: i32 = 1 << 18;

const table = changetype<Table<u8>>(memory.data(TABLE_BYTES, 16));
/** For each category, the rows that have none of its values. */
const free = changetype<Table<i32>>(memory.data(MAX_SIDE * 4, 16));

/** After the last clue any value fits any cell, so each cell multiplies the nodes by the values left. */
function countCells(): void {
  let width = 1;
  for (let row = 0; row < Clues.rows; row++) {
    for (let category = 1; category < Clues.categories; category++) {
      const left = free.get(category) >> row;
      if ((left & 1) === 0) continue;
      width *= popcnt(left);
      Below.nodes += width;
      Below.solvable += width;
    }
  }
  Below.solutions += width;
}

/** Counts what lies below a node whose next clue, if it has one, places something. */
function countChildren(unapplied: u64, filled: u64): void {
  if (unapplied === 0) {
    countCells();
    return;
  }
  const clue = <i32>ctz(unapplied);
  countWays(clue, named.get(clue) & ~filled, unapplied & (unapplied - 1), filled | named.get(clue));
}

/** Places a clue's values in each way. `unapplied` and `filled` are those of the nodes that this gives. */
function countWays(clue: i32, values: u64, unapplied: u64, filled: u64): void {
  const value = <i32>ctz(values);
  const later = values & (values - 1);
  const open = free.get(value >> 3);
  let rows = open;
  let rest = unapplied;
  let levels = 0;
  // A next clue that places nothing only thins out the last value's rows, so its nodes are counted as bits.
  for (let next = clue; ; rest &= rest - 1) {
    rows &= inline.always(rowsAllowed(next, value, table));
    if (rows === 0) return;
    if (later !== 0) break;
    Below.nodes += popcnt(rows);
    levels++;
    next = <i32>ctz(rest);
    if (rest === 0 || (named.get(next) & ~filled) !== 0) break;
  }
  for (; rows !== 0; rows &= rows - 1) {
    const solutions = Below.solutions;
    table.set(value, <u8>(rows & -rows));
    free.set(value >> 3, open ^ (rows & -rows));
    if (later !== 0) countWays(clue, later, rest, filled);
    else inline.always(countChildren(rest, filled));
    if (Below.solutions > solutions) Below.solvable += levels;
  }
  table.set(value, 0);
  free.set(value >> 3, open);
}

/** Fills `Below` for a node whose applied clues have placed all their values. False leaves the node to the walk. */
export function countSmallTree(placed: Table<u8>, unapplied: u64, filled: u64): bool {
  if (unapplied !== 0 && (named.get(<i32>ctz(unapplied)) & ~filled) === 0) return false;
  let completions = 1;
  for (let category = 1; category < Clues.categories; category++) {
    free.set(category, freeRows(placed, category * 8));
    for (let left = popcnt(free.get(category)); left > 1; left--) {
      completions *= left;
      if (completions > MOST_COMPLETIONS) return false;
    }
  }
  copyTable(placed, table);
  Below.set(0, 0, 0);
  countChildren(unapplied, filled);
  return true;
}
