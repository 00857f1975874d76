// The largest cliques of `Graph`, by branch and bound on sets of vertices with a greedy colouring as the
// bound (Tomita and Seki, 2003; San Segundo et al., 2011). Any clique is of use, so it may stop early.
import { MAX_COLORS, MAX_VERTICES } from "../../../abi";
import { Table } from "../../../table";
import { Graph, MAX_WORDS } from "../graph";
import { Meter } from "./meter";

const LEVELS: i32 = MAX_COLORS + 2;
const FULL_CLIQUE_SLOTS: i32 = 1 << 14;
/** The search may take this many steps for each pair of vertices. */
const STEPS_PER_PAIR: i32 = 64;

/** The largest clique found; of equals, the one with the most neighbours. */
export const largest = changetype<Table<i32>>(memory.data(LEVELS * 4, 16));
/** Cliques with as many vertices as there are colours, end to end. */
export const fullCliques = changetype<Table<i32>>(memory.data(FULL_CLIQUE_SLOTS * 4, 16));

const chosen = changetype<Table<i32>>(memory.data(LEVELS * 4, 16));
/** For each size of `chosen`, the vertices next to all of it. */
const candidates = changetype<Table<u64>>(memory.data(LEVELS * MAX_WORDS * 8, 16));
/** For each size, the candidates in the order of their greedy colour: that colour times `MAX_VERTICES`, plus the vertex. */
const ranked = changetype<Table<i32>>(memory.data(LEVELS * MAX_VERTICES * 4, 16));
const unranked = changetype<Table<u64>>(memory.data(MAX_WORDS * 8, 16));
const compatible = changetype<Table<u64>>(memory.data(MAX_WORDS * 8, 16));

let largestDegrees = 0;
let stopAt: i64 = 0;

@unmanaged
export class Cliques {
  /** The size of `largest`: at most one more than the number of colours. */
  static size: i32 = 0;
  /** The entries in `fullCliques`. */
  static fullSlots: i32 = 0;
}

export function findCliques(): void {
  Cliques.size = 0;
  Cliques.fullSlots = 0;
  stopAt = min(Meter.limit, Meter.spent + Graph.vertices * Graph.vertices * STEPS_PER_PAIR);
  for (let word = 0; word < Graph.words; word++) {
    candidates.set(word, u64.MAX_VALUE >> <u64>max(0, word * 64 + 64 - Graph.vertices));
  }
  grow(0);
}

function grow(size: i32): void {
  const count = size > Graph.colors ? 0 : rankCandidates(size);
  if (count === 0) record(size);
  const words = Graph.words;
  for (let index = count - 1; index >= 0; index--) {
    const entry = ranked.get(size * MAX_VERTICES + index);
    // A clique has one vertex of a colour at most, and those that remain have no higher colour than this.
    if (size + entry / MAX_VERTICES < Cliques.size) return;
    if (Cliques.size > Graph.colors || Meter.spent >= stopAt) return;
    const vertex = entry % MAX_VERTICES;
    chosen.set(size, vertex);
    for (let word = 0; word < words; word++) {
      const others = candidates.get(size * words + word) & ~(u64(word === vertex >> 6) << u64(vertex));
      candidates.set(size * words + word, others);
      candidates.set((size + 1) * words + word, others & Graph.neighbors(vertex, word));
    }
    grow(size + 1);
  }
}

function rankCandidates(size: i32): i32 {
  const words = Graph.words;
  let total = 0;
  for (let word = 0; word < words; word++) {
    unranked.set(word, candidates.get(size * words + word));
    total += <i32>popcnt(unranked.get(word));
  }
  for (let count = 0, color = 1; count < total; color++) {
    for (let word = 0; word < words; word++) compatible.set(word, unranked.get(word));
    for (let word = 0; word < words; word++) {
      while (compatible.get(word) !== 0) {
        const vertex = word * 64 + <i32>ctz(compatible.get(word));
        ranked.set(size * MAX_VERTICES + count++, color * MAX_VERTICES + vertex);
        unranked.set(word, unranked.get(word) ^ (u64(1) << u64(vertex)));
        for (let later = word; later < words; later++) {
          compatible.set(
            later,
            compatible.get(later) & unranked.get(later) & ~Graph.neighbors(vertex, later),
          );
        }
      }
    }
  }
  Meter.charge((total + 2) * (10 + words));
  return total;
}

function record(size: i32): void {
  if (size < Cliques.size) return;
  Meter.charge(size * (2 + Graph.words));
  let degrees = 0;
  for (let index = 0; index < size; index++) degrees += Graph.degree(chosen.get(index));
  if (size > Cliques.size || degrees > largestDegrees) {
    largest.copyFrom(chosen, size);
    largestDegrees = degrees;
    Cliques.size = size;
  }
  if (size !== Graph.colors || Cliques.fullSlots + size > FULL_CLIQUE_SLOTS) return;
  for (let index = 0; index < size; index++) fullCliques.set(Cliques.fullSlots++, chosen.get(index));
}
