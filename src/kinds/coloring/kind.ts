import { badOption, badRow } from "../../errors.js";
import { LIMITS } from "../../limits.js";
import { share, wholeNumber } from "../../options.js";
import type { Fields, Kind } from "../kind.js";
import { byteLayout, integerOf, isFields, listOf } from "../values.js";
import { formatGraph, parseGraph } from "./graph.js";
import { Coloring, type Colors } from "./puzzle.js";

const VERTICES = [10, 14, 20, 28, 36];
const DEFAULT_DENSITY = 0.4;
/** Above so many neighbours a vertex, the default density would need more colours than the kernel has. */
const MOST_DEFAULT_DEGREE = 100;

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
  const usual = Math.min(DEFAULT_DENSITY, MOST_DEFAULT_DEGREE / vertices);
  const edges = Math.round(pairsOf(vertices) * (density ?? usual));
  if (colors === undefined) return edges;
  if (colors > vertices)
    throw badOption("colors", `no graph of ${vertices} vertices needs ${colors} colours`);
  const [fewest, most] = [pairsOf(colors), mostEdges(vertices, colors)];
  if (density === undefined) return Math.max(fewest, Math.min(edges, Math.round(most * 0.6)));
  if (edges >= fewest && edges <= most) return edges;
  throw badOption("density", `gives ${edges} edges, but ${colors} colours take ${fewest} to ${most}`);
}

function vertexList(value: unknown, field: string): number[] {
  return listOf(value, field).map((vertex) => integerOf(vertex, field));
}

function gymGraph(puzzle: Fields): string {
  const vertices = vertexList(puzzle.vertices, "metadata.puzzle.vertices");
  if (vertices.some((vertex, index) => vertex !== index)) {
    throw badRow("metadata.puzzle.vertices", "must count up from 0");
  }
  const colors = vertexList(puzzle.color_options, "metadata.puzzle.color_options");
  if (colors.some((color, index) => color !== index + 1)) {
    throw badRow("metadata.puzzle.color_options", "must count up from 1");
  }
  const field = "metadata.puzzle.edges";
  const edges = listOf(puzzle.edges, field).map((edge) => vertexList(edge, field));
  if (edges.some((edge) => edge.length !== 2)) throw badRow(field, "an edge must have two ends");
  return formatGraph(vertices.length, colors.length, edges);
}

export const coloring: Kind<Colors> = {
  name: "coloring",
  kernelId: 1,
  effortLevels: [13, 22, 200, 5000],

  claims: (text) => /^n\s*=/i.test(text),

  parse: (text, { colors }) => new Coloring(parseGraph(text, colors)),

  fromFineReason(inputs) {
    if (!("graph" in inputs)) return undefined;
    const lists = listOf(inputs.graph, "inputs.graph");
    const edges = lists.flatMap((list, vertex) =>
      vertexList(list, "inputs.graph").map((other) => [vertex, other]),
    );
    return formatGraph(lists.length, integerOf(inputs.chromatic_number, "inputs.chromatic_number"), edges);
  },

  fromReasoningGym(dataset, { puzzle }) {
    if (dataset !== "graph_color") return undefined;
    if (!isFields(puzzle)) throw badRow("metadata.puzzle", "expected an object");
    return gymGraph(puzzle);
  },

  shape(options, difficulty) {
    const usual = Math.max(VERTICES[difficulty - 1], 2 * (options.colors ?? 0));
    const vertices = wholeNumber("vertices", options.vertices, 1, LIMITS.vertices) ?? usual;
    const edges = edgeCount(vertices, share("density", options.density), options.colors);
    return { sizes: [vertices, edges, options.colors ?? 0], textBytes: 8 * edges + 3 * vertices };
  },

  batchLayout({ problem }) {
    if (problem === undefined)
      throw badOption("problem", "is needed, since a graph's states do not show its edges");
    const puzzle = new Coloring(parseGraph(problem, undefined));
    return byteLayout(puzzle.text, puzzle.graph.vertices);
  },
};
