import type { Auditing } from "../kind.js";
import { edgesOf, formatGraph } from "./graph.js";
import type { Coloring, Colors } from "./puzzle.js";

export const audit: Auditing<Colors, Coloring> = {
  hasOneSolution: false,
  tightened: ({ graph }) =>
    graph.colors > 1 ? formatGraph(graph.vertices, graph.colors - 1, edgesOf(graph)) : undefined,
  cues: (puzzle, state) => ({
    stuck_vertex: Number(
      [...puzzle.openings(state, puzzle.graph.colors)].some(({ values }) => values.length === 0),
    ),
    unused_colors: puzzle.graph.colors - new Set(state.filter(Boolean)).size,
  }),
};
