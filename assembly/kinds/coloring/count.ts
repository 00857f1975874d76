// Counts the last levels of a tree a level at a time, once all colours are on offer.
//
// A node is the free colours of the vertices that it has still to colour, a byte each, with the next one lowest:
//   ... | third | second | next        A move drops that byte, and clears its colour in each neighbour's.
import { Below } from "../../search/below";
import { alive, countAlive, legal, listChildren, MAX_NODES, moves } from "../../search/levels";
import { Table } from "../../table";

export const BULK_LEVELS: i32 = 8;
export const BULK_COLORS: i32 = 8;
const BYTE: u64 = 0xff;

/** For each number of vertices left, bit 0 of the byte of each later neighbour of the next one. */
export const laterNeighbors = changetype<Table<u64>>(memory.data((BULK_LEVELS + 1) * 8, 16));
const free = changetype<Table<u64>>(memory.data(MAX_NODES * 8, 16));

/** Fills `Below` for the last two vertices, from their free colours. `tied` is all ones if they have an edge. */
export function countTwoVertices(first: u64, second: u64, tied: u64): void {
  const children = <i32>popcnt(first);
  const choices = <i32>popcnt(second);
  const solutions = children * choices - <i32>popcnt(first & second & tied);
  Below.set(children + solutions, solutions + select<i32>(children, solutions, choices > 1), solutions);
}

/** Fills `Below` for a node with more than two vertices `left`. False when its subtree is too large. */
export function countSubtree(root: u64, left: i32): bool {
  free.set(0, root);
  legal.set(0, <u16>(root & BYTE));
  let first = 0;
  let end = 1;
  for (let level = left; level > 2; level--) {
    const listed = listChildren(first, end);
    if (listed > MAX_NODES) return false;
    const neighbors = laterNeighbors.get(level);
    for (let node = end; node < listed; node++) {
      const move = moves.get(node);
      const colors = (free.get(move >> 16) >> 8) & ~(neighbors << (<u64>ctz(move)));
      free.set(node, colors);
      legal.set(node, <u16>(colors & BYTE));
    }
    first = end;
    end = listed;
  }
  countFromLastPairs(first, end);
  return true;
}

function countFromLastPairs(first: i32, end: i32): void {
  const tied = 0 - laterNeighbors.get(2);
  let nodes = end - 1;
  let solvable = 0;
  let solutions = 0;
  for (let node = first; node < end; node++) {
    inline.always(countTwoVertices(free.get(node) & BYTE, free.get(node) >> 8, tied));
    nodes += Below.nodes;
    solvable += Below.solvable;
    solutions += Below.solutions;
    alive.set(node, u8(Below.solutions > 0));
  }
  Below.set(nodes, solutions === 0 ? 0 : solvable + countAlive(first, end), solutions);
}
