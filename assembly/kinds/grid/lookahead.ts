// Rounds of forced moves, as docs/grids.md defines them. Each value has the rows still open to it. In a round, every
// clue taken alone strikes rows, and then all values with one row left and all cells with one value left are filled.
import { MAX_LOOKAHEAD } from "../../abi";
import { Table } from "../../table";
import {
  asWords,
  BYTE_ONES,
  Clues,
  copyTable,
  findChanges,
  foldBytes,
  isFalse,
  named,
  TABLE_BYTES,
  Word,
} from "./clues";
import { placedValues } from "./moves";
import { tableAt } from "./nodes";
import { countRows, hiddenSingles, openRows } from "./solver";
import { listWays, packRows, usedRows } from "./supports";

export const open = changetype<Table<u8>>(memory.data(TABLE_BYTES, 16));
/** The open rows as the clues of this round see them. */
const seen = changetype<Table<u8>>(memory.data(TABLE_BYTES, 16));

/** A clue that names only the rows is true or false from the start. */
let neverHolds = false;
/** The values that have been placed, in the node or by a round. */
let placed: u64 = 0;
/** The values whose open rows the clues have not seen. */
let changed: u64 = 0;
/** The ways are listed on first use, since a walk of the tree needs none. */
let hasWays = false;

export function forgetWays(): void {
  hasWays = false;
}

/** Starts on the rounds of the root or a node below it. */
export function startRounds(table: Table<u8>): void {
  if (!hasWays) {
    neverHolds = false;
    for (let clue = 0; clue < Clues.count; clue++) {
      listWays(clue, tableAt(0));
      if (named.get(clue) === 0 && isFalse(clue, table)) neverHolds = true;
    }
  }
  hasWays = true;
  openRows(table, open);
  placed = placedValues(table);
  changed = u64.MAX_VALUE;
}

/** Lets each clue strike rows. False when one has no way left. */
export function strikeByClues(): bool {
  inline.always(copyTable(open, seen));
  for (let clue = 0; clue < Clues.count; clue++) {
    const values = named.get(clue);
    if ((values & changed) === 0) continue;
    const before = inline.always(packRows(seen, values));
    let used = inline.always(usedRows(clue, before));
    if (used === 0) return false;
    if (used === before) continue;
    for (let rest = values; rest !== 0; rest &= rest - 1, used >>= 8)
      open.set(<i32>ctz(rest), open.get(<i32>ctz(rest)) & <u8>used);
  }
  return true;
}

/** Whether each value of a category has a row left, and each cell a value. */
function hasOptions(word: u64): bool {
  return (
    Word.occupied(word) === (BYTE_ONES & Clues.valueBytes) && inline.always(foldBytes(word)) === Clues.allRows
  );
}

/** Fills a category's singles at once. False when they clash, or leave a value or a cell without an option. */
function placeSingles(category: i32): bool {
  const word = asWords(open).get(category);
  if (!inline.always(hasOptions(word))) return false;
  const ones = BYTE_ONES & Clues.valueBytes;
  const naked = word & ~(Word.occupied(word & (word - ones)) * 255);
  const singles = naked | inline.always(hiddenSingles(word));
  const values = Word.occupied(singles);
  const taken = inline.always(foldBytes(singles));
  if (popcnt(values) !== popcnt(singles) || <u64>popcnt(taken) !== popcnt(singles)) return false;
  const narrowed = singles | (word & ~(values * 255) & ~(<u64>taken * BYTE_ONES));
  asWords(open).set(category, narrowed);
  placed |= u64(Word.gather(values)) << u64(category * 8);
  return inline.always(hasOptions(narrowed));
}

export function placeAllSingles(): bool {
  for (let category = 1; category < Clues.categories; category++) {
    if (!inline.always(placeSingles(category))) return false;
  }
  changed = findChanges(open, seen);
  return true;
}

/** Strikes the rows that would give a child a lookahead below `rounds`. False for a clash. */
export function strikeAhead(rounds: i32): bool {
  for (let round = 1; round < rounds && changed !== 0; round++)
    if (!strikeByClues() || !placeAllSingles()) return false;
  return strikeByClues();
}

export function countMarks(): i32 {
  return countRows(open);
}

/** Counts the values that have one open row. */
export function countSettled(): i32 {
  let count = 0;
  for (let offset: usize = 0; offset < <usize>TABLE_BYTES; offset += 16) {
    const rows = i8x16.popcnt(v128.load(changetype<usize>(open) + offset));
    count += popcnt(i8x16.bitmask(i8x16.eq(rows, i8x16.splat(1))));
  }
  return count;
}

export function countPlaced(): i32 {
  return <i32>popcnt(placed);
}

/** `Rules.lookahead` for the root's table or one below it. */
export function countRounds(table: Table<u8>): i32 {
  startRounds(table);
  let rounds = 0;
  for (; !neverHolds && strikeByClues(); rounds++) {
    const placedBefore = placed;
    if (!placeAllSingles()) return rounds + 1;
    if (changed === 0 && placed === placedBefore) return rounds + MAX_LOOKAHEAD;
  }
  return rounds;
}
