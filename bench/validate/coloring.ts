import type { Validator } from "./validator.js";

const MAX_VERTICES = 32;

interface Graph {
  /** A mask for each vertex. */
  neighbors: number[];
  colors: number;
}

function readGraph(problem: string): Graph {
  const [vertices, colors, ...ends] = (problem.match(/\d+/g) ?? []).map(Number);
  if (vertices > MAX_VERTICES) throw new Error(`the validator takes at most ${MAX_VERTICES} vertices`);
  const neighbors = new Array<number>(vertices).fill(0);
  for (let end = 0; end < ends.length; end += 2) {
    neighbors[ends[end]] |= 1 << ends[end + 1];
    neighbors[ends[end + 1]] |= 1 << ends[end];
  }
  return { neighbors, colors };
}

/** Backtracks on the vertex with the fewest legal colours. `members` has a mask for each colour. */
function search(neighbors: number[], members: number[], uncolored: number): boolean {
  if (uncolored === 0) return true;
  let best = 0;
  let fewest = Number.POSITIVE_INFINITY;
  for (let vertex = 0; vertex < neighbors.length && fewest > 1; vertex++) {
    if ((uncolored & (1 << vertex)) === 0) continue;
    let legal = 0;
    for (const vertices of members) if ((vertices & neighbors[vertex]) === 0) legal++;
    if (legal >= fewest) continue;
    best = vertex;
    fewest = legal;
  }
  // Unused colours are interchangeable, so one stands for all.
  const firstUnused = members.indexOf(0);
  for (let color = 0; color < members.length; color++) {
    if ((members[color] & neighbors[best]) !== 0 || (members[color] === 0 && color !== firstUnused)) continue;
    members[color] ^= 1 << best;
    if (search(neighbors, members, uncolored ^ (1 << best))) return true;
    members[color] ^= 1 << best;
  }
  return false;
}

function canComplete({ neighbors, colors }: Graph, state: number[]): boolean {
  if (state.length !== neighbors.length) return false;
  const members = new Array<number>(colors).fill(0);
  let uncolored = 0;
  for (const [vertex, color] of state.entries()) {
    if (color === 0) uncolored |= 1 << vertex;
    else if (color <= colors && (members[color - 1] & neighbors[vertex]) === 0)
      members[color - 1] |= 1 << vertex;
    else return false;
  }
  return search(neighbors, members, uncolored);
}

export const coloring: Validator = {
  isSolvable: (problem, state) => canComplete(readGraph(problem), state.split(" ").map(Number)),
  isSolution: (problem, answer) => !answer.split(" ").includes("0") && coloring.isSolvable(problem, answer),
  isWellPosed(problem) {
    const { neighbors, colors } = readGraph(problem);
    return !canComplete({ neighbors, colors: colors - 1 }, new Array<number>(neighbors.length).fill(0));
  },
};
