import { LIMITS } from "../../limits.js";
import type { Wording } from "../kind.js";
import { range } from "../lists.js";
import { pickClash } from "../places.js";
import { listRewrite, rewritten } from "../shown.js";
import { codeAt, ZERO } from "../values.js";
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

/** Each name with the comma that goes before it in a list. */
const LISTED = range(LIMITS.vertices).map((vertex) => `, v${vertex}`);

export const wording: Wording<Colors, Coloring> = {
  present(problem) {
    const numbers = numbersIn(problem);
    const [vertices, colors] = numbers;
    const lists = new Array<string>(vertices).fill("");
    // The edges are sorted, so each list comes out ascending.
    for (let at = 2; at < numbers.length; at++) {
      const vertex = numbers[at];
      const other = numbers[at ^ 1];
      lists[vertex] += lists[vertex] ? LISTED[other] : `v${vertex}: v${other}`;
    }
    const opening =
      `This is a graph colouring puzzle with the vertices v0 to v${vertices - 1}. ` +
      `Give every vertex one of the colours 1 to ${colors}, so that no two neighbours have the same colour. ` +
      "A colouring is written as a list of the vertices' colours in order from v0, with 0 for a vertex that has none yet.\n\n" +
      "The neighbours of each vertex are:";
    const rules = [opening, ...lists.map((list, vertex) => list || `v${vertex}: none`)].join("\n");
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
