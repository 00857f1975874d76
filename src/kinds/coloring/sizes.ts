/** The sizes of new graphs. */

import { badOption } from "../../errors.js";
import { LIMITS } from "../../limits.js";
import * as is from "../../options/values.js";
import { option } from "../../options/values.js";
import { MIN_LOOKAHEADS, rungs, type Sizing, spread } from "../sizes.js";

export const COLORING_OPTIONS = {
  vertices: option(is.wholeNumber(1, LIMITS.vertices), "the vertices of a graph"),
  density: option(is.share, "the share of vertex pairs that are edges"),
};

const VERTICES = [10, 14, 20, 28, 36];

/** A curriculum starts with this many vertices. */
const FEWEST_VERTICES = 8;

const LADDER = [
  [7, 8, 10],
  [12, 14],
  [17, 20],
  [24, 28],
  [32, 36, 42],
];

const DEFAULT_DENSITY = 0.4;

/** Above this mean degree, the default density would need more colours than the kernel supports. */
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

export const sizing: Sizing = {
  minLookaheads: MIN_LOOKAHEADS,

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

  ladder: ({ vertices, colors = 0 }, hasDeadEnds) =>
    rungs(LADDER, (usual) => ({
      vertices: vertices ?? Math.max(usual, 2 * colors, hasDeadEnds ? FEWEST_VERTICES : 0),
    })),
};
