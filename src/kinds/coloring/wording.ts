import type { Wording } from "../kind.js";
import { pickClash } from "../places.js";
import { listRewrite, put, rewritten } from "../shown.js";
import { codeAt, NEWLINE, SPACE, ZERO } from "../values.js";
import type { Coloring, Colors } from "./puzzle.js";

const show = listRewrite(" ", "[", ", ", "]");

/** The numbers of a graph's canonical text: its vertices, its colours, and then the ends of each edge. */
function numbersIn(problem: string): number[] {
  const numbers: number[] = [];
  for (let at = 0, value = -1; at <= problem.length; at++) {
    const digit = at < problem.length ? codeAt(problem, at) - ZERO : -1;
    if (digit >= 0 && digit <= 9) value = 10 * Math.max(value, 0) + digit;
    else if (value >= 0) {
      numbers.push(value);
      value = -1;
    }
  }
  return numbers;
}

const LETTER_V = 0x76;
const COMMA = 0x2c;

function putVertex(bytes: Uint8Array, start: number, vertex: number): number {
  let at = start;
  bytes[at++] = LETTER_V;
  if (vertex >= 100) return put(bytes, at, `${vertex}`);
  if (vertex >= 10) bytes[at++] = ZERO + Math.floor(vertex / 10);
  bytes[at] = ZERO + (vertex % 10);
  return at + 1;
}

/** A line for each vertex. It is written as bytes, since a string would be a rope of hundreds of pieces. */
function neighborLines(numbers: readonly number[]): string {
  const [vertices] = numbers;
  // Each end of an edge links to the next at its vertex, or to 0. The edges are sorted, so the lists ascend.
  const firsts = new Array<number>(vertices).fill(0);
  const nexts = new Array<number>(numbers.length);
  for (let end = numbers.length - 1; end >= 2; end--) {
    nexts[end] = firsts[numbers[end]];
    firsts[numbers[end]] = end;
  }
  const bytes = Buffer.allocUnsafe(`, v${vertices}`.length * (numbers.length + 2 * vertices) + vertices);
  let at = 0;
  for (let vertex = 0; vertex < vertices; vertex++) {
    bytes[at++] = NEWLINE;
    at = put(bytes, putVertex(bytes, at, vertex), firsts[vertex] ? ": " : ": none");
    for (let end = firsts[vertex]; end > 0; end = nexts[end]) {
      at = putVertex(bytes, at, numbers[end ^ 1]);
      if (nexts[end] === 0) break;
      bytes[at++] = COMMA;
      bytes[at++] = SPACE;
    }
  }
  return bytes.toString("latin1", 0, at);
}

export const wording: Wording<Colors, Coloring> = {
  present(problem) {
    const numbers = numbersIn(problem);
    const [vertices, colors] = numbers;
    const rules =
      `This is a graph colouring puzzle with the vertices v0 to v${vertices - 1}. ` +
      `Give every vertex one of the colours 1 to ${colors}, so that no two neighbours have the same colour. ` +
      "A colouring is written as a list of the vertices' colours in order from v0, with 0 for a vertex that has none yet.\n\n" +
      `The neighbours of each vertex are:${neighborLines(numbers)}`;
    return { rules, start: `0${" 0".repeat(vertices - 1)}` };
  },

  moveRule: "A move gives one uncoloured vertex a colour that none of its neighbours has.",

  forms: {
    solution: "the list of all the vertices' colours, in order",
    state: "the list of all the vertices' colours, in order, with 0 for none",
    move: "vN = C, which gives the vertex vN the colour C",
  },

  show,
  solution: (puzzle, state) => rewritten(show, puzzle.format(state)),

  obstacle(puzzle, state) {
    const { colors, neighbors } = puzzle.graph;
    for (const [vertex, color] of state.entries()) {
      if (color > colors) return `Vertex v${vertex} has colour ${color}, but there are only ${colors}.`;
      const other = color === 0 ? undefined : neighbors[vertex].find((next) => state[next] === color);
      if (other !== undefined) return `The neighbours v${vertex} and v${other} both have colour ${color}.`;
    }
    for (const { place, values } of puzzle.openings(state, colors)) {
      if (values.length === 0) return `No colour fits v${place}: its neighbours have them all.`;
    }
    return undefined;
  },

  blunder(puzzle, state, pick) {
    const { colors } = puzzle.graph;
    const clash = pickClash(puzzle.openings(state, colors), colors, pick);
    return clash && puzzle.play(state, ...clash).move;
  },
};
