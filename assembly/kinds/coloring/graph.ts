import { MAX_COLORS, MAX_VERTICES } from "../../abi";
import { combine, mix } from "../../random";
import { Table } from "../../table";
import { Char, In } from "../../text/input";
import { Out } from "../../text/output";
import { Pairs } from "../../text/pairs";

export const MAX_WORDS: i32 = MAX_VERTICES / 64;

/** For each vertex, the set of its neighbours in `Graph.words` words. */
export const adjacency = changetype<Table<u64>>(memory.data(MAX_VERTICES * MAX_WORDS * 8, 16));
/** The colour of each vertex at the root, 0 for none. */
export const root = changetype<Table<u8>>(memory.data(MAX_VERTICES + 16, 16));

const hashes = changetype<Table<u64>>(memory.data(MAX_VERTICES * 8, 16));
const nextHashes = changetype<Table<u64>>(memory.data(MAX_VERTICES * 8, 16));
const REFINEMENTS: i32 = 3;

@unmanaged
export class Graph {
  static vertices: i32 = 0;
  static colors: i32 = 0;
  static words: i32 = 0;

  static reset(vertices: i32, colors: i32): void {
    Graph.vertices = vertices;
    Graph.colors = colors;
    Graph.words = (vertices + 63) >> 6;
    adjacency.clear(vertices * Graph.words);
    root.clear(vertices);
  }

  /** Adds the edge if `present` is 1. */
  @inline static join(first: i32, second: i32, present: u64 = 1): void {
    const forward = first * Graph.words + (second >> 6);
    adjacency.set(forward, adjacency.get(forward) | (present << u64(second)));
    const back = second * Graph.words + (first >> 6);
    adjacency.set(back, adjacency.get(back) | (present << u64(first)));
  }

  @inline static neighbors(vertex: i32, word: i32): u64 {
    return adjacency.get(vertex * Graph.words + word);
  }

  @inline static degree(vertex: i32): i32 {
    let degree = 0;
    for (let word = 0; word < Graph.words; word++) degree += <i32>popcnt(Graph.neighbors(vertex, word));
    return degree;
  }

  /** All ones if there is an edge, else zero. */
  @inline static edgeMask(first: i32, second: i32): u64 {
    return 0 - ((Graph.neighbors(first, second >> 6) >> <u64>second) & 1);
  }
}

/** These type arguments compile a function twice: for a graph of one word, whose loops then fall away, and for any. */
export type Narrow = u8;
export type Wide = u16;

@unmanaged
export class Width {
  @inline static words<W>(): i32 {
    return sizeof<W>() === sizeof<Narrow>() ? 1 : Graph.words;
  }
}

/** Adds the edges just taken to a graph of one word. */
function joinPairs(): bool {
  const vertices = Graph.vertices;
  for (let dashes = Pairs.dashes, ends = Pairs.ends; ends !== 0; dashes &= dashes - 1, ends &= ends - 1) {
    const first = Pairs.before(dashes);
    const second = Pairs.before(ends);
    if (first >= vertices || second >= vertices || first === second) return false;
    adjacency.set(first, adjacency.get(first) | (u64(1) << u64(second)));
    adjacency.set(second, adjacency.get(second) | (u64(1) << u64(first)));
  }
  return true;
}

export function readGraph(end: usize): bool {
  if (!In.takeText("n=")) return false;
  const vertices = In.small();
  if (!In.takeText(" k=")) return false;
  const colors = In.small();
  if (vertices < 1 || vertices > MAX_VERTICES || colors < 1 || colors > MAX_COLORS) return false;
  Graph.reset(vertices, colors);
  while (Graph.words === 1 && Pairs.take(end)) if (!joinPairs()) return false;
  while (In.at < end) {
    if (!In.take(Char.Space)) return false;
    const first = In.small();
    if (!In.take(Char.Minus)) return false;
    const second = In.small();
    if (max(<u32>first, <u32>second) >= <u32>vertices || first === second) return false;
    Graph.join(first, second);
  }
  return true;
}

export function writeGraph(): void {
  Out.text("n=");
  Out.number(Graph.vertices);
  Out.text(" k=");
  Out.number(Graph.colors);
  for (let vertex = 0; vertex < Graph.vertices; vertex++) {
    let above = u64(-2) << u64(vertex);
    for (let word = vertex >> 6; word < Graph.words; word++, above = -1) {
      for (let rest = Graph.neighbors(vertex, word) & above; rest !== 0; rest &= rest - 1) {
        Out.byte(Char.Space);
        Out.number(vertex);
        Out.byte(Char.Minus);
        Out.number(word * 64 + <i32>ctz(rest));
      }
    }
  }
}

export function readColors(): bool {
  for (let vertex = 0; vertex < Graph.vertices; vertex++) {
    if (vertex > 0 && !In.take(Char.Space)) return false;
    // Nearly every colour has one digit, and a branch that guesses so need not wait for the length.
    if (In.atDigit() && <i32>load<u8>(In.at + 1) === Char.Space) {
      root.set(vertex, load<u8>(In.at++) - <u8>Char.Zero);
      continue;
    }
    const color = In.small();
    if (color < 0) return false;
    root.set(vertex, <u8>min(color, MAX_COLORS + 1));
  }
  return true;
}

export function writeColors(colors: Table<u8>): void {
  for (let vertex = 0; vertex < Graph.vertices; vertex++) {
    Out.small(colors.get(vertex));
    Out.byte(Char.Space);
  }
  Out.at--;
}

/**
 * Colour refinement over the edges, each weighed by the triangles on it, which tells most regular
 * graphs apart too. The number of colours is left out: a graph with a looser bound is the same problem.
 */
export function fingerprint(): u64 {
  hashes.clear(Graph.vertices);
  let total: u64 = 0;
  for (let round = 0; round < REFINEMENTS; round++) {
    total = 0;
    for (let vertex = 0; vertex < Graph.vertices; vertex++) {
      let sum = hashes.get(vertex) + 1;
      for (let word = 0; word < Graph.words; word++) {
        for (let rest = Graph.neighbors(vertex, word); rest !== 0; rest &= rest - 1) {
          const neighbor = word * 64 + <i32>ctz(rest);
          sum += combine(hashes.get(neighbor), commonNeighbors(vertex, neighbor));
        }
      }
      nextHashes.set(vertex, mix(sum));
      total += nextHashes.get(vertex);
    }
    hashes.copyFrom(nextHashes, Graph.vertices);
  }
  return mix(total);
}

function commonNeighbors(first: i32, second: i32): u64 {
  let count: u64 = 0;
  for (let word = 0; word < Graph.words; word++) {
    count += popcnt(Graph.neighbors(first, word) & Graph.neighbors(second, word));
  }
  return count;
}
