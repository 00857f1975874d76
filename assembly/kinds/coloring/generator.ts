import { MAX_COLORS, MAX_VERTICES, Status, sizeAt } from "../../abi";
import { binomial, Random, subset } from "../../random";
import { Search } from "../../search/search";
import { Table } from "../../table";
import { Graph } from "./graph";
import { solveStaged, stageColors, witness, working } from "./solver";

const enum Size {
  Vertices,
  Edges,
  /** 0 lets the graph have the chromatic number that it happens to have. */
  Colors,
}

/** The nodes that proving the chromatic number may take, before a clique is planted as the proof. */
const PROOF_BUDGET: i64 = 7_000;
const COST_PER_PAIR: i32 = 4;

/** A colouring with the fewest colours. */
export const best = changetype<Table<u8>>(memory.data(MAX_VERTICES + 16, 16));
const order = changetype<Table<i32>>(memory.data(MAX_VERTICES * 4, 16));

function pairsOf(vertices: i32): i32 {
  return (vertices * (vertices - 1)) / 2;
}

export function space(): f64 {
  return binomial(pairsOf(<i32>sizeAt(Size.Vertices)), <i32>sizeAt(Size.Edges));
}

/** Makes a graph whose number of colours is its chromatic number, and the colouring `best`. */
export function generate(rank: i32, random: Random): bool {
  const vertices = <i32>sizeAt(Size.Vertices);
  const colors = <i32>sizeAt(Size.Colors);
  Graph.reset(vertices, colors);
  Search.work += vertices * vertices * COST_PER_PAIR;
  if (colors > 0 && rank < 0) {
    drawEdges(hideColoring(colors, random), rank, random);
    if (tryColors(colors - 1) !== Status.DeadEnd) plantClique(colors, random);
    Graph.colors = colors;
    return true;
  }

  for (let vertex = 0; vertex < vertices; vertex++) order.set(vertex, vertex);
  drawEdges(pairsOf(vertices), rank, random);
  let needed = MAX_COLORS + 1;
  // Starting below 16 keeps most graphs in the narrow solver.
  let status = tryColors(15);
  if (status !== Status.Solvable) status = tryColors(MAX_COLORS);
  for (; status === Status.Solvable; status = tryColors(needed - 1)) {
    best.copyFrom(witness, vertices);
    needed = 0;
    for (let vertex = 0; vertex < vertices; vertex++) needed = max(needed, <i32>best.get(vertex));
  }
  if (needed > MAX_COLORS || (colors > 0 && needed !== colors)) return false;
  if (status === Status.Budget) plantClique(needed, random);
  Graph.colors = needed;
  return true;
}

function tryColors(colors: i32): Status {
  Graph.colors = colors;
  working.clear(Graph.vertices);
  stageColors(Graph.vertices);
  Search.begin(1, PROOF_BUDGET);
  solveStaged();
  Search.work += (PROOF_BUDGET - Search.nodesLeft) * nodeCost();
  return Search.status;
}

export function nodeCost(): i32 {
  return 25 * Graph.words;
}

/** Deals the vertices evenly into colour classes, and gives the number of pairs in different ones. */
function hideColoring(colors: i32, random: Random): i32 {
  const vertices = Graph.vertices;
  for (let vertex = 0; vertex < vertices; vertex++) order.set(vertex, vertex % colors);
  random.shuffle(order, 0, vertices);
  for (let vertex = 0; vertex < vertices; vertex++) best.set(vertex, <u8>(order.get(vertex) + 1));
  const size = vertices / colors;
  const larger = vertices % colors;
  return pairsOf(vertices) - larger * pairsOf(size + 1) - (colors - larger) * pairsOf(size);
}

/** Chooses the edges among the `pairs` pairs of vertices that differ in `order`. */
function drawEdges(pairs: i32, rank: i32, random: Random): void {
  subset.begin(pairs, min(pairs, <i32>sizeAt(Size.Edges)), rank);
  for (let first = 0; first < Graph.vertices; first++) {
    for (let second = first + 1; second < Graph.vertices; second++) {
      if (order.get(first) !== order.get(second)) Graph.join(first, second, u64(subset.takesNext(random)));
    }
  }
}

/** Joins one vertex of each colour in `best` to all the others, so that no fewer colours will do. */
function plantClique(colors: i32, random: Random): void {
  for (let color = 1; color <= colors; color++) {
    let members = 0;
    for (let vertex = 0; vertex < Graph.vertices; vertex++) {
      if (<i32>best.get(vertex) === color && random.below(++members) === 0) order.set(color, vertex);
    }
    for (let earlier = 1; earlier < color; earlier++) Graph.join(order.get(earlier), order.get(color));
  }
}
