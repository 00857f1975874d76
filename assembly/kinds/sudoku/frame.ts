// Between a grid of bytes and a frame, the nine vectors that cells.ts draws.
import { Table } from "../../table";
import { Cells, FIELD_BITS } from "./cells";

export const FRAME_BYTES: i32 = 9 * 16;
const ROW_BYTES: i32 = 3 * 16;

// Digit d of stack s is bit 10s + d - 1 of a lane. Each byte of the lane picks the digit whose field it
// overlaps, adds the distance from its own first bit, and looks up the bit: none if it is not 0 to 7.
// Bytes 1 and 2 overlap two fields, so the middle stack takes a second pass. An empty cell gives a guard bit
// or none.
const OUTER_PICKS: usize = memory.data<i8>([0, 0, 6, 6, 1, 1, 7, 7, 2, 2, 8, 8, 0, 0, 0, 0], 16);
const OUTER_DISTANCES: usize = memory.data<i8>([-1, -9, 3, -5, -1, -9, 3, -5, -1, -9, 3, -5, 0, 0, 0, 0], 16);
const MIDDLE_PICKS: usize = memory.data<i8>([3, 3, 3, 3, 4, 4, 4, 4, 5, 5, 5, 5, 0, 0, 0, 0], 16);
const MIDDLE_DISTANCES: usize = memory.data<i8>(
  [9, 1, -7, -15, 9, 1, -7, -15, 9, 1, -7, -15, 0, 0, 0, 0],
  16,
);
const BITS: usize = memory.data<u8>([1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0], 16);

@unmanaged
export class Frame {
  @inline static get(frame: usize, place: i32): v128 {
    return v128.load(frame + place * 16);
  }

  @inline static set(frame: usize, place: i32, cells: v128): void {
    v128.store(frame + place * 16, cells);
  }

  @inline static copy(from: usize, to: usize): void {
    Frame.copyRow(from, to);
    Frame.copyRow(from + ROW_BYTES, to + ROW_BYTES);
    Frame.copyRow(from + 2 * ROW_BYTES, to + 2 * ROW_BYTES);
  }

  @inline private static copyRow(from: usize, to: usize): void {
    v128.store(to, v128.load(from));
    v128.store(to, v128.load(from, 16), 16);
    v128.store(to, v128.load(from, 32), 32);
  }
}

@unmanaged
class Givens {
  @inline static bits(digits: v128, picks: usize, distances: usize): v128 {
    const picked = i8x16.swizzle(digits, v128.load(picks));
    return i8x16.swizzle(v128.load(BITS), i8x16.add(picked, v128.load(distances)));
  }

  /** A row of the grid as fields, with a lane for each column of a box. */
  @inline static row(at: usize): v128 {
    const digits = v128.load(at);
    const outer = Givens.bits(digits, OUTER_PICKS, OUTER_DISTANCES);
    return v128.and(v128.or(outer, Givens.bits(digits, MIDDLE_PICKS, MIDDLE_DISTANCES)), Cells.digits);
  }

  /** Keeps a given, and gives an empty cell the digits that are not `seen`. */
  @inline static open(at: usize, seen: v128): void {
    const given = v128.load(at);
    v128.store(at, v128.or(given, v128.andnot(Cells.digits, v128.or(seen, Cells.fill(given)))));
  }
}

/** Turns a grid of digits up to 9 into a frame. False when two equal digits share a unit. */
export function loadFrame(grid: Table<u8>, frame: usize): bool {
  const none = i32x4.splat(0);
  let left = none;
  let centre = none;
  let right = none;
  let box = none;
  let clashes = none;
  for (let row = 0; row < 3; row++) {
    const at = changetype<usize>(grid) + row * 9;
    const top = Givens.row(at);
    const middle = Givens.row(at + 27);
    const bottom = Givens.row(at + 54);
    // A transposition, from a vector for each band to a vector for each column.
    const upperLow = i32x4.shuffle(top, middle, 0, 4, 1, 5);
    const lowerLow = i32x4.shuffle(bottom, none, 0, 4, 1, 5);
    const first = i64x2.shuffle(upperLow, lowerLow, 0, 2);
    const second = i64x2.shuffle(upperLow, lowerLow, 1, 3);
    const third = i64x2.shuffle(i32x4.shuffle(top, middle, 2, 6, 3, 7), bottom, 0, 3);
    Frame.set(frame, row * 3, first);
    Frame.set(frame, row * 3 + 1, second);
    Frame.set(frame, row * 3 + 2, third);

    const triad = Cells.any(first, second, third);
    const elsewhere = v128.and(triad, v128.or(box, Cells.nextStack(triad)));
    clashes = Cells.any(clashes, elsewhere, Cells.most(first, second, third));
    box = v128.or(box, triad);
    left = v128.or(left, first);
    centre = v128.or(centre, second);
    right = v128.or(right, third);
  }
  const inColumns = Cells.any(
    v128.and(left, Cells.nextBand(left)),
    v128.and(centre, Cells.nextBand(centre)),
    v128.and(right, Cells.nextBand(right)),
  );

  left = Cells.any(box, Cells.nextBand(left), Cells.previousBand(left));
  centre = Cells.any(box, Cells.nextBand(centre), Cells.previousBand(centre));
  right = Cells.any(box, Cells.nextBand(right), Cells.previousBand(right));
  for (let at = frame; at < frame + FRAME_BYTES; at += ROW_BYTES) {
    const triad = Cells.any(Frame.get(at, 0), Frame.get(at, 1), Frame.get(at, 2));
    const inRow = v128.or(Cells.nextStack(triad), Cells.previousStack(triad));
    Givens.open(at, v128.or(inRow, left));
    Givens.open(at + 16, v128.or(inRow, centre));
    Givens.open(at + 32, v128.or(inRow, right));
  }
  return !v128.any_true(v128.or(clashes, inColumns));
}

/** Rules out one digit in one cell. */
export function removeCandidate(frame: usize, cell: u32, digit: i32): void {
  const row = cell / 9;
  const column = cell % 9;
  const lane = frame + (row % 3) * ROW_BYTES + (column % 3) * 16 + (row / 3) * 4;
  store<i32>(lane, load<i32>(lane) & ~((1 << (digit - 1)) << ((column / 3) * FIELD_BITS)));
}

/** Turns a solved frame into a grid. */
export function storeFrame(frame: usize, grid: Table<u8>): void {
  for (let row: u32 = 0; row < 9; row++) {
    for (let column: u32 = 0; column < 3; column++) {
      const fields = load<i32>(frame + (row % 3) * ROW_BYTES + column * 16 + (row / 3) * 4);
      const cell = row * 9 + column;
      grid.set(cell, <u8>(ctz(fields) + 1));
      grid.set(cell + 3, <u8>(ctz(fields >> FIELD_BITS) + 1));
      grid.set(cell + 6, <u8>(ctz(fields >> (2 * FIELD_BITS)) + 1));
    }
  }
}
