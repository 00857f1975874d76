// TabuCol (Hertz and de Werra, 1987), with the tenure of Galinier and Hao (1999). Every vertex has a
// colour, and each move recolours a clashing one in the best way that does not undo a recent move.
import { MAX_COLORS, MAX_VERTICES, Status } from "../../../abi";
import { Random } from "../../../random";
import { Table } from "../../../table";
import { Graph, MAX_WORDS } from "../graph";
import { Meter } from "./meter";

// A cell is a vertex times the number of colours, plus a colour counted from 0.
const CELLS: i32 = MAX_VERTICES * MAX_COLORS;
/** For each cell, the vertex's neighbours of that colour. */
const neighborCounts = changetype<Table<i32>>(memory.data(CELLS * 4, 16));
/** For each cell, the first move at which the vertex may take that colour again. */
const freeAt = changetype<Table<i32>>(memory.data(CELLS * 4, 16));
const bestCells = changetype<Table<i32>>(memory.data((CELLS + 1) * 4, 16));
const colorOf = changetype<Table<i32>>(memory.data(MAX_VERTICES * 4, 16));
/** The vertices that share their colour with a neighbour. */
const clashing = changetype<Table<u64>>(memory.data(MAX_WORDS * 8, 16));
const random = changetype<Random>(memory.data(8, 8));

/** The bound on the random part of a tenure cycles through several values, since the best one depends on the graph. */
const LEAST_SPREAD: i32 = 10;
const SPREADS: i32 = 4;
const MOVES_PER_SPREAD: i32 = 4096;
/** The count of moves starts again here, before it can overflow. */
const MAX_MOVES: i32 = 1 << 30;

let moves = 0;
let clashes = 0;
let fewestClashes = 0;

/** Starts from a greedy colouring. The seed is fixed, so a result depends on the graph alone. */
export function beginTabu(): void {
  const colors = Graph.colors;
  random.seed(0, 0, 0);
  neighborCounts.clear(Graph.vertices * colors);
  clashing.clear(Graph.words);
  forgetMoves();
  clashes = 0;
  colorOf.clear(Graph.vertices);
  for (let vertex = 0; vertex < Graph.vertices; vertex++) {
    neighborCounts.set(vertex * colors, Graph.degree(vertex));
    clashes += Graph.degree(vertex);
  }
  clashes /= 2;
  for (let vertex = 0; vertex < Graph.vertices; vertex++) recolor(vertex, leastCrowded(vertex));
  fewestClashes = clashes;
}

/** Searches until the meter reads `until`. It never gives `DeadEnd`. */
export function resumeTabu(until: i64, solution: Table<u8>): Status {
  while (clashes > 0) {
    if (Meter.spent >= until) return Status.Budget;
    move();
  }
  for (let vertex = 0; vertex < Graph.vertices; vertex++) solution.set(vertex, <u8>(colorOf.get(vertex) + 1));
  return Status.Solvable;
}

function forgetMoves(): void {
  freeAt.clear(Graph.vertices * Graph.colors);
  moves = 0;
}

function leastCrowded(vertex: i32): i32 {
  const row = vertex * Graph.colors;
  let best = 0;
  for (let color = 1; color < Graph.colors; color++) {
    if (neighborCounts.get(row + color) <= neighborCounts.get(row + best)) best = color;
  }
  return best;
}

function move(): void {
  if (++moves === MAX_MOVES) forgetMoves();
  const colors = Graph.colors;
  // Aspiration: a tabu move is allowed if it gives the fewest clashes so far.
  const recordChange = fewestClashes - clashes;
  let bestChange = MAX_VERTICES;
  let ties = 0;
  let movable = 0;
  for (let word = 0; word < Graph.words; word++) {
    for (let rest = clashing.get(word); rest !== 0; rest &= rest - 1, movable++) {
      const vertex = word * 64 + <i32>ctz(rest);
      const row = vertex * colors;
      const own = row + colorOf.get(vertex);
      const now = neighborCounts.get(own);
      for (let cell = row; cell < row + colors; cell++) {
        const change = neighborCounts.get(cell) - now;
        if (change > bestChange || cell === own) continue;
        if (freeAt.get(cell) > moves && change >= recordChange) continue;
        ties = select(0, ties, change < bestChange);
        bestChange = change;
        bestCells.set(ties++, cell);
      }
    }
  }
  Meter.charge(30 + Graph.words * 4 + movable * (8 + colors * 2));
  if (ties === 0) return;

  const cell = bestCells.get(random.below(ties));
  const vertex = cell / colors;
  const spread = LEAST_SPREAD << ((moves / MOVES_PER_SPREAD) % SPREADS);
  freeAt.set(vertex * colors + colorOf.get(vertex), moves + 1 + (movable * 3) / 5 + random.below(spread));
  recolor(vertex, cell - vertex * colors);
  fewestClashes = min(fewestClashes, clashes);
}

function recolor(vertex: i32, color: i32): void {
  const colors = Graph.colors;
  const old = colorOf.get(vertex);
  const crowd = neighborCounts.get(vertex * colors + color);
  clashes += crowd - neighborCounts.get(vertex * colors + old);
  colorOf.set(vertex, color);
  for (let word = 0; word < Graph.words; word++) {
    const neighbors = Graph.neighbors(vertex, word);
    let clashingNow = clashing.get(word) & ~neighbors;
    for (let rest = neighbors; rest !== 0; rest &= rest - 1) {
      const other = word * 64 + <i32>ctz(rest);
      const row = other * colors;
      neighborCounts.set(row + old, neighborCounts.get(row + old) - 1);
      neighborCounts.set(row + color, neighborCounts.get(row + color) + 1);
      clashingNow |= u64(neighborCounts.get(row + colorOf.get(other)) > 0) << u64(other);
    }
    clashing.set(word, clashingNow);
    Meter.charge(6 + <i32>popcnt(neighbors) * 3);
  }
  const others = clashing.get(vertex >> 6) & ~(u64(1) << u64(vertex));
  clashing.set(vertex >> 6, others | (u64(crowd > 0) << u64(vertex)));
}
