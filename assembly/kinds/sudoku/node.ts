// A state as rounds of forced moves see it: a frame as cells.ts draws it, then one vector of the digits placed in each
// box. A filled cell holds its digit, and an empty one its candidates. A smaller board leaves some fields empty.
import { Table } from "../../table";
import { Board } from "./board";
import { Cells, FIELD, FIELD_BITS } from "./cells";
import { FRAME_BYTES, Frame } from "./frame";

export const PLACED: i32 = 9;
export const NODE_BYTES: i32 = FRAME_BYTES + 16;

/** The node of the empty board. */
export const BLANK: usize = memory.data(NODE_BYTES, 16);
/** For each cell, a frame with the first bit of each peer's field, then a vector with the first bit of its own. */
const PEERS: usize = memory.data(81 * NODE_BYTES, 16);
/** For each cell, where its lane lies in a frame, and where its field starts in that lane. */
export const laneOffsets = changetype<Table<u8>>(memory.data(81, 16));
export const fieldShifts = changetype<Table<u8>>(memory.data(81, 16));

let laidOutCells = 0;

function layOut(): void {
  laidOutCells = Board.cells;
  memory.fill(BLANK, 0, NODE_BYTES);
  memory.fill(PEERS, 0, 81 * NODE_BYTES);
  for (let cell = 0; cell < Board.cells; cell++) {
    const row = cell / Board.side;
    const column = cell % Board.side;
    const place = (row % Board.boxHeight) * 3 + (column % Board.boxWidth);
    const lane = (row / Board.boxHeight) * 4;
    const shift = (column / Board.boxWidth) * FIELD_BITS;
    laneOffsets.set(cell, <u8>(place * 16 + lane));
    fieldShifts.set(cell, <u8>shift);
    setBits(BLANK + place * 16 + lane, (Board.allDigits >> 1) << shift);
    setBits(PEERS + cell * NODE_BYTES + FRAME_BYTES + lane, 1 << shift);
    for (let peer = 0; peer < Board.cells; peer++) {
      if ((Board.peers(cell, peer >> 6) >> u64(peer)) & 1)
        setBits(PEERS + peer * NODE_BYTES + place * 16 + lane, 1 << shift);
    }
  }
}

function setBits(at: usize, bits: i32): void {
  store<i32>(at, load<i32>(at) | bits);
}

@unmanaged
export class Node {
  /** A cell's digits, with bit d for digit d. */
  @inline static digits(node: usize, cell: i32): i32 {
    return ((load<i32>(node + laneOffsets.get(cell)) >> fieldShifts.get(cell)) & FIELD) << 1;
  }

  /** Copies a row of each box without one digit in the peers of a cell. */
  @inline static clearRow(from: usize, to: usize, peers: usize, shift: i32, offset: usize): void {
    const source = from + offset;
    const marks = peers + offset;
    v128.store(to + offset, v128.andnot(v128.load(source), i32x4.shl(v128.load(marks), shift)));
    v128.store(to + offset, v128.andnot(v128.load(source, 16), i32x4.shl(v128.load(marks, 16), shift)), 16);
    v128.store(to + offset, v128.andnot(v128.load(source, 32), i32x4.shl(v128.load(marks, 32), shift)), 32);
  }
}

/** Copies a node with one more cell filled. */
export function fillCell(from: usize, to: usize, cell: i32, digit: i32): void {
  const peers = PEERS + cell * NODE_BYTES;
  Node.clearRow(from, to, peers, digit - 1, 0);
  Node.clearRow(from, to, peers, digit - 1, 48);
  Node.clearRow(from, to, peers, digit - 1, 96);
  const own = Frame.get(peers, PLACED);
  const bit = i32x4.shl(own, digit - 1);
  const place = <i32>laneOffsets.get(cell) >> 4;
  Frame.set(to, place, v128.or(v128.andnot(Frame.get(to, place), Cells.fill(own)), bit));
  Frame.set(to, PLACED, v128.or(Frame.get(from, PLACED), bit));
}

export function loadNode(grid: Table<u8>, node: usize): void {
  if (laidOutCells !== Board.cells) layOut();
  memory.copy(node, BLANK, NODE_BYTES);
  for (let cell = 0; cell < Board.cells; cell++) {
    if (grid.get(cell) !== 0) fillCell(node, node, cell, grid.get(cell));
  }
}
