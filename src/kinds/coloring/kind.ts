import { badOption } from "../../errors.js";
import { KindId } from "../../kernel/abi.js";
import type { Kind } from "../kind.js";
import { spread } from "../lengths.js";
import { byteLayout } from "../values.js";
import { audit } from "./audit.js";
import { drawing } from "./drawing.js";
import { parseGraph } from "./graph.js";
import { layouts } from "./layouts.js";
import { Coloring, type Colors } from "./puzzle.js";
import { reader } from "./reader.js";
import { wording } from "./wording.js";

const VERTICES = [10, 14, 20, 28, 36];
/** Where a curriculum starts. */
const FEWEST_VERTICES = 8;
const DEFAULT_DENSITY = 0.4;
/** Above so many neighbours a vertex, the default density would need more colours than the kernel has. */
const MAX_DEFAULT_DEGREE = 100;

function pairsOf(vertices: number): number {
  return (vertices * (vertices - 1)) / 2;
}

/** The most edges that so many colours allow: Turan's graph, whose colour classes are even. */
function mostEdges(vertices: number, colors: number): number {
  const size = Math.floor(vertices / colors);
  const larger = vertices % colors;
  return pairsOf(vertices) - larger * pairsOf(size + 1) - (colors - larger) * pairsOf(size);
}

function edgeCount(vertices: number, density: number | undefined, colors: number | undefined): number {
  const usual = Math.min(DEFAULT_DENSITY, MAX_DEFAULT_DEGREE / vertices);
  const edges = Math.round(pairsOf(vertices) * (density ?? usual));
  if (colors === undefined) return edges;
  if (colors > vertices)
    throw badOption("colors", `no graph of ${vertices} vertices needs ${colors} colours`);
  const [fewest, most] = [pairsOf(colors), mostEdges(vertices, colors)];
  if (density === undefined) return Math.max(fewest, Math.min(edges, Math.round(most * 0.6)));
  if (edges >= fewest && edges <= most) return edges;
  throw badOption("density", `gives ${edges} edges, but ${colors} colours take ${fewest} to ${most}`);
}

export const coloring: Kind<Colors, Coloring> = {
  name: "coloring",
  kernelId: KindId.Coloring,
  effortLevels: [13, 21, 2000, 20_100],

  claims: (text) => /^n\s*=/i.test(text),

  parse: (text, { colors }) => new Coloring(parseGraph(text, colors)),

  reader,
  wording,
  layouts,
  audit,
  drawing,

  shape(options, difficulty) {
    const usual = Math.max(VERTICES[difficulty - 1], 2 * (options.colors ?? 0));
    const vertices = options.vertices ?? usual;
    const edges = edgeCount(vertices, options.density, options.colors);
    return { sizes: [vertices, edges, options.colors ?? 0], textBytes: 8 * edges + 3 * vertices };
  },

  lengths(options, difficulty) {
    const [most] = this.shape(options, difficulty).sizes;
    const fewest = Math.max(FEWEST_VERTICES, 2 * (options.colors ?? 0));
    return spread(fewest, most).map((vertices) => this.shape({ ...options, vertices }, difficulty));
  },

  batchLayout({ problem }) {
    if (problem === undefined)
      throw badOption("problem", "is needed, since a graph's states do not show its edges");
    const puzzle = new Coloring(parseGraph(problem, undefined));
    return byteLayout(puzzle.text, puzzle.graph.vertices);
  },
};
