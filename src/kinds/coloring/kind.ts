import { badOption } from "../../errors.js";
import { KindId } from "../../kernel/abi.js";
import type { Auditing, Kind } from "../kind.js";
import { prove } from "../proof.js";
import { byteLayout } from "../values.js";
import { claims } from "./claims/index.js";
import { drawing } from "./drawing.js";
import { edgesOf, formatGraph, parseGraph } from "./graph.js";
import { fromReasoningGym, layouts } from "./layouts.js";
import { ColoringDeducer } from "./proof.js";
import { Coloring, type Colors } from "./puzzle.js";
import { reader } from "./reader.js";
import { sizing } from "./sizes.js";
import { wording } from "./wording.js";

const audit: Auditing<Colors, Coloring> = {
  hasOneSolution: false,
  tightened: ({ graph }) =>
    graph.colors > 1 ? formatGraph(graph.vertices, graph.colors - 1, edgesOf(graph)) : undefined,
  cues(puzzle, state) {
    const choices = Array.from(puzzle.openings(state, puzzle.graph.colors), ({ values }) => values.length);
    return {
      stuck_vertex: Number(choices.includes(0)),
      unused_colors: puzzle.graph.colors - new Set(state.filter(Boolean)).size,
      candidates: choices.reduce((sum, count) => sum + count, 0),
      singles: choices.filter((count) => count === 1).length,
    };
  },
};

export const coloring: Kind<Colors, Coloring> = {
  name: "coloring",
  recognizes: (text) => /^n\s*=/i.test(text),
  sizing,
  fromReasoningGym,
  search: {
    kernelId: KindId.Coloring,
    effortLevels: [13, 21, 2000, 20_100],
    parse: (text, { colors }) => new Coloring(parseGraph(text, colors)),
    reader,
    claims,
    wording,
    layouts,
    audit,
    prove: (puzzle, state, maxChars, goal) => prove(new ColoringDeducer(puzzle, state), maxChars, goal),
    drawing,
    batchLayout({ problem }) {
      if (problem === undefined)
        throw badOption("problem", "is needed, since a graph's states do not show its edges");
      const puzzle = new Coloring(parseGraph(problem, undefined));
      return byteLayout(puzzle.text, puzzle.graph.vertices);
    },
  },
};
