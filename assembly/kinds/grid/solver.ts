// Propagation over the rows that each value may have, and a two-way branch on one value.
import { Search } from "../../search/search";
import { Table } from "../../table";
import {
  asWords,
  BYTE_ONES,
  Clues,
  copyTable,
  Ends,
  findChanges,
  foldBytes,
  named,
  TABLE_BYTES,
  Word,
} from "./clues";

/** Each level that stays on the stack has fixed one more value. */
const FRAMES: usize = memory.data(TABLE_BYTES * 60, 16);
/** For each level, the clues that name the value which the last branch has changed. */
const dueClues = changetype<Table<u64>>(memory.data(8 * 60, 16));
const trial = changetype<Table<u8>>(memory.data(TABLE_BYTES, 16));
const before = changetype<Table<u8>>(memory.data(TABLE_BYTES, 16));
const union = changetype<Table<u8>>(memory.data(TABLE_BYTES, 16));
/** The first solution that the last search found, and the last. */
export const witness = changetype<Table<u8>>(memory.data(TABLE_BYTES, 16));
export const lastFound = changetype<Table<u8>>(memory.data(TABLE_BYTES, 16));

@unmanaged
export class Solver {
  /** Rounds of propagation so far, the measure of effort. */
  static rounds: i32 = 0;

  /** Keeps of two values only the rows that have a partner. False when none is left. */
  @inline static narrow(rows: Table<u8>, index: i32): bool {
    const atom = Clues.atom(index);
    const at = changetype<usize>(rows);
    const partners = i64x2.shuffle(
      v128.load8_splat(at + atom.second),
      v128.load8_splat(at + atom.first),
      0,
      2,
    );
    const pairs = v128.and(v128.load(changetype<usize>(atom)), partners);
    const lonely = i8x16.bitmask(i8x16.eq(pairs, i8x16.splat(0)));
    rows.set(atom.first, rows.get(atom.first) & <u8>~lonely);
    const seconds = rows.get(atom.second) & <u8>~(lonely >> 8);
    rows.set(atom.second, seconds);
    return seconds !== 0;
  }
}

/** Narrows by a group of several terms, to the rows that any of them allows. Gives its end, or -1. */
function narrowByTerms(rows: Table<u8>, start: i32): i32 {
  let anyHolds = false;
  let index = start;
  for (let ends = Ends.Nothing; ends !== Ends.Group; ) {
    inline.always(copyTable(rows, trial));
    let holds: bool = true;
    do {
      holds = holds && Solver.narrow(trial, index);
      ends = Clues.atom(index++).ends;
    } while (ends === Ends.Nothing);
    if (!holds) continue;
    for (let category = 0; category < Clues.categories; category++) {
      const earlier = anyHolds ? asWords(union).get(category) : 0;
      asWords(union).set(category, earlier | asWords(trial).get(category));
    }
    anyHolds = true;
  }
  for (let category = 0; category < Clues.categories; category++) {
    asWords(rows).set(category, asWords(union).get(category));
  }
  return anyHolds ? index : -1;
}

function narrowByClues(rows: Table<u8>, clues: u64): bool {
  for (let rest = clues; rest !== 0; rest &= rest - 1) {
    const clue = <i32>ctz(rest);
    for (let index = Clues.start(clue); index < Clues.end(clue); ) {
      if (<i32>Clues.atom(index).ends !== Ends.Group) index = narrowByTerms(rows, index);
      else index = Solver.narrow(rows, index) ? index + 1 : -1;
      if (index < 0) return false;
    }
  }
  return true;
}

/** Keeps of a category's rows those that only one value may have. */
export function hiddenSingles(word: u64): u64 {
  let some = word;
  let several: u64 = 0;
  for (let shift: u64 = 32; shift >= 8; shift >>= 1) {
    several |= (several >> shift) | (some & (some >> shift));
    some |= some >> shift;
  }
  return word & ((~several & 255) * BYTE_ONES);
}

/** A category's values take different rows: naked and hidden singles. Gives 0 when they cannot. */
function narrowCategory(word: u64): u64 {
  const ones = BYTE_ONES & Clues.valueBytes;
  if (Word.occupied(word) !== ones) return 0;
  const open = Word.occupied(word & (word - ones)) * 255;
  const settled = word & ~open;
  const taken = inline.always(foldBytes(settled));
  if (<u64>popcnt(taken) !== popcnt(settled)) return 0;
  const narrowed = settled | (word & open & ~(<u64>taken * BYTE_ONES));

  if (inline.always(foldBytes(narrowed)) !== Clues.allRows) return 0;
  const claimed = inline.always(hiddenSingles(narrowed));
  return claimed | (narrowed & ~(Word.occupied(claimed) * 255));
}

/** Counts the rows still possible over all values. The count falls whenever one is ruled out. */
export function countRows(rows: Table<u8>): i32 {
  let count = 0;
  for (let category = 1; category < Clues.categories; category++)
    count += <i32>popcnt(asWords(rows).get(category));
  return count;
}

function cluesNaming(values: u64): u64 {
  let clues: u64 = 0;
  for (let clue = Clues.count - 1; clue >= 0; clue--)
    clues = (clues << 1) | u64((named.get(clue) & values) !== 0);
  return clues;
}

/** Gives the rows that are left over all values, or 0 for a contradiction. `due` are the clues that may narrow them. */
function propagate(rows: Table<u8>, clues: u64, due: u64): i32 {
  let next = due;
  while (true) {
    Solver.rounds++;
    inline.always(copyTable(rows, before));
    if (!narrowByClues(rows, clues & next)) return 0;
    for (let category = 1; category < Clues.categories; category++) {
      const word = inline.always(narrowCategory(asWords(rows).get(category)));
      if (word === 0) return 0;
      asWords(rows).set(category, word);
    }
    const changed = inline.always(findChanges(rows, before));
    if (changed === 0) return inline.always(countRows(rows));
    next = inline.always(cluesNaming(changed));
  }
}

/** Chooses the first undecided value with the fewest possible rows. */
function chooseValue(rows: Table<u8>): i32 {
  let best = i32.MAX_VALUE;
  for (let category = 1; category < Clues.categories; category++) {
    for (let value = category * 8; value < category * 8 + Clues.rows; value++) {
      const count = popcnt(<i32>rows.get(value));
      if (count > 1) best = min(best, (count << 6) | value);
    }
  }
  return best & 63;
}

/** Gives each placed value its row, and each other value the rows where its category has an empty cell. */
export function openRows(placed: Table<u8>, rows: Table<u8>): void {
  const ones = BYTE_ONES & Clues.valueBytes;
  copyTable(placed, rows);
  for (let category = 1; category < Clues.categories; category++) {
    const word = asWords(placed).get(category);
    const free = <u64>(Clues.allRows & ~foldBytes(word));
    asWords(rows).set(category, word | ((ones ^ Word.occupied(word)) * free));
  }
}

/** Searches for the tables that keep what is placed and satisfy these clues. */
export function solveTable(placed: Table<u8>, clues: u64): void {
  let level = 0;
  inline.always(openRows(placed, changetype<Table<u8>>(FRAMES)));
  dueClues.set(0, clues);
  while (level >= 0 && Search.spend()) {
    const rows = changetype<Table<u8>>(FRAMES + <usize>(level * TABLE_BYTES));
    const count = propagate(rows, clues, dueClues.get(level));
    if (count > Clues.rows * (Clues.categories - 1)) {
      // The next frame gives the value its first row. This one goes on later without that row.
      const value = chooseValue(rows);
      const choices = <i32>rows.get(value);
      const next = changetype<Table<u8>>(changetype<usize>(rows) + TABLE_BYTES);
      copyTable(rows, next);
      next.set(value, <u8>(choices & -choices));
      rows.set(value, <u8>(choices & (choices - 1)));
      const due = cluesNaming(u64(1) << u64(value));
      dueClues.set(level++, due);
      dueClues.set(level, due);
      continue;
    }
    if (count > 0) {
      if (Search.found++ === 0) copyTable(rows, witness);
      copyTable(rows, lastFound);
      if (Search.over) return;
    }
    level--;
  }
}
