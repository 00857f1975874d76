// Shrinks a state to its core, a graph with no colours given, and turns a colouring of the core back.
//
// The vertices that the state gives one colour merge into one, their leader, and the leaders form a
// clique. Any colouring of that graph then extends the state, once its colours are renamed.
import { MAX_COLORS, MAX_VERTICES } from "../../../abi";
import { Table } from "../../../table";
import { Graph } from "../graph";
import { Meter } from "./meter";
import { NO_VERTEX, SET_BYTES, VertexSet } from "./vertex-set";

const NEIGHBORS: usize = memory.data(MAX_VERTICES * SET_BYTES, 16);
export const core = changetype<VertexSet>(memory.data(SET_BYTES, 16));
/** The colours found so far for the merged graph, 0 for none. */
export const coreColors = changetype<Table<u8>>(memory.data(MAX_VERTICES, 16));

const around = changetype<VertexSet>(memory.data(SET_BYTES, 16));
const dominators = changetype<VertexSet>(memory.data(SET_BYTES, 16));
const leaders = changetype<Table<i32>>(memory.data((MAX_COLORS + 1) * 4, 16));
const names = changetype<Table<u8>>(memory.data(MAX_COLORS + 1, 16));
/** The vertices that left the core, in the order in which they did. */
const peeled = changetype<Table<i32>>(memory.data(MAX_VERTICES * 4, 16));
let peeledCount = 0;

const STEPS_PER_EDGE: i32 = 5;

/** A vertex's neighbours in the merged graph, whether they are still in the core or not. */
export function neighborsOf(vertex: i32): VertexSet {
  return VertexSet.at(NEIGHBORS, vertex);
}

/** Builds the core of `Graph` with this state, in which only the vertices below `end` need a colour. */
export function buildCore(state: Table<u8>, end: i32): void {
  VertexSet.words = Graph.words;
  core.clear();
  coreColors.clear(Graph.vertices);
  for (let color = 0; color <= Graph.colors; color++) leaders.set(color, NO_VERTEX);
  for (let vertex = 0; vertex < Graph.vertices; vertex++) {
    neighborsOf(vertex).clear();
    const color = state.get(vertex);
    if (color !== 0 && leaders.get(color) === NO_VERTEX) addLeader(vertex, color);
    if (color === 0 && vertex < end) core.add(vertex);
  }
  for (let vertex = 0; vertex < end; vertex++) {
    if (state.get(vertex) === 0) joinNeighbors(vertex, state);
  }
  peeledCount = 0;
  let shrinking: bool = true;
  while (shrinking && !Meter.exhausted) shrinking = peel();
}

function join(first: i32, second: i32): void {
  neighborsOf(first).add(second);
  neighborsOf(second).add(first);
}

function addLeader(vertex: i32, color: i32): void {
  for (let other = 1; other <= Graph.colors; other++) {
    if (leaders.get(other) !== NO_VERTEX) join(vertex, leaders.get(other));
  }
  leaders.set(color, vertex);
  core.add(vertex);
}

function joinNeighbors(vertex: i32, state: Table<u8>): void {
  for (let word = 0; word < Graph.words; word++) {
    for (let rest = Graph.neighbors(vertex, word); rest !== 0; rest &= rest - 1) {
      const other = word * 64 + <i32>ctz(rest);
      if (state.get(other) === 0) neighborsOf(vertex).add(other);
      else join(vertex, leaders.get(state.get(other)));
    }
  }
  Meter.charge(Graph.degree(vertex) * STEPS_PER_EDGE);
}

/** Takes out the vertices that are sure to have a colour left, however the rest is coloured. False if none is. */
function peel(): bool {
  const before = peeledCount;
  for (let vertex = core.first(); vertex !== NO_VERTEX; vertex = core.after(vertex)) {
    Meter.charge(10 + VertexSet.words);
    if (around.setCommon(neighborsOf(vertex), core) >= Graph.colors && !isDominated()) continue;
    core.remove(vertex);
    peeled.set(peeledCount++, vertex);
  }
  return peeledCount > before;
}

/** Whether a second vertex is next to all of `around`, so that the first can copy its colour. */
function isDominated(): bool {
  let candidates = core;
  for (let other = around.first(); other !== NO_VERTEX; other = around.after(other)) {
    Meter.charge(10 + VertexSet.words);
    if (dominators.setCommon(candidates, neighborsOf(other)) === 1) return false;
    candidates = dominators;
  }
  return true;
}

/** Once the core is coloured, writes a colouring of `Graph` that extends the state. */
export function extendColoring(state: Table<u8>, solution: Table<u8>): void {
  for (let index = peeledCount - 1; index >= 0; index--) colorGreedily(peeled.get(index));
  names.clear(MAX_COLORS + 1);
  for (let color = 1; color <= Graph.colors; color++) {
    if (leaders.get(color) !== NO_VERTEX) names.set(coreColors.get(leaders.get(color)), <u8>color);
  }
  // Other colours take the lowest free names, so that the highest colour tells how many are in use.
  let lastName = 0;
  for (let vertex = 0; vertex < Graph.vertices; vertex++) {
    const color = coreColors.get(vertex);
    if (color !== 0 && names.get(color) === 0) {
      do lastName++;
      while (leaders.get(lastName) !== NO_VERTEX);
      names.set(color, <u8>lastName);
    }
    solution.set(vertex, color === 0 ? state.get(vertex) : names.get(color));
  }
}

function colorGreedily(vertex: i32): void {
  const neighbors = neighborsOf(vertex);
  let taken: u64 = 0;
  for (let other = neighbors.first(); other !== NO_VERTEX; other = neighbors.after(other)) {
    if (coreColors.get(other) !== 0) taken |= u64(1) << u64(coreColors.get(other) - 1);
  }
  coreColors.set(vertex, <u8>(ctz(~taken) + 1));
}
