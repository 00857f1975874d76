// The nodes of the defined tree.
import { MAX_VERTICES } from "../../abi";
import { path } from "../../search/rules";
import { Table } from "../../table";
import { BULK_LEVELS, laterNeighbors } from "./count";
import { Graph, root } from "./graph";
import { working } from "./solver";

// The vertices that the root leaves uncoloured are numbered by the depth at which the tree colours
// them: their "turn". For each depth, `banned` holds for each turn from there on the colours among that
// vertex's neighbours (bit c - 1 for colour c). `edges` is laid out alike, with all ones for an edge.
const SQUARE_BYTES: i32 = (MAX_VERTICES + 2) * (MAX_VERTICES + 4) * 8;
export const banned = changetype<Table<u64>>(memory.data(SQUARE_BYTES, 16));
export const edges = changetype<Table<u64>>(memory.data(SQUARE_BYTES, 16));
const vertexAt = changetype<Table<i32>>(memory.data(MAX_VERTICES * 4, 16));
/** For each depth, the colours that a move may take: up to one more than the highest in use. */
export const offered = changetype<Table<u64>>(memory.data((MAX_VERTICES + 2) * 8, 16));
export const pending = changetype<Table<u64>>(memory.data((MAX_VERTICES + 2) * 8, 16));

export let height = 0;
export let stride = 0;
export let allColors: u64 = 0;

function colorsUpTo(highest: i32): u64 {
  return u64.MAX_VALUE >> <u64>(64 - min(highest, 64));
}

export function freeColors(depth: i32, turn: i32): u64 {
  return offered.get(depth) & ~banned.get(depth * stride + turn);
}

/** A node as count.ts takes it. */
export function packedColors(depth: i32): u64 {
  let packed: u64 = 0;
  for (let turn = height - 1; turn >= depth; turn--) packed = (packed << 8) | freeColors(depth, turn);
  return packed;
}

function packLastEdges(): void {
  for (let turn = max(0, height - BULK_LEVELS); turn < height; turn++) {
    let packed: u64 = 0;
    for (let later = height - 1; later > turn; later--)
      packed = (packed << 8) | (edges.get(turn * stride + later) & 1);
    laterNeighbors.set(height - turn, packed);
  }
}

export function colorNode(depth: i32): void {
  working.copyFrom(root, Graph.vertices);
  for (let step = 0; step < depth; step++) {
    working.set(vertexAt.get(path.get(step) >> 6), <u8>((path.get(step) & 63) + 1));
  }
}

export function prepareTree(): i32 {
  height = 0;
  let used: u64 = 0;
  for (let vertex = 0; vertex < Graph.vertices; vertex++) {
    if (root.get(vertex) === 0) vertexAt.set(height++, vertex);
    else used |= u64(1) << u64(root.get(vertex) - 1);
  }
  stride = height + 2;
  allColors = colorsUpTo(Graph.colors);
  offered.set(0, allColors & colorsUpTo(65 - <i32>clz(used)));
  for (let turn = 0; turn < height; turn++) {
    const vertex = vertexAt.get(turn);
    let colors: u64 = 0;
    for (let other = 0; used !== 0 && other < Graph.vertices; other++) {
      if (root.get(other) !== 0)
        colors |= Graph.edgeMask(vertex, other) & (u64(1) << u64(root.get(other) - 1));
    }
    banned.set(turn, colors);
    for (let other = 0; other < height; other++) {
      edges.set(turn * stride + other, Graph.edgeMask(vertex, vertexAt.get(other)));
    }
  }
  packLastEdges();
  return height;
}
