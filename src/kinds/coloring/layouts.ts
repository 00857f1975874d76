import { badRow } from "../../errors.js";
import { statesFromFineReason, statesToFineReason } from "../finereason.js";
import type { Fields, Layouts } from "../kind.js";
import { range } from "../lists.js";
import { integerOf, isFields, isGiven, listOf } from "../values.js";
import { edgesOf, formatGraph } from "./graph.js";
import type { Coloring, Colors } from "./puzzle.js";

function readIntegers(value: unknown, field: string): number[] {
  return listOf(value, field).map((item) => integerOf(item, field));
}

function countConsecutive(value: unknown, field: string, from: number): number {
  const items = readIntegers(value, field);
  if (items.some((item, index) => item !== from + index)) throw badRow(field, `must count up from ${from}`);
  return items.length;
}

export const layouts: Layouts<Colors, Coloring> = {
  fromFineReason(inputs) {
    if (!isGiven(inputs.graph)) return undefined;
    const lists = listOf(inputs.graph, "inputs.graph");
    const edges = lists.flatMap((list, vertex) =>
      readIntegers(list, "inputs.graph").map((other) => [vertex, other]),
    );
    const colors = integerOf(inputs.chromatic_number, "inputs.chromatic_number");
    return { problem: formatGraph(lists.length, colors, edges), ...statesFromFineReason(inputs) };
  },

  toFineReason: ({ graph }, states) => ({
    inputs: {
      graph: graph.neighbors,
      chromatic_number: graph.colors,
      ...statesToFineReason(states, (state) => state),
    },
  }),

  toReasoningGym: ({ graph }, solution) => ({
    dataset: "graph_color",
    answer: null,
    metadata: {
      possible_answer: solution ? { ...solution } : null,
      puzzle: {
        vertices: range(graph.vertices),
        edges: edgesOf(graph),
        num_colors: graph.colors,
        color_options: range(graph.colors, 1),
      },
      num_vertices: graph.vertices,
    },
    form: "a JSON map from each vertex, as a string, to the number of its colour",
  }),
};

export function fromReasoningGym(dataset: string, { puzzle }: Fields): string | undefined {
  if (dataset !== "graph_color") return undefined;
  if (!isFields(puzzle)) throw badRow("metadata.puzzle", "expected an object");
  const field = "metadata.puzzle.edges";
  const edges = listOf(puzzle.edges, field).map((edge) => readIntegers(edge, field));
  if (edges.some((edge) => edge.length !== 2)) throw badRow(field, "an edge must have two ends");
  const vertices = countConsecutive(puzzle.vertices, "metadata.puzzle.vertices", 0);
  return formatGraph(
    vertices,
    countConsecutive(puzzle.color_options, "metadata.puzzle.color_options", 1),
    edges,
  );
}
