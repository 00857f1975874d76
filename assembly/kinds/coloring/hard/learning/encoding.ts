// The clauses that the learning search starts from.
import { MAX_VERTICES } from "../../../../abi";
import { Table } from "../../../../table";
import { Graph } from "../../graph";
import { Cliques, fullCliques, largest } from "../cliques";
import { Meter } from "../meter";
import { Clauses, commitAtRoot } from "./clauses";
import { Literal } from "./trail";

/** The vertices after the clique on which the other colours must first appear in order. */
const ORDERED_VERTICES: i32 = 32;
const PLACED: i32 = -MAX_VERTICES;

const ordered = changetype<Table<i32>>(memory.data(ORDERED_VERTICES * 4, 16));
/** For each vertex, its neighbours in the clique and in `ordered`. Negative once it is there itself. */
const links = changetype<Table<i32>>(memory.data(MAX_VERTICES * 4, 16));

export function encode(): void {
  links.clear(Graph.vertices);
  for (let color = 0; color < Cliques.size; color++) {
    place(largest.get(color));
    Clauses.push(Literal.has(largest.get(color), color));
    commitAtRoot();
  }
  orderSpareColors();
  for (let vertex = 0; vertex < Graph.vertices; vertex++) {
    for (let color = 0; color < Graph.colors; color++) Clauses.push(Literal.has(vertex, color));
    commitAtRoot();
  }
  for (let start = 0; start < Cliques.fullSlots; start += Graph.colors) requireAllColors(start);
}

/** A clique with as many vertices as colours has every colour, which resolution is slow to find out. */
function requireAllColors(start: i32): void {
  for (let color = 0; color < Graph.colors; color++) {
    for (let at = start; at < start + Graph.colors; at++)
      Clauses.push(Literal.has(fullCliques.get(at), color));
    commitAtRoot();
  }
}

/**
 * Breaks the symmetry of the colours outside the clique: each may appear only after the one before it (Van
 * Gelder, 2008).
 */
function orderSpareColors(): void {
  const count = min(ORDERED_VERTICES, Graph.vertices - Cliques.size);
  for (let index = 0; index < count && Cliques.size + 1 < Graph.colors; index++) {
    const vertex = mostLinked();
    place(vertex);
    ordered.set(index, vertex);
    for (let color = Cliques.size + 1; color < Graph.colors; color++) {
      Clauses.push(Literal.lacks(vertex, color));
      for (let earlier = 0; earlier < index; earlier++)
        Clauses.push(Literal.has(ordered.get(earlier), color - 1));
      commitAtRoot();
    }
  }
}

function place(vertex: i32): void {
  for (let other = 0; other < Graph.vertices; other++) {
    links.set(other, links.get(other) + <i32>(Graph.edgeMask(vertex, other) & 1));
  }
  links.set(vertex, PLACED);
  Meter.charge(Graph.vertices * 3);
}

function mostLinked(): i32 {
  let best = 0;
  for (let vertex = 1; vertex < Graph.vertices; vertex++) {
    if (links.get(vertex) > links.get(best)) best = vertex;
  }
  return best;
}
