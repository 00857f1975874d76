// Counts a subtree a level at a time.
//
// A node keeps the digits placed since the subtree's root, as fields of nine bits in two 64-bit lanes.
// Cells are filled in row order, so only the current row and the current band's boxes need a field:
//   lane 0: columns 0-6      lane 1: columns 7-8, three boxes, the row
import { Below } from "../../search/below";
import { alive, countAlive, legal, listChildren, MAX_NODES, moves } from "../../search/levels";
import { Table } from "../../table";
import { Board } from "./board";

const FIELDS_PER_LANE: i32 = 7;
const FIRST_BOX: i32 = 9;
const ROW: i32 = 12;
/** The bits of lane 1 that outlast a row, and a band. A field's digits start at its bit 1. */
const OUTLASTS_ROW: u64 = (1 << 46) - 1;
const OUTLASTS_BAND: u64 = (1 << 19) - 1;

/** Each node's fields. */
const placed = changetype<Table<v128>>(memory.data(MAX_NODES * 16, 16));

const enum Step {
  Starts,
  Kept,
  Bytes,
  Lifts,
}

/** Holds the vectors that all nodes of a level share. As locals, V8 would compute them again for every node. */
const step = changetype<Table<v128>>(memory.data(4 * 16, 16));

/** Bit 0 of a field. */
function startOf(field: i32): v128 {
  const bit = u64(1) << u64(9 * (field % FIELDS_PER_LANE));
  return field < FIELDS_PER_LANE ? i64x2(bit, 0) : i64x2(0, bit);
}

/** A swizzle that puts in one 16-bit lane the two bytes that hold a field's digits. */
function bytesOf(field: i32): i16 {
  const byte = 8 * (field / FIELDS_PER_LANE) + ((9 * (field % FIELDS_PER_LANE) + 1) >> 3);
  return <i16>(byte | ((byte + 1) << 8));
}

/** The factor that moves those digits to the top of their lane. */
function liftOf(field: i32): i16 {
  return <i16>(i32(128) >> ((9 * (field % FIELDS_PER_LANE) + 1) & 7));
}

/** Fills `step` for the level that fills `cell`, where `next` is the blank after it. */
function planStep(cell: i32, next: i32): void {
  const column = Board.unit(cell, 1) - 9;
  const box = FIRST_BOX + column / Board.boxWidth;
  step.set(Step.Starts, v128.or(v128.or(startOf(column), startOf(box)), startOf(ROW)));

  const row = Board.unit(cell, 0);
  const nextRow = Board.unit(next, 0);
  const inBand = row / Board.boxHeight === nextRow / Board.boxHeight;
  step.set(Step.Kept, i64x2(-1, row === nextRow ? u64.MAX_VALUE : inBand ? OUTLASTS_ROW : OUTLASTS_BAND));

  const nextColumn = Board.unit(next, 1) - 9;
  const nextBox = FIRST_BOX + nextColumn / Board.boxWidth;
  step.set(Step.Bytes, i16x8(bytesOf(nextColumn), bytesOf(nextBox), bytesOf(ROW), 0, 0, 0, 0, 0));
  step.set(Step.Lifts, i16x8(liftOf(nextColumn), liftOf(nextBox), liftOf(ROW), 0, 0, 0, 0, 0));
}

/** Builds the nodes from `first` to `end`. `allowed` is the digits that the root leaves the next blank. */
function playMoves(first: i32, end: i32, allowed: i32): void {
  const starts = step.get(Step.Starts);
  const kept = step.get(Step.Kept);
  const bytes = step.get(Step.Bytes);
  const lifts = step.get(Step.Lifts);
  for (let node = first; node < end; node++) {
    const move = moves.get(node);
    const fields = v128.and(v128.or(placed.get(move >> 16), i64x2.shl(starts, ctz(move))), kept);
    placed.set(node, fields);
    const used = i64x2.extract_lane(i16x8.mul(i8x16.swizzle(fields, bytes), lifts), 0);
    legal.set(node, <u16>(allowed & ~(<i32>(used | (used >> 16) | (used >> 32)) >> 6)));
  }
}

/** Counts the nodes without the root that are above a solution. The last level's parents lie from `first` to `end`. */
function countAncestors(first: i32, end: i32): i32 {
  for (let node = first; node < end; node++) alive.set(node, u8(legal.get(node) !== 0));
  return countAlive(first, end);
}

/** Fills `Below` for a node above the last level. False when its subtree is too large. */
export function countSubtree(units: usize, blanks: Table<u8>, depth: i32, height: i32): bool {
  placed.set(0, i64x2.splat(0));
  legal.set(0, <u16>Board.candidates(units, blanks.get(depth)));
  let first = 0;
  let end = 1;
  while (true) {
    const listed = listChildren(first, end);
    if (listed === end || depth === height - 1) {
      const solutions = listed - end;
      Below.set(listed - 1, solutions === 0 ? 0 : solutions + countAncestors(first, end), solutions);
      return true;
    }
    if (listed > MAX_NODES) return false;
    const next = blanks.get(depth + 1);
    planStep(blanks.get(depth), next);
    playMoves(end, listed, Board.candidates(units, next));
    first = end;
    end = listed;
    depth++;
  }
}
