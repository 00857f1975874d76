// The canonical text of a grid and of its states. src/kinds/grid/problem.ts describes it.
import { MAX_ATOMS, MAX_CLUES, MAX_GRID_BYTES, MAX_GRID_SIDE } from "../../abi";
import { Table } from "../../table";
import { Char, In } from "../../text/input";
import { Out } from "../../text/output";
import { Clues, Comparison, clearTable, Ends, rowNumbers } from "./clues";

/** The current problem, as it was read. Rows repeat it, and states take their words from it. */
export const PROBLEM: usize = memory.data(MAX_GRID_BYTES + 128, 16);
export const MILLION: i64 = 1_000_000;

const LETTER_A: i32 = 0x41;
const BAR: i32 = 0x7c;
const SEMICOLON: i32 = 0x3b;
const EQUALS: i32 = 0x3d;
const UNDERSCORE: i32 = 0x5f;
const NO_NUMBER: i64 = i64.MIN_VALUE;
const MAX_WHOLE_DIGITS: usize = 12;
const HASH_FACTOR: i64 = 0x5851_f42d_4c95_7f2d;

const nameStarts = changetype<Table<usize>>(memory.data(64 * 4, 16));
const nameLengths = changetype<Table<usize>>(memory.data(64 * 4, 16));
/** Holds a key for each value of the category being read, to detect duplicates. */
const keys = changetype<Table<i64>>(memory.data(MAX_GRID_SIDE * 8, 16));
let problemEnd: usize = 0;
let hasNumbers = false;

/** Moves to the next of two characters, a bar, or something that the text may not hold. */
function skipTo(first: i32, second: i32): void {
  for (let at = In.at; ; at += 16) {
    const bytes = v128.load(at);
    const wanted = v128.or(i8x16.eq(bytes, i8x16.splat(<i8>first)), i8x16.eq(bytes, i8x16.splat(<i8>second)));
    const ends = v128.or(
      i8x16.eq(bytes, i8x16.splat(<i8>BAR)),
      i8x16.lt_u(bytes, i8x16.splat(<i8>Char.Space)),
    );
    const stops = i8x16.bitmask(v128.or(wanted, ends));
    if (stops === 0) continue;
    In.at = at + ctz(stops);
    return;
  }
}

/** Takes a decimal, in millionths. */
function takeDecimal(): i64 {
  const negative = In.take(Char.Minus);
  const start = In.at;
  let value: i64 = 0;
  for (; In.atDigit(); In.at++) value = value * 10 + <i64>(In.peek() - Char.Zero) * MILLION;
  if (In.at === start || In.at - start > MAX_WHOLE_DIGITS) return NO_NUMBER;
  if (In.take(Char.Dot)) {
    if (!In.atDigit()) return NO_NUMBER;
    for (let unit = MILLION / 10; unit > 0 && In.atDigit(); unit /= 10)
      value += unit * <i64>(<i32>load<u8>(In.at++) - Char.Zero);
  }
  return negative ? -value : value;
}

/** Writes a number given in millionths. A whole number gets no decimals, and any other at least `fewest`. */
export function writeDecimal(value: i64, fewest: i32): void {
  if (value < 0) Out.byte(Char.Minus);
  Out.number(abs(value) / MILLION);
  let rest = abs(value) % MILLION;
  if (rest === 0) return;
  Out.byte(Char.Dot);
  for (let unit = MILLION / 10, written = 0; rest > 0 || written < fewest; unit /= 10, written++) {
    Out.byte(Char.Zero + <i32>(rest / unit));
    rest %= unit;
  }
}

function isInNoName(code: i32): bool {
  return code === Char.OpenBrace || code === Char.CloseBrace || code === Char.Delete;
}

/** A hash that letter case leaves unchanged, or `NO_NUMBER` for a name that no value may have. */
function keyOfName(start: usize, end: usize): i64 {
  const first = <i32>load<u8>(start);
  let isReserved = first === UNDERSCORE || first === Char.Space || <i32>load<u8>(end - 1) === Char.Space;
  let key: i64 = 0;
  for (let at = start; at < end; at++) {
    const code = <i32>load<u8>(at);
    if (code === EQUALS || isInNoName(code)) isReserved = true;
    key = (key + (code | (i32(<u32>(code - LETTER_A) < 26) << 5))) * HASH_FACTOR;
  }
  return isReserved ? NO_NUMBER : key;
}

function readCategory(category: i32): bool {
  const name = In.at;
  skipTo(Char.Colon, Char.Colon);
  if (In.at === name || <i32>load<u8>(name) === Char.Space) return false;
  for (let at = name; at < In.at; at++) if (isInNoName(load<u8>(at))) return false;
  if (!In.takeText(": ")) return false;
  let count = 0;
  do {
    if (count === MAX_GRID_SIDE) return false;
    const start = In.at;
    const number = takeDecimal();
    const numberEnd = In.at;
    skipTo(Char.Comma, SEMICOLON);
    if (In.peek() === BAR) In.at--;
    if (In.at <= start) return false;
    const isNumber = number !== NO_NUMBER && In.at === numberEnd;
    if (category === 0) {
      rowNumbers.set(count, number);
      hasNumbers = hasNumbers && isNumber;
    }
    const key = isNumber ? number : keyOfName(start, In.at);
    if (key === NO_NUMBER) return false;
    for (let earlier = 0; earlier < count; earlier++) if (keys.get(earlier) === key) return false;
    keys.set(count, key);
    nameStarts.set(category * 8 + count, start);
    nameLengths.set(category * 8 + count++, In.at - start);
  } while (In.takeText(", "));
  if (category === 0) Clues.rows = count;
  return count === Clues.rows && count >= 2;
}

/** Takes `B3`, the third value of the second category, or gives -1. */
function takeValue(): i32 {
  const category = In.peek() - LETTER_A;
  const position = <i32>load<u8>(In.at, 1) - Char.Zero - 1;
  In.at += 2;
  return <u32>category < <u32>Clues.categories && <u32>position < <u32>Clues.rows
    ? category * 8 + position
    : -1;
}

function takeComparison(): i32 {
  if (In.takeText("=")) return Comparison.Equal;
  if (In.takeText("!=")) return Comparison.Unequal;
  const strict = In.takeText("<") ? Comparison.Below : In.takeText(">") ? Comparison.Above : 0;
  return strict !== 0 && In.takeText("=") ? strict | Comparison.Equal : strict;
}

function readCondition(): bool {
  while (Clues.atoms < MAX_ATOMS) {
    const first = takeValue();
    const isDifference = In.take(Char.Minus);
    let second = isDifference ? takeValue() : 0;
    const comparison = takeComparison();
    const offset = isDifference ? takeDecimal() : 0;
    if (!isDifference) second = takeValue();
    if ((first | second) < 0 || comparison === 0 || offset === NO_NUMBER) return false;

    const isLast = In.take(Char.CloseBrace);
    let ends = Ends.Group;
    if (!isLast && !In.takeText("; ")) {
      ends = In.takeText(" or ") ? Ends.Term : Ends.Nothing;
      if (ends === Ends.Nothing && !In.takeText(" and ")) return false;
    }
    if (isDifference && hasNumbers) Clues.addDifference(first, second, comparison, offset, ends);
    else if (isDifference || (comparison !== Comparison.Equal && comparison !== Comparison.Unequal))
      return false;
    else Clues.addSameness(first, second, comparison, ends);
    if (isLast) return Clues.close();
  }
  return false;
}

function readClue(): bool {
  if (Clues.count === MAX_CLUES || In.small() !== Clues.count + 1 || !In.takeText(". ")) return false;
  skipTo(Char.OpenBrace, Char.CloseBrace);
  return In.take(Char.OpenBrace) && readCondition();
}

/** Reads the problem that lies in `PROBLEM`. */
export function parseProblem(length: usize): bool {
  problemEnd = PROBLEM + length;
  store<u8>(problemEnd, Char.Newline);
  In.at = PROBLEM;
  skipTo(BAR, BAR);
  if (!In.takeText("|| ")) return false;
  hasNumbers = true;
  Clues.categories = 0;
  do {
    if (Clues.categories === MAX_GRID_SIDE || !readCategory(Clues.categories++)) return false;
  } while (In.takeText(" | "));
  if (Clues.categories < 2 || !In.takeText(" ||")) return false;
  Clues.keep(0);
  while (In.at < problemEnd) {
    if (!(Clues.count === 0 ? In.take(Char.Space) : In.takeText(" | ")) || !readClue()) return false;
  }
  return In.at === problemEnd;
}

export function readProblem(end: usize): bool {
  const length = end - In.at;
  if (length > <usize>MAX_GRID_BYTES) return false;
  memory.copy(PROBLEM, In.at, length);
  const read = parseProblem(length);
  In.at = end;
  return read;
}

export function hasNumberedRows(): bool {
  return hasNumbers;
}

export function writeProblem(): void {
  Out.bytes(PROBLEM, problemEnd - PROBLEM);
}

/** Takes the name of one of a category's values, or gives -1. */
function takeName(category: i32): i32 {
  const start = In.at;
  skipTo(Char.Comma, SEMICOLON);
  if (In.peek() === BAR) In.at--;
  const length = In.at - start;
  const text = v128.load(start);
  for (let value = category * 8; value < category * 8 + Clues.rows; value++) {
    const name = nameStarts.get(value);
    if (nameLengths.get(value) !== length) continue;
    const alike = <usize>ctz(~i8x16.bitmask(i8x16.eq(text, v128.load(name))));
    if (alike >= length || (alike === 16 && memory.compare(name, start, length) === 0)) return value;
  }
  return -1;
}

/** Reads a table, and gives up on one that holds a value twice. */
export function readTable(placed: Table<u8>): bool {
  clearTable(placed);
  for (let row = 0; row < Clues.rows; row++) {
    if ((row > 0 && !In.takeText("; ")) || takeName(0) !== row) return false;
    for (let category = 1; category < Clues.categories; category++) {
      if (!In.takeText(", ")) return false;
      if (In.take(UNDERSCORE)) continue;
      const value = takeName(category);
      if (value < 0 || placed.get(value) !== 0) return false;
      placed.set(value, <u8>(i32(1) << row));
    }
  }
  return In.takeText(" |");
}

/** Reads the numbers of the applied clues. `In.at` stays short of `end` if one is wrong. */
export function readApplied(end: usize): u64 {
  let applied: u64 = 0;
  while (In.at < end) {
    const start = In.at;
    const clue = In.take(Char.Space) ? In.small() - 1 : -1;
    if (<u32>clue >= <u32>Clues.count) {
      In.at = start;
      break;
    }
    applied |= u64(1) << u64(clue);
  }
  return applied;
}

export function writeState(placed: Table<u8>, applied: u64): void {
  for (let row = 0; row < Clues.rows; row++) {
    if (row > 0) Out.text("; ");
    for (let category = 0; category < Clues.categories; category++) {
      if (category > 0) Out.text(", ");
      const here = (load<u64>(changetype<usize>(placed) + category * 8) >> u64(row)) & 0x0101_0101_0101_0101;
      const value = category * 8 + (<i32>ctz(here) >> 3);
      if (here === 0) Out.byte(UNDERSCORE);
      else Out.bytes(nameStarts.get(value), nameLengths.get(value));
    }
  }
  Out.text(" |");
  for (let rest = applied; rest !== 0; rest &= rest - 1) {
    Out.byte(Char.Space);
    Out.small(<u32>ctz(rest) + 1);
  }
}

function writeValue(value: i32): void {
  Out.byte(LETTER_A + (value >> 3));
  Out.byte(Char.Zero + 1 + (value & 7));
}

export function writeCondition(clue: i32): void {
  Out.text("{");
  for (let index = Clues.start(clue); index < Clues.end(clue); index++) {
    const atom = Clues.atom(index);
    const comparison = <i32>atom.comparison;
    writeValue(atom.first);
    if (atom.isDifference) {
      Out.byte(Char.Minus);
      writeValue(atom.second);
    }
    if (comparison === Comparison.Unequal) Out.text("!");
    else if (comparison !== Comparison.Equal) Out.text(comparison & Comparison.Below ? "<" : ">");
    if (comparison & Comparison.Equal || comparison === Comparison.Unequal) Out.text("=");
    if (atom.isDifference) writeDecimal(atom.offset, 0);
    else writeValue(atom.second);
    if (index + 1 === Clues.end(clue)) Out.text("}");
    else Out.text(<i32>atom.ends === Ends.Group ? "; " : <i32>atom.ends === Ends.Term ? " or " : " and ");
  }
}
