/** A graph and its text: `n=4 k=3 0-1 0-2 1-2 2-3`. */

import { badRow, quote } from "../../errors.js";
import { LIMITS } from "../../limits.js";
import { requireCount } from "../values.js";

export interface Graph {
  vertices: number;
  colors: number;
  /** For each vertex, ascending. */
  neighbors: number[][];
}

const HEAD = /^\s*n\s*=\s*(\d+)(?:[\s,;]+k\s*=\s*(\d+))?(?![^\s,;])/i;

/** This adjacency matrix is reused, since allocating one takes longer than reading a small graph. */
const JOINED = new Uint8Array(LIMITS.vertices ** 2);

/** Keeps each edge once, however often and whichever way round it is given. */
function readEdges(text: string, start: number, vertices: number): number[][] {
  const joined = JOINED.fill(0, 0, vertices * vertices);
  const items = /(\d+)-(\d+)(?![^\s,;])|[^\s,;]+/g;
  items.lastIndex = start;
  for (let item = items.exec(text); item; item = items.exec(text)) {
    if (item[1] === undefined) throw badRow("problem", `expected an edge such as 0-1, not ${quote(item[0])}`);
    const first = Number(item[1]);
    const second = Number(item[2]);
    if (first >= vertices || second >= vertices) {
      throw badRow("problem", `the edge ${quote(item[0])} leaves the vertices 0 to ${vertices - 1}`);
    }
    if (first === second) throw badRow("problem", `the edge ${quote(item[0])} is a self-loop`);
    joined[first * vertices + second] = joined[second * vertices + first] = 1;
  }
  const neighbors: number[][] = [];
  for (let vertex = 0; vertex < vertices; vertex++) {
    const others: number[] = [];
    for (let other = 0; other < vertices; other++) if (joined[vertex * vertices + other]) others.push(other);
    neighbors.push(others);
  }
  return neighbors;
}

/** `colors` replaces the text's own k. */
export function parseGraph(text: string, colors: number | undefined): Graph {
  const head = HEAD.exec(text);
  if (!head) throw badRow("problem", `expected 'n=VERTICES k=COLOURS' and edges, not ${quote(text)}`);
  if (colors === undefined && head[2] === undefined) {
    throw badRow("problem", "has no number of colours; add k=COLOURS after n, or give --colors");
  }
  const vertices = requireCount(Number(head[1]), "vertices", 1, LIMITS.vertices, "problem");
  return {
    vertices,
    colors: requireCount(colors ?? Number(head[2]), "colours", 1, LIMITS.colors, "problem"),
    neighbors: readEdges(text, head[0].length, vertices),
  };
}

export function edgesOf({ neighbors }: Graph): [number, number][] {
  return neighbors.flatMap((others, vertex) =>
    others.filter((other) => other > vertex).map((other): [number, number] => [vertex, other]),
  );
}

export function formatGraph(vertices: number, colors: number, edges: readonly (readonly number[])[]): string {
  return `n=${vertices} k=${colors}${edges.map(([first, second]) => ` ${first}-${second}`).join("")}`;
}
