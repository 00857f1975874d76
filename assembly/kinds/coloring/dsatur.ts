// DSATUR (Brelaz, 1979) on sets of vertices. A vertex's saturation, the number of colours among its
// neighbours, is bit-sliced: one set for each binary digit, so all vertices count up at once.
//
//    a frame, for each word of 64 vertices:   uncoloured | digit 0 | digit 1 | ... | digit 6
import { MAX_COLORS, MAX_VERTICES } from "../../abi";
import { Search } from "../../search/search";
import { Table } from "../../table";
import { adjacency, Graph, MAX_WORDS, Narrow, Wide, Width } from "./graph";

const SLOTS_PER_WORD: i32 = 8;
const frames = changetype<Table<u64>>(memory.data((MAX_VERTICES + 2) * MAX_WORDS * SLOTS_PER_WORD * 8, 16));
/** For each colour, the vertices next to one of that colour. */
const banned = changetype<Table<u64>>(memory.data((MAX_COLORS + 1) * MAX_WORDS * 8, 16));
/** What each level added to `banned`, to take it out again. */
const added = changetype<Table<u64>>(memory.data((MAX_VERTICES + 1) * MAX_WORDS * 8, 16));
const ties = changetype<Table<u64>>(memory.data(MAX_WORDS * 8, 16));
const degrees = changetype<Table<i32>>(memory.data(MAX_VERTICES * 4, 16));

/** The colouring that the search starts from and works on. */
export const working = changetype<Table<u8>>(memory.data(MAX_VERTICES + 16, 16));
export const witness = changetype<Table<u8>>(memory.data(MAX_VERTICES + 16, 16));

let highestAtStart = 0;
let stagedEnd = 0;
let refill: () => bool = (): bool => false;

/** The narrow solver also has only four digits for a saturation. */
function isNarrow(): bool {
  return Graph.words === 1 && Graph.colors < 16;
}

@unmanaged
class Shape {
  @inline static digits<W>(): i32 {
    return sizeof<W>() === sizeof<Narrow>() ? 4 : 7;
  }

  @inline static frame<W>(level: i32, word: i32): i32 {
    return (level * Width.words<W>() + word) * SLOTS_PER_WORD;
  }

  /** Copies one word of a frame, with one more colour next to each of `vertices`. */
  @inline static saturate<W>(from: i32, to: i32, vertices: u64): void {
    let carry = vertices;
    for (let digit = 1; digit <= Shape.digits<W>(); digit++) {
      const bits = frames.get(from + digit);
      frames.set(to + digit, bits ^ carry);
      carry &= bits;
    }
  }
}

/** Readies `working` for one search, in which only the vertices below `end` need a colour. False when it breaks a rule. */
export function stageColors(end: i32): bool {
  return isNarrow() ? stage<Narrow>(end) : stage<Wide>(end);
}

/** Takes back the colours that a search left in `working`, and gives the `end` that it was staged with. */
export function unstage(): i32 {
  for (let word = 0; word < Graph.words; word++) {
    for (let rest = frames.get(Shape.frame<Wide>(0, word)); rest !== 0; rest &= rest - 1) {
      working.set(word * 64 + <i32>ctz(rest), 0);
    }
  }
  return stagedEnd;
}

/** Estimates the nanoseconds that one node takes. */
export function dsaturSteps(): i32 {
  return isNarrow() ? 25 : 40 + 25 * Graph.words + Graph.colors;
}

/** Searches from the staged colouring. Out of nodes, it calls `onSpent`, which may add some and return true. */
export function dsatur(onSpent: () => bool): void {
  refill = onSpent;
  if (isNarrow()) {
    descend<Narrow>(0, highestAtStart);
    return;
  }
  for (let vertex = 0; vertex < Graph.vertices; vertex++) degrees.set(vertex, Graph.degree(vertex));
  descend<Wide>(0, highestAtStart);
}

function stage<W>(end: i32): bool {
  const words = Width.words<W>();
  const colors = Graph.colors;
  for (let index = 0; index < (colors + 1) * words; index++) banned.set(index, 0);
  let highest = 0;
  let clashes: u64 = 0;
  for (let word = 0; word < words; word++) {
    let uncolored: u64 = 0;
    for (let vertex = word * 64; vertex < min(Graph.vertices, word * 64 + 64); vertex++) {
      const color = <i32>working.get(vertex);
      if (color > colors) return false;
      highest = max(highest, color);
      uncolored |= u64(color === 0 && vertex < end) << u64(vertex);
      clashes |= (banned.get(color * words + word) >> <u64>vertex) & u64(color !== 0);
      // Colour 0 has a set too, which saves a branch and is never read.
      for (let other = 0; other < words; other++) {
        banned.set(
          color * words + other,
          banned.get(color * words + other) | adjacency.get(vertex * words + other),
        );
      }
    }
    frames.set(Shape.frame<W>(0, word), uncolored);
  }
  for (let word = 0; word < words; word++) {
    const frame = Shape.frame<W>(0, word);
    for (let digit = 1; digit <= Shape.digits<W>(); digit++) frames.set(frame + digit, 0);
    for (let color = 1; color <= highest; color++)
      Shape.saturate<W>(frame, frame, banned.get(color * words + word));
  }
  highestAtStart = highest;
  stagedEnd = end;
  return clashes === 0;
}

/** The most saturated uncoloured vertex, or -1 when there is none. */
function chooseVertex<W>(level: i32): i32 {
  if (sizeof<W>() === sizeof<Narrow>()) {
    const frame = Shape.frame<W>(level, 0);
    let best = frames.get(frame);
    for (let digit = Shape.digits<W>(); digit >= 1; digit--) {
      const higher = best & frames.get(frame + digit);
      best = select<u64>(higher, best, higher !== 0);
    }
    return best === 0 ? -1 : <i32>ctz(best);
  }
  for (let word = 0; word < Graph.words; word++) ties.set(word, frames.get(Shape.frame<W>(level, word)));
  for (let digit = 32 - clz(Graph.colors); digit >= 1; digit--) {
    let any: u64 = 0;
    for (let word = 0; word < Graph.words; word++)
      any |= ties.get(word) & frames.get(Shape.frame<W>(level, word) + digit);
    if (any === 0) continue;
    for (let word = 0; word < Graph.words; word++) {
      ties.set(word, ties.get(word) & frames.get(Shape.frame<W>(level, word) + digit));
    }
  }
  let best = -1;
  for (let word = 0; word < Graph.words; word++) {
    for (let rest = ties.get(word); rest !== 0; rest &= rest - 1) {
      const vertex = word * 64 + <i32>ctz(rest);
      best = max(best, degrees.get(vertex) * MAX_VERTICES + vertex);
    }
  }
  return best < 0 ? -1 : best % MAX_VERTICES;
}

/** Unused colours are interchangeable, so only the first above `highest` is tried. The defined tree does the same. */
function descend<W>(level: i32, highest: i32): void {
  if (!Search.spend() && !refill()) return;
  const words = Width.words<W>();
  const vertex = inline.always(chooseVertex<W>(level));
  if (vertex < 0) {
    if (Search.found++ === 0) witness.copyFrom(working, Graph.vertices);
    return;
  }
  const home = vertex >> 6;
  let free: u64 = 0;
  for (let color = min(highest + 1, Graph.colors); color >= 1; color--) {
    free = (free << 1) | (~(banned.get(color * words + home) >> <u64>vertex) & 1);
  }
  for (; free !== 0; free &= free - 1) {
    const color = <i32>ctz(free) + 1;
    working.set(vertex, <u8>color);
    for (let word = 0; word < words; word++) {
      const from = Shape.frame<W>(level, word);
      const to = Shape.frame<W>(level + 1, word);
      const fresh = adjacency.get(vertex * words + word) & ~banned.get(color * words + word);
      added.set(level * words + word, fresh);
      banned.set(color * words + word, banned.get(color * words + word) | fresh);
      frames.set(to, frames.get(from) & ~(u64(word === home) << u64(vertex)));
      Shape.saturate<W>(from, to, fresh);
    }
    descend<W>(level + 1, max(highest, color));
    if (Search.over) return;
    for (let word = 0; word < words; word++) {
      banned.set(color * words + word, banned.get(color * words + word) ^ added.get(level * words + word));
    }
  }
}
