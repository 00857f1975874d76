// The Sudoku's side of the sampler: nodes that are reached in any order, as node.ts lays them out.
import { Random } from "../../random";
import { moveList, path } from "../../search/rules";
import { Table } from "../../table";
import { GRID_BYTES, root } from "./board";
import { solution } from "./generator";
import { fillCell, loadNode, NODE_BYTES, Node } from "./node";
import { playRounds } from "./rounds";

const NODES: usize = memory.data(NODE_BYTES * 84, 16);
/** The empty cells of the root, in the order that the last walk along the guide left them in. */
const order = changetype<Table<u8>>(memory.data(GRID_BYTES, 16));
let blankCount = 0;

export function node(depth: i32): usize {
  return NODES + <usize>(depth * NODE_BYTES);
}

export function beginSampling(blanks: Table<u8>, count: i32): void {
  loadNode(root, NODES);
  order.copyFrom(blanks, count);
  blankCount = count;
}

export function advance(depth: i32, move: i32): void {
  path.set(depth, move);
  inline.always(fillCell(node(depth), node(depth + 1), move >> 4, move & 15));
}

export function followGuide(depth: i32, random: Random): void {
  for (let step = 0; step < depth; step++) {
    const index = step + random.below(blankCount - step);
    const cell = order.get(index);
    order.set(index, order.get(step));
    order.set(step, cell);
    advance(step, ((<i32>cell) << 4) | solution.get(cell));
  }
}

export function listOpenMoves(depth: i32, rounds: i32): i32 {
  const ahead = playRounds(node(depth), rounds);
  let count = 0;
  for (let blank = 0; blank < blankCount; blank++) {
    const cell = <i32>order.get(blank);
    let digits = Node.digits(ahead, cell);
    if (popcnt(digits) < 2) continue;
    for (; digits !== 0; digits &= digits - 1) moveList.set(count++, (cell << 4) | ctz(digits));
  }
  return count;
}
