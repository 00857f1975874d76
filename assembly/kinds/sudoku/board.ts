import { Table } from "../../table";
import { Char, In } from "../../text/input";
import { Out } from "../../text/output";

/** A grid is one byte a cell, 0 for empty, and zeros up to six whole vectors. */
export const GRID_BYTES: i32 = 96;

export const givens = changetype<Table<u8>>(memory.data(GRID_BYTES, 16));
export const root = changetype<Table<u8>>(memory.data(GRID_BYTES, 16));

/** For each cell its row, column and box, numbered 0-8, 9-17 and 18-26. */
const unitsOf = changetype<Table<u8>>(memory.data(81 * 4, 16));
/** For each cell, 32 lanes of 16 bits: all ones in the lanes of its three units. */
const UNIT_LANES: usize = memory.data(81 * 64, 16);
/** For each unit, the set of its cells in two words. */
const cellsOf = changetype<Table<u64>>(memory.data(27 * 16, 16));
export const UNIT_BYTES: i32 = 64;

/** Sixteen ones then zeros: a load at `16 - n` keeps the first n bytes of a vector. */
const PREFIXES: usize = memory.data<i8>([
  -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
  0,
]);

/** The shape of the current puzzle. Its digits in use are kept as "units": one 16-bit mask for each. */
@unmanaged
export class Board {
  static side: i32 = 0;
  static cells: i32 = 0;
  static boxHeight: i32 = 0;
  static boxWidth: i32 = 0;
  /** Bit d stands for digit d. */
  static allDigits: i32 = 0;

  /** False when no Sudoku has this many cells. */
  @inline static resize(cells: i32): bool {
    return cells === Board.cells || Board.reshape(cells);
  }

  private static reshape(cells: i32): bool {
    if (cells !== 81 && cells !== 36 && cells !== 16) return false;
    const side = <i32>sqrt<f32>(<f32>cells);
    Board.side = side;
    Board.cells = cells;
    Board.boxHeight = side === 9 ? 3 : 2;
    Board.boxWidth = side / Board.boxHeight;
    Board.allDigits = (2 << side) - 2;
    memory.fill(UNIT_LANES, 0, 81 * UNIT_BYTES);
    cellsOf.clear(27 * 2);
    for (let cell = 0; cell < cells; cell++) {
      const row = cell / side;
      const column = cell % side;
      unitsOf.set(cell * 4, <u8>row);
      unitsOf.set(cell * 4 + 1, <u8>(9 + column));
      unitsOf.set(cell * 4 + 2, <u8>(18 + row - (row % Board.boxHeight) + column / Board.boxWidth));
      for (let which = 0; which < 3; which++) {
        store<i16>(UNIT_LANES + cell * UNIT_BYTES + Board.unit(cell, which) * 2, -1);
        const word = 2 * Board.unit(cell, which) + (cell >> 6);
        cellsOf.set(word, cellsOf.get(word) | (u64(1) << u64(cell)));
      }
    }
    return true;
  }

  /** A cell's row (0), column (1) or box (2). */
  @inline static unit(cell: i32, which: i32): i32 {
    return unitsOf.get(cell * 4 + which);
  }

  /** One word of the set of other cells that share a unit with a cell. */
  @inline static peers(cell: i32, word: i32): u64 {
    const lines = cellsOf.get(2 * Board.unit(cell, 0) + word) ^ cellsOf.get(2 * Board.unit(cell, 1) + word);
    return (lines | cellsOf.get(2 * Board.unit(cell, 2) + word)) & ~(u64(cell >> 6 === word) << u64(cell));
  }

  @inline static candidates(units: usize, cell: i32): i32 {
    const masks = changetype<Table<u16>>(units);
    const used =
      <i32>masks.get(Board.unit(cell, 0)) |
      <i32>masks.get(Board.unit(cell, 1)) |
      <i32>masks.get(Board.unit(cell, 2));
    return Board.allDigits & ~used;
  }

  /** Copies units with one digit toggled in a cell's three. */
  @inline static toggle(from: usize, to: usize, cell: i32, digit: i32): void {
    const bit = i16x8.splat(<i16>(i32(1) << digit));
    const lanes = UNIT_LANES + cell * UNIT_BYTES;
    v128.store(to, v128.xor(v128.load(from), v128.and(bit, v128.load(lanes))));
    v128.store(to, v128.xor(v128.load(from, 16), v128.and(bit, v128.load(lanes, 16))), 16);
    v128.store(to, v128.xor(v128.load(from, 32), v128.and(bit, v128.load(lanes, 32))), 32);
    v128.store(to, v128.xor(v128.load(from, 48), v128.and(bit, v128.load(lanes, 48))), 48);
  }

  /** The vector at `offset` of a grid that lies anywhere, with zeros past its last cell. */
  @inline static vectorAt(grid: usize, offset: i32): v128 {
    const kept = min(16, max(0, Board.cells - offset));
    return v128.and(v128.load(grid + offset), v128.load(PREFIXES + 16 - kept));
  }
}

export function copyGrid(from: Table<u8>, to: Table<u8>): void {
  for (let offset: usize = 0; offset < <usize>GRID_BYTES; offset += 16) {
    v128.store(changetype<usize>(to) + offset, v128.load(changetype<usize>(from) + offset));
  }
}

/** Fills `units` from a grid. False when a digit is too high or is twice in a unit. */
export function gatherUnits(grid: Table<u8>, units: usize): bool {
  memory.fill(units, 0, UNIT_BYTES);
  for (let cell = 0; cell < Board.cells; cell++) {
    const digit = <i32>grid.get(cell);
    if (digit === 0) continue;
    if (digit > Board.side || !((Board.candidates(units, cell) >> digit) & 1)) return false;
    Board.toggle(units, units, cell, digit);
  }
  return true;
}

/** Reads a grid of the current shape, with `.` or `0` for empty. */
export function readGrid(grid: Table<u8>): bool {
  const dots = i8x16.splat(<i8>Char.Dot);
  const zeros = i8x16.splat(<i8>Char.Zero);
  const highest = i8x16.splat(<i8>Board.side);
  const target = changetype<usize>(grid);
  let faults = i8x16.splat(0);
  for (let offset = 0; offset < GRID_BYTES; offset += 16) {
    const text = v128.load(In.at + offset);
    v128.store(target + offset, v128.andnot(i8x16.sub(text, zeros), i8x16.eq(text, dots)));
    const digits = Board.vectorAt(target, offset);
    v128.store(target + offset, digits);
    faults = v128.or(faults, i8x16.sub_sat_u(digits, highest));
  }
  In.at += Board.cells;
  return !v128.any_true(faults);
}

/** Writes a grid, and gives where its text starts. */
export function writeGrid(grid: Table<u8>): usize {
  const start = Out.at;
  const empty = i8x16.splat(0);
  const zeros = i8x16.splat(<i8>Char.Zero);
  for (let offset = 0; offset < Board.cells; offset += 16) {
    const digits = v128.load(changetype<usize>(grid) + offset);
    const isEmpty = i8x16.eq(digits, empty);
    // A dot is two below a zero, and a true lane is -1.
    v128.store(start + offset, i8x16.add(i8x16.add(digits, zeros), i8x16.add(isEmpty, isEmpty)));
  }
  Out.at = start + Board.cells;
  return start;
}

/** Whether the root holds every given, and no digit that is too high. */
export function rootFitsGivens(): bool {
  const empty = i8x16.splat(0);
  const highest = i8x16.splat(<i8>Board.side);
  let faults = empty;
  for (let offset: usize = 0; offset < <usize>GRID_BYTES; offset += 16) {
    const given = v128.load(changetype<usize>(givens) + offset);
    const digits = v128.load(changetype<usize>(root) + offset);
    const changed = v128.andnot(v128.xor(given, digits), i8x16.eq(given, empty));
    faults = v128.or(faults, v128.or(changed, i8x16.sub_sat_u(digits, highest)));
  }
  return !v128.any_true(faults);
}
