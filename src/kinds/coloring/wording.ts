import type { Wording } from "../kind.js";
import { pickClash } from "../places.js";
import type { Coloring, Colors } from "./puzzle.js";

function listText(_puzzle: Coloring, state: Colors): string {
  return `[${state.join(", ")}]`;
}

export const wording: Wording<Colors, Coloring> = {
  rules({ graph: { vertices, colors, neighbors } }) {
    const lists = neighbors.map(
      (others, vertex) => `v${vertex}: ${others.map((other) => `v${other}`).join(", ") || "none"}`,
    );
    return (
      `This is a graph colouring puzzle with the vertices v0 to v${vertices - 1}. ` +
      `Give every vertex one of the colours 1 to ${colors}, so that no two neighbours have the same colour. ` +
      "A colouring is written as a list of the vertices' colours in order from v0, with 0 for a vertex that has none yet.\n\n" +
      `The neighbours of each vertex are:\n${lists.join("\n")}`
    );
  },

  moveRule: "A move gives one uncoloured vertex a colour that none of its neighbours has.",

  forms: {
    solution: "the list of all the vertices' colours, in order",
    state: "the list of all the vertices' colours, in order, with 0 for none",
    move: "vN = C, which gives the vertex vN the colour C",
  },

  state: listText,
  solution: listText,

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
