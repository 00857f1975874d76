// Puts one connected component of the core in the place of `Graph`, where all the searches read it.
import { MAX_VERTICES } from "../../../abi";
import { Table } from "../../../table";
import { adjacency, Graph, MAX_WORDS } from "../graph";
import { core, coreColors, neighborsOf } from "./core";
import { Meter } from "./meter";
import { NO_VERTEX, SET_BYTES, VertexSet } from "./vertex-set";

const savedAdjacency = changetype<Table<u64>>(memory.data(MAX_VERTICES * MAX_WORDS * 8, 16));
let savedVertices = 0;

/** The core's vertex for each vertex of the component, and the reverse. */
const members = changetype<Table<i32>>(memory.data(MAX_VERTICES * 4, 16));
const places = changetype<Table<i32>>(memory.data(MAX_VERTICES * 4, 16));
const degrees = changetype<Table<i32>>(memory.data(MAX_VERTICES * 4, 16));
const around = changetype<VertexSet>(memory.data(SET_BYTES, 16));

const STEPS_PER_EDGE: i32 = 6;

function resize(vertices: i32): void {
  Graph.vertices = vertices;
  Graph.words = (vertices + 63) >> 6;
}

export function saveGraph(): void {
  savedVertices = Graph.vertices;
  savedAdjacency.copyFrom(adjacency, Graph.vertices * Graph.words);
}

export function restoreGraph(): void {
  resize(savedVertices);
  adjacency.copyFrom(savedAdjacency, Graph.vertices * Graph.words);
}

/** Moves the component of its first vertex out of `waiting` and into `Graph`, numbered by falling degree. */
export function loadComponent(waiting: VertexSet): void {
  let count = 1;
  members.set(0, waiting.first());
  waiting.remove(members.get(0));
  for (let index = 0; index < count; index++) {
    const vertex = members.get(index);
    degrees.set(vertex, around.setCommon(neighborsOf(vertex), core));
    around.setCommon(around, waiting);
    for (let other = around.first(); other !== NO_VERTEX; other = around.after(other)) {
      waiting.remove(other);
      members.set(count++, other);
    }
    sortIn(index);
  }
  resize(count);
  adjacency.clear(count * Graph.words);
  for (let index = 0; index < count; index++) places.set(members.get(index), index);
  for (let index = 0; index < count; index++) copyEdges(index);
}

function sortIn(index: i32): void {
  const vertex = members.get(index);
  let place = index;
  for (; place > 0 && degrees.get(members.get(place - 1)) < degrees.get(vertex); place--) {
    members.set(place, members.get(place - 1));
  }
  members.set(place, vertex);
  Meter.charge(index - place);
}

function copyEdges(index: i32): void {
  const vertex = members.get(index);
  Meter.charge(around.setCommon(neighborsOf(vertex), core) * STEPS_PER_EDGE);
  for (let other = around.after(vertex); other !== NO_VERTEX; other = around.after(other)) {
    Graph.join(index, places.get(other));
  }
}

/** Records a colouring of the loaded component, which leaves the core. */
export function settleComponent(colors: Table<u8>): void {
  for (let index = 0; index < Graph.vertices; index++) {
    coreColors.set(members.get(index), colors.get(index));
    core.remove(members.get(index));
  }
}
