// What one clue forces when taken alone. A way to meet a clue gives each value that it names a row, with different
// rows for the values of a category. A row that none of the remaining ways uses is struck.
//
// A way is one 64-bit word, with a byte for each named value in ascending order and one bit in each byte. The open rows
// of those values are packed alike, so a way remains exactly when it has no bit outside them.
import { MAX_CLUES, NO_MOVE } from "../../abi";
import { Search } from "../../search/search";
import { Table } from "../../table";
import { clearTable, isFalse, named, TABLE_BYTES, Word } from "./clues";
import { freeRows, placedValues } from "./moves";
import { rowsAllowed, WAYS_BYTES, Ways } from "./ways";

/** This covers every generated clue. The ways of a clue that has more are searched for, not listed. */
const MAX_LISTED: i32 = 512;
export const UNLISTED: i32 = -1;
/** Roughly the nanoseconds that one step of that search takes. */
const STEP_COST: i32 = 30;

const LISTS: usize = memory.data(MAX_CLUES * (MAX_LISTED + 2) * 8, 16);
export const wayCounts = changetype<Table<i32>>(memory.data(MAX_CLUES * 4, 16));
const lister = changetype<Ways>(memory.data(WAYS_BYTES, 16));
const trial = changetype<Table<u8>>(memory.data(TABLE_BYTES, 16));

export function waysOf(clue: i32): Table<u64> {
  return changetype<Table<u64>>(LISTS + <usize>(clue * (MAX_LISTED + 2) * 8));
}

/** Packs the bytes of a set of values into one word. */
export function packRows(rows: Table<u8>, values: u64): u64 {
  let packed: u64 = 0;
  for (let rest = values, shift: u64 = 0; rest !== 0; rest &= rest - 1, shift += 8)
    packed |= u64(rows.get(<i32>ctz(rest))) << shift;
  return packed;
}

/** Lists the ways that agree with the root's table, which serve every node below it. */
export function listWays(clue: i32, root: Table<u8>): void {
  const values = named.get(clue);
  let count = 0;
  lister.open(root, placedValues(root), clue, 0);
  const way = lister.count === 0 ? root : lister.table;
  for (; count <= MAX_LISTED && lister.next() !== NO_MOVE; count++)
    waysOf(clue).set(count, inline.always(packRows(way, values)));
  // The ways are read two at a time, and an empty one adds no row.
  waysOf(clue).set(count, 0);
  wayCounts.set(clue, count > MAX_LISTED ? UNLISTED : count);
}

/** Gives the packed rows that some remaining way uses, or 0 when no way remains. The clue must name a value. */
export function usedRows(clue: i32, open: u64): u64 {
  const count = wayCounts.get(clue);
  if (count === UNLISTED) return searchUsedRows(clue, open);
  const closed = i64x2.splat(~open);
  let used = i64x2.splat(0);
  for (let at = changetype<usize>(waysOf(clue)), end = at + count * 8; at < end; at += 16) {
    const ways = v128.load(at);
    used = v128.or(used, v128.and(ways, i64x2.eq(v128.and(ways, closed), i64x2.splat(0))));
  }
  return i64x2.extract_lane(used, 0) | i64x2.extract_lane(used, 1);
}

/** Counts the ways that remain. A clue that has too many to list counts as having that many. */
export function countWays(clue: i32, open: u64): i32 {
  const count = wayCounts.get(clue);
  if (count === UNLISTED) return MAX_LISTED;
  const closed = i64x2.splat(~open);
  let left = i64x2.splat(0);
  for (let at = changetype<usize>(waysOf(clue)), end = at + count * 8; at < end; at += 16)
    left = i64x2.sub(left, i64x2.eq(v128.and(v128.load(at), closed), i64x2.splat(0)));
  // The empty way after an odd number of them has been counted too.
  return i32(i64x2.extract_lane(left, 0) + i64x2.extract_lane(left, 1)) - (count & 1);
}

/** Looks for one way for each open row that no way found so far uses. */
function searchUsedRows(clue: i32, open: u64): u64 {
  let used: u64 = 0;
  let possible = open;
  for (let rest = open; rest !== 0; rest &= ~used & possible) {
    const row = rest & -rest;
    const pinned = (possible & ~(Word.occupied(row) * 255)) | row;
    clearTable(trial);
    if (completeWay(clue, pinned, Word.occupied(open))) used |= packRows(trial, named.get(clue));
    else possible ^= row;
  }
  return used;
}

/** Gives a row in `trial` to each value whose byte is marked in `left`, the one with the fewest open rows first. */
function completeWay(clue: i32, open: u64, left: u64): bool {
  if (left === 0) return !isFalse(clue, trial);
  Search.work += STEP_COST;
  let value = 0;
  let rows = -1;
  let mark: u64 = 0;
  for (let rest = named.get(clue), shift: u64 = 0; rest !== 0; rest &= rest - 1, shift += 8) {
    if (((left >> shift) & 1) === 0) continue;
    const other = <i32>ctz(rest);
    const allowed = i32(open >> shift) & freeRows(trial, other) & rowsAllowed(clue, other, trial);
    if (popcnt(allowed) >= popcnt(rows)) continue;
    value = other;
    rows = allowed;
    mark = u64(1) << shift;
  }
  for (; rows !== 0; rows &= rows - 1) {
    trial.set(value, <u8>(rows & -rows));
    if (completeWay(clue, open, left ^ mark)) return true;
  }
  trial.set(value, 0);
  return false;
}
