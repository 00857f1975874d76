// A subtree, counted a level at a time. A depth-first walk mispredicts a branch at nearly every node,
// where these loops branch only on their length. Nodes are numbered level after level, from 0 at the root.
import { Table } from "../table";

export const MAX_NODES: i32 = 1 << 15;
const MAX_CHILDREN: i32 = 9;
const CHOICES: i32 = 0xffff;

/** For each node, one bit for each of its children. */
export const legal = changetype<Table<u16>>(memory.data(MAX_NODES * 2, 16));
/** The move that made each node: its parent times 2^16, with its choice as the lowest set bit. */
export const moves = changetype<Table<i32>>(memory.data((MAX_NODES * (MAX_CHILDREN + 1) + 4) * 4, 16));
/** 1 for a node with a solution below it. */
export const alive = changetype<Table<u8>>(memory.data(MAX_NODES, 16));

/** Lists the children of the nodes from `first` to `end` after those, and gives where they end. */
export function listChildren(first: i32, end: i32): i32 {
  let listed = end;
  for (let node = first; node < end; node++) {
    let move = (node << 16) | legal.get(node);
    let at = listed;
    listed += popcnt(move & CHOICES);
    // Three cover nearly every node, and the next node writes over those that are too many.
    do {
      const slot = changetype<usize>(moves) + <usize>(at << 2);
      store<i32>(slot, move);
      move &= move - 1;
      store<i32>(slot, move, 4);
      move &= move - 1;
      store<i32>(slot, move, 8);
      move &= move - 1;
      at += 3;
    } while (at < listed);
  }
  return listed;
}

/** Counts the live nodes without the root, given `alive` for the lowest level, from `first` to `end`. */
export function countAlive(first: i32, end: i32): i32 {
  alive.clear(first);
  let count = 0;
  for (let node = end - 1; node > 0; node--) {
    const parent = moves.get(node) >> 16;
    alive.set(parent, alive.get(parent) | alive.get(node));
    count += alive.get(node);
  }
  return count;
}
