import type { Reader } from "../kind.js";
import { withNamedColorings } from "./color-names.js";
import { findColorings } from "./colorings.js";
import type { Coloring, Colors } from "./puzzle.js";

/** `v3 = 2` or `Vertex 3: colour 2`. */
const MOVE = /^(?:(?:vertex|node) ?v?|v)_?\{?(\d+)\}? ?(?::?=>?|:|->|<-) ?(?:colou?r ?)?(-?\d+)/i;

export const reader: Reader<Colors, Coloring> = {
  shortfall: "incomplete",
  span: ({ graph }) => 500 + 100 * graph.vertices,
  solutions: (text, { graph, start }) => withNamedColorings(findColorings(text, graph.vertices), text, start),
  states: (text, { graph }, _known, current) =>
    withNamedColorings(findColorings(text, graph.vertices), text, current),

  move(line, puzzle, state) {
    const match = MOVE.exec(line);
    if (!match) return undefined;
    const rest = line.slice(match[0].length);
    const [vertex, color] = [Number(match[1]), Number(match[2])];
    if (state[vertex] !== 0 || color < 1 || color > puzzle.graph.colors)
      return { rest, fault: "invalid_move" };
    return { rest, state: puzzle.play(state, vertex, color).state };
  },
};
