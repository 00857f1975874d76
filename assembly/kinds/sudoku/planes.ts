// A 9x9 grid as nine planes, one for each digit. A plane is the set of cells where its digit may
// stand: one vector, of which three 32-bit lanes are the three bands and the fourth stays zero.
//
//    bits of a lane     box 0      box 1      box 2
//            row 0     0  1  2    3  4  5    6  7  8
//            row 1     9 10 11   12 13 14   15 16 17
//            row 2    18 19 20   21 22 23   24 25 26
//
// The three cells that a row and a box share are a triad. Its lowest bit is its head.
import { Table } from "../../table";

export const PLANES_BYTES: i32 = 9 * 16;

export const enum Mask {
  Band = 0o777_777_777,
  FirstRow = 0o000_000_777,
  RowHeads = 0o001_001_001,
  RowTails = 0o400_400_400,
  RowBodies = 0o377_377_377,
  TriadHeads = 0o111_111_111,
  FirstTwoTriadHeads = 0o011_011_011,
  LastTriadHeads = 0o100_100_100,
  FirstTwoColumnsOfBoxes = 0o333,
  LastColumnsOfBoxes = 0o444,
  FirstBox = 0o007_007_007,
}

/** V8 builds a vector constant anew at each use, in several instructions. A load takes one. */
export const enum Slot {
  Band = 0,
  FirstRow = 16,
  RowHeads = 32,
  RowTails = 48,
  RowBodies = 64,
  TriadHeads = 80,
  FirstTwoTriadHeads = 96,
  LastTriadHeads = 112,
  FirstTwoColumnsOfBoxes = 128,
  LastColumnsOfBoxes = 144,
}

const MASKS: usize = memory.data(160, 16);
/** For each of the 96 bits of a plane, the cells that share a unit with it. */
const PEERS: usize = memory.data(96 * 16, 16);
const CELLS: usize = memory.data(96 * 16, 16);

function define(slot: Slot, mask: Mask): void {
  v128.store(MASKS + slot, i32x4(mask, mask, mask, 0));
}

function defineTables(): void {
  define(Slot.Band, Mask.Band);
  define(Slot.FirstRow, Mask.FirstRow);
  define(Slot.RowHeads, Mask.RowHeads);
  define(Slot.RowTails, Mask.RowTails);
  define(Slot.RowBodies, Mask.RowBodies);
  define(Slot.TriadHeads, Mask.TriadHeads);
  define(Slot.FirstTwoTriadHeads, Mask.FirstTwoTriadHeads);
  define(Slot.LastTriadHeads, Mask.LastTriadHeads);
  define(Slot.FirstTwoColumnsOfBoxes, Mask.FirstTwoColumnsOfBoxes);
  define(Slot.LastColumnsOfBoxes, Mask.LastColumnsOfBoxes);
  for (let cell = 0; cell < 81; cell++) {
    const band = cell / 27;
    const bit = cell % 27;
    const column = bit % 9;
    const at = (band * 32 + bit) * 16;
    const inBand = (Mask.FirstRow << (bit - column)) | (Mask.FirstBox << (column - (column % 3)));
    for (let lane = 0; lane < 3; lane++) {
      store<i32>(PEERS + at + lane * 4, (Mask.RowHeads << column) | (lane === band ? inBand : 0));
    }
    store<i32>(CELLS + at + band * 4, 1 << bit);
  }
}

defineTables();

@unmanaged
export class Plane {
  @inline static mask(slot: Slot): v128 {
    return v128.load(MASKS + slot);
  }

  /** The position of a cell among a plane's 96 bits. */
  @inline static spotOf(cell: i32): i32 {
    return cell + 5 * ((cell * 19) >> 9);
  }

  @inline static only(spot: i32): v128 {
    return v128.load(CELLS + (spot << 4));
  }

  @inline static peers(spot: i32): v128 {
    return v128.load(PEERS + (spot << 4));
  }

  @inline static count(cells: v128): i32 {
    return <i32>(popcnt(i64x2.extract_lane(cells, 0)) + popcnt(i64x2.extract_lane(cells, 1)));
  }

  /** All cells of the rows that hold any of `cells`. Adding 255 carries into a row's last bit unless it is empty. */
  @inline static rowsOf(cells: v128): v128 {
    const bodies = Plane.mask(Slot.RowBodies);
    const tails = v128.and(
      v128.or(i32x4.add(v128.and(cells, bodies), bodies), cells),
      Plane.mask(Slot.RowTails),
    );
    return i32x4.sub(i32x4.add(tails, tails), i32x4.shr_u(tails, 8));
  }

  /** Each row takes the next one's bits. Stray bits are left above the band. */
  @inline static nextRow(cells: v128): v128 {
    return v128.or(i32x4.shr_u(cells, 9), i32x4.shl(cells, 18));
  }

  /** Each triad head takes that of the next box. */
  @inline static nextBox(heads: v128): v128 {
    return v128.or(
      v128.and(i32x4.shr_u(heads, 3), Plane.mask(Slot.FirstTwoTriadHeads)),
      v128.and(i32x4.shl(heads, 6), Plane.mask(Slot.LastTriadHeads)),
    );
  }

  @inline static nextBand(cells: v128): v128 {
    return i32x4.shuffle(cells, cells, 1, 2, 0, 3);
  }

  /** Each of nine column bits takes that of the next column in its box. */
  @inline static nextColumn(columns: v128): v128 {
    return v128.or(
      v128.and(i32x4.shr_u(columns, 1), Plane.mask(Slot.FirstTwoColumnsOfBoxes)),
      v128.and(i32x4.shl(columns, 2), Plane.mask(Slot.LastColumnsOfBoxes)),
    );
  }

  /**
   * In a band, a digit pairs off the three rows with the three boxes. A triad stays only if the other
   * two rows and boxes can still be paired. This covers pointing and claiming.
   */
  @inline static lockBands(cells: v128): v128 {
    const spread = v128.or(v128.or(cells, i32x4.shr_u(cells, 1)), i32x4.shr_u(cells, 2));
    const triads = v128.and(spread, Plane.mask(Slot.TriadHeads));
    const beside = Plane.nextBox(triads);
    const pairings = v128.or(
      v128.and(triads, Plane.nextRow(beside)),
      v128.and(beside, Plane.nextRow(triads)),
    );
    const heads = Plane.nextRow(Plane.nextBox(pairings));
    return v128.and(cells, i32x4.sub(i32x4.shl(heads, 3), heads));
  }

  /** The same for each stack, which pairs off its three columns with the three bands. */
  @inline static lockStacks(cells: v128): v128 {
    const spread = v128.or(v128.or(cells, i32x4.shr_u(cells, 9)), i32x4.shr_u(cells, 18));
    const columns = v128.and(spread, Plane.mask(Slot.FirstRow));
    const beside = Plane.nextColumn(columns);
    const pairings = v128.or(
      v128.and(columns, Plane.nextBand(beside)),
      v128.and(beside, Plane.nextBand(columns)),
    );
    return v128.and(cells, i32x4.mul(Plane.nextBand(Plane.nextColumn(pairings)), Plane.mask(Slot.RowHeads)));
  }

  /** Not zero when two of `cells` share a unit. */
  @inline static clashes(cells: v128): v128 {
    const firstRow = Plane.mask(Slot.FirstRow);
    const top = v128.and(cells, firstRow);
    const middle = v128.and(i32x4.shr_u(cells, 9), firstRow);
    const bottom = i32x4.shr_u(cells, 18);
    const columns = v128.or(v128.or(top, middle), bottom);
    const inBand = v128.or(v128.and(top, middle), v128.and(v128.or(top, middle), bottom));
    const elsewhere = v128.and(columns, v128.or(Plane.nextColumn(columns), Plane.nextBand(columns)));
    // Taking one from a row with a cell clears only its lowest.
    const inRow = v128.and(cells, i32x4.sub(cells, v128.and(Plane.rowsOf(cells), Plane.mask(Slot.RowHeads))));
    return v128.or(v128.or(inBand, elsewhere), inRow);
  }

  /** The cells of a grid whose digit has the bit that `shift` moves to the top of its byte. */
  @inline static digitBit(grid: usize, shift: i32): v128 {
    const low = Plane.bitsAt(grid, shift) | (Plane.bitsAt(grid + 16, shift) << 16);
    const middle = Plane.bitsAt(grid + 32, shift) | (Plane.bitsAt(grid + 48, shift) << 16);
    const high = Plane.bitsAt(grid + 64, shift) | (Plane.bitsAt(grid + 80, shift) << 16);
    const bands = i32x4(low, (low >>> 27) | (middle << 5), (middle >>> 22) | (high << 10), 0);
    return v128.and(bands, Plane.mask(Slot.Band));
  }

  @inline private static bitsAt(at: usize, shift: i32): i32 {
    return i8x16.bitmask(i16x8.shl(v128.load(at), shift));
  }
}

/** Turns a grid of digits up to 9 into planes. False when two equal digits share a unit. */
export function loadPlanes(grid: Table<u8>, planes: usize): bool {
  const ones = Plane.digitBit(changetype<usize>(grid), 7);
  const twos = Plane.digitBit(changetype<usize>(grid), 6);
  const fours = Plane.digitBit(changetype<usize>(grid), 5);
  const eights = Plane.digitBit(changetype<usize>(grid), 4);
  const threes = v128.and(ones, twos);
  const lowBits = v128.or(ones, twos);
  const justOnes = v128.andnot(ones, v128.or(twos, eights));
  const justTwos = v128.andnot(twos, ones);
  v128.store(planes, v128.andnot(justOnes, fours));
  v128.store(planes, v128.andnot(justTwos, fours), 16);
  v128.store(planes, v128.andnot(threes, fours), 32);
  v128.store(planes, v128.andnot(fours, lowBits), 48);
  v128.store(planes, v128.and(justOnes, fours), 64);
  v128.store(planes, v128.and(justTwos, fours), 80);
  v128.store(planes, v128.and(threes, fours), 96);
  v128.store(planes, v128.andnot(eights, ones), 112);
  v128.store(planes, v128.and(eights, ones), 128);

  const empty = v128.andnot(Plane.mask(Slot.Band), v128.or(lowBits, v128.or(fours, eights)));
  let clashes = i32x4.splat(0);
  for (let at = planes; at < planes + PLANES_BYTES; at += 16) {
    const placed = v128.load(at);
    clashes = v128.or(clashes, Plane.clashes(placed));
    v128.store(at, v128.or(placed, empty));
  }
  return !v128.any_true(clashes);
}

/** Turns solved planes into a grid. */
export function storePlanes(planes: usize, grid: Table<u8>): void {
  for (let digit = 1; digit <= 9; digit++) {
    for (let band = 0; band < 3; band++) {
      let cells = load<i32>(planes + (digit - 1) * 16 + band * 4);
      for (let row = 0; row < 3; row++, cells &= cells - 1) grid.set(band * 27 + ctz(cells), <u8>digit);
    }
  }
}
