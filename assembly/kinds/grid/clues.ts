// A value is its category times 8, plus its position. A table holds one byte for each value, with a
// bit for each row where it may stand, so a category is one 64-bit word:
//
//    byte   0 .. 7      8 .. 15     ...    56 .. 63
//           category A  category B         category H        (A names the rows)
//
// A clue holds when all its groups do, a group when any of its terms does, and a term when all its
// atoms do. An atom relates the rows of two values.
import { MAX_ATOMS, MAX_CLUES, MAX_GRID_SIDE, MAX_NAMED } from "../../abi";
import { Table } from "../../table";

export const TABLE_BYTES: i32 = 64;

export const BYTE_ONES: u64 = 0x0101_0101_0101_0101;
/** Byte i has bit i. */
export const DIAGONAL: u64 = 0x8040_2010_0804_0201;

const BYTE_TOPS: u64 = 0x8080_8080_8080_8080;
const BYTE_BODIES: u64 = 0x7f7f_7f7f_7f7f_7f7f;
/** Times the low bit of each byte, this lines those bits up in the top byte. */
const GATHER_BITS: u64 = 0x0102_0408_1020_4080;

/** Treats a 64-bit word as eight bytes, and works on them all at once. */
@unmanaged
export class Word {
  /** The low bit of each byte that is not zero. Adding 127 carries into a byte's top unless it is empty. */
  @inline static occupied(word: u64): u64 {
    return ((((word & BYTE_BODIES) + BYTE_BODIES) | word) & BYTE_TOPS) >> 7;
  }

  /** The low bits of the bytes, as one byte. */
  @inline static gather(word: u64): i32 {
    return <i32>(((word & BYTE_ONES) * GATHER_BITS) >> 56);
  }
}

/** The outcomes of comparing two numbers, as a set. */
export const enum Comparison {
  Below = 1,
  Equal = 2,
  Above = 4,
  Unequal = 5,
}

/** Says whether an atom is the last of its term, or of its group too. */
export const enum Ends {
  Nothing,
  Term,
  Group,
}

@unmanaged
export class Atom {
  /** Byte i holds the rows that `second` may have when `first` has row i. */
  relation: u64 = 0;
  /** The same from `second` to `first`. It comes next, so that both load as one vector. */
  converse: u64 = 0;
  /** What the difference of the two rows' numbers is compared with, in millionths. */
  offset: i64 = 0;
  first: i32 = 0;
  second: i32 = 0;
  ends: u8 = 0;
  comparison: u8 = 0;
  isDifference: bool = false;
}

const ATOM_BYTES: i32 = 48;
const ATOMS: usize = memory.data(MAX_ATOMS * ATOM_BYTES, 16);
const firstAtoms = changetype<Table<i32>>(memory.data((MAX_CLUES + 1) * 4, 16));
/** For each clue, the set of values that it names outside the first category. */
export const named = changetype<Table<u64>>(memory.data(MAX_CLUES * 8, 16));
/** The number that names each row, in millionths. */
export const rowNumbers = changetype<Table<i64>>(memory.data(MAX_GRID_SIDE * 8, 16));

@unmanaged
export class Clues {
  static rows: i32 = 0;
  static categories: i32 = 0;
  static count: i32 = 0;
  static atoms: i32 = 0;

  @inline static get allRows(): i32 {
    return (1 << Clues.rows) - 1;
  }

  @inline static get all(): u64 {
    return Clues.count === 0 ? 0 : u64.MAX_VALUE >> u64(64 - Clues.count);
  }

  /** All ones in the bytes of a category that stand for a value. */
  @inline static get valueBytes(): u64 {
    return u64.MAX_VALUE >> u64(64 - 8 * Clues.rows);
  }

  @inline static atom(index: i32): Atom {
    return changetype<Atom>(ATOMS + <usize>(index * ATOM_BYTES));
  }

  @inline static start(clue: i32): i32 {
    return firstAtoms.get(clue);
  }

  @inline static end(clue: i32): i32 {
    return firstAtoms.get(clue + 1);
  }

  /** Drops all clues but the first `count`. */
  static keep(count: i32): void {
    Clues.count = count;
    Clues.atoms = firstAtoms.get(count);
  }

  static addSameness(first: i32, second: i32, comparison: Comparison, ends: Ends): void {
    const atom = Clues.add(first, second, comparison, ends, false);
    atom.relation = atom.converse = comparison === Comparison.Equal ? DIAGONAL : ~DIAGONAL;
  }

  static addDifference(first: i32, second: i32, comparison: Comparison, offset: i64, ends: Ends): void {
    const atom = Clues.add(first, second, comparison, ends, true);
    let relation: u64 = 0;
    let converse: u64 = 0;
    for (let row = 0; row < Clues.rows; row++) {
      for (let other = 0; other < Clues.rows; other++) {
        const excess = rowNumbers.get(row) - rowNumbers.get(other) - offset;
        const holds = u64((comparison >> (i32(excess >= 0) + i32(excess > 0))) & 1);
        relation |= holds << u64(row * 8 + other);
        converse |= holds << u64(other * 8 + row);
      }
    }
    atom.offset = offset;
    atom.relation = relation;
    atom.converse = converse;
  }

  /** Makes a clue of the atoms since the last. False when it names too many values. */
  static close(): bool {
    let values: u64 = 0;
    for (let index = Clues.start(Clues.count); index < Clues.atoms; index++) {
      values |= (u64(1) << u64(Clues.atom(index).first)) | (u64(1) << u64(Clues.atom(index).second));
    }
    named.set(Clues.count, values & ~u64(255));
    firstAtoms.set(++Clues.count, Clues.atoms);
    return <i32>popcnt(values >> 8) <= MAX_NAMED;
  }

  @inline private static add(
    first: i32,
    second: i32,
    comparison: Comparison,
    ends: Ends,
    isDifference: bool,
  ): Atom {
    const atom = Clues.atom(Clues.atoms++);
    atom.first = first;
    atom.second = second;
    atom.comparison = <u8>comparison;
    atom.ends = <u8>ends;
    atom.isDifference = isDifference;
    return atom;
  }
}

/** Whether the placed values already make a clue false. One that is not placed has no bit in `placed`. */
export function isFalse(clue: i32, placed: Table<u8>): bool {
  let termFails = false;
  let groupMayHold = false;
  for (let index = Clues.start(clue); index < Clues.end(clue); index++) {
    const atom = Clues.atom(index);
    const first = <i32>placed.get(atom.first);
    const second = <i32>placed.get(atom.second);
    if (first !== 0 && second !== 0 && (<i32>(atom.relation >> u64(ctz(first) * 8)) & second) === 0)
      termFails = true;
    if (<i32>atom.ends === Ends.Nothing) continue;
    if (!termFails) groupMayHold = true;
    termFails = false;
    if (<i32>atom.ends === Ends.Term) continue;
    if (!groupMayHold) return true;
    groupMayHold = false;
  }
  return false;
}

export function anyIsFalse(clues: u64, placed: Table<u8>): bool {
  for (let rest = clues; rest !== 0; rest &= rest - 1) {
    if (isFalse(<i32>ctz(rest), placed)) return true;
  }
  return false;
}

/** Gives the bitwise OR of a word's eight bytes. */
export function foldBytes(word: u64): i32 {
  let folded = word | (word >> 32);
  folded |= folded >> 16;
  return <i32>(folded | (folded >> 8)) & 255;
}

export function copyTable(from: Table<u8>, to: Table<u8>): void {
  for (let offset: usize = 0; offset < <usize>TABLE_BYTES; offset += 16) {
    v128.store(changetype<usize>(to) + offset, v128.load(changetype<usize>(from) + offset));
  }
}

/** Gives the set of values whose rows differ between two tables. */
export function findChanges(first: Table<u8>, second: Table<u8>): u64 {
  let same: u64 = 0;
  for (let offset: usize = 0; offset < <usize>TABLE_BYTES; offset += 16) {
    const equal = i8x16.eq(
      v128.load(changetype<usize>(first) + offset),
      v128.load(changetype<usize>(second) + offset),
    );
    same |= u64(i8x16.bitmask(equal)) << u64(offset);
  }
  return ~same;
}

/** Views a table as one 64-bit word for each category. */
export function asWords(table: Table<u8>): Table<u64> {
  return changetype<Table<u64>>(table);
}

/** Empties a table but for the first category, whose values are the rows. */
export function clearTable(table: Table<u8>): void {
  for (let category = 1; category < MAX_GRID_SIDE; category++) asWords(table).set(category, 0);
  asWords(table).set(0, DIAGONAL & Clues.valueBytes);
}
