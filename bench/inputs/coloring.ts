import { lazy } from "../harness/workload.js";
import type { TreeCounts } from "../peers/c-walk.js";
import { sharedLines } from "./files.js";
import type { Random } from "./random.js";

export interface Graph {
  neighbors: number[][];
  colors: number;
}

/** A graph, some of its states, and the published label of each. */
export interface GraphStates {
  graph: Graph;
  states: number[][];
  solvable: boolean[];
}

interface FineReasonRow {
  inputs: { graph: number[][]; chromatic_number: number; current: number[] };
  outputs: { current_status: string };
}

function graphOf({ inputs }: FineReasonRow): Graph {
  return { neighbors: inputs.graph, colors: inputs.chromatic_number };
}

/** Each with its tree, as an independent solver counted it. */
export function fineReasonGraphs(): (Graph & { tree: TreeCounts })[] {
  const questions = sharedLines("finereason/graphcoloring_questions.json");
  return sharedLines("finereason/tree_sizes.csv")
    .filter((record) => record.startsWith("coloring,"))
    .map((record) => {
      const [line, nodes, solvable_nodes, solutions] = record.split(",").slice(1).map(Number);
      return { ...graphOf(JSON.parse(questions[line - 1])), tree: { nodes, solvable_nodes, solutions } };
    });
}

export const fineReasonStates = lazy((): GraphStates[] => {
  const byGraph = new Map<string, GraphStates>();
  for (const line of sharedLines("finereason/graphcoloring_states.json")) {
    const row: FineReasonRow = JSON.parse(line);
    const graph = graphOf(row);
    const group = byGraph.get(graphText(graph)) ?? { graph, states: [], solvable: [] };
    group.states.push(row.inputs.current);
    group.solvable.push(row.outputs.current_status === "Solvable");
    byGraph.set(graphText(graph), group);
  }
  return [...byGraph.values()];
});

/** Each has its chromatic number of colours. */
export function dimacsGraphs(): (Graph & { name: string })[] {
  const [, ...records] = sharedLines("dimacs/chromatic_numbers.csv");
  return records.map((record) => {
    const [name, colors] = record.split(",");
    let adjacent: Set<number>[] = [];
    for (const line of sharedLines(`dimacs/${name}.col`)) {
      const [tag, first, second] = line.split(/\s+/);
      if (tag === "p") adjacent = Array.from({ length: Number(second) }, () => new Set());
      if (tag !== "e") continue;
      adjacent[Number(first) - 1].add(Number(second) - 1);
      adjacent[Number(second) - 1].add(Number(first) - 1);
    }
    return { name, neighbors: adjacent.map((vertices) => [...vertices]), colors: Number(colors) };
  });
}

/** Vertex `i` of the result was `order[i]`. */
export function reordered({ neighbors, colors }: Graph, order: number[]): Graph {
  const names: number[] = [];
  for (const [name, vertex] of order.entries()) names[vertex] = name;
  return { neighbors: order.map((vertex) => neighbors[vertex].map((other) => names[other])), colors };
}

/** Renames the vertices and the colours, which keeps every label. */
export function statesIsomorph({ graph, states, solvable }: GraphStates, random: Random): GraphStates {
  const order = random.permutation(graph.neighbors.length);
  const colors = [0, ...random.permutation(graph.colors).map((index) => index + 1)];
  return {
    graph: reordered(graph, order),
    states: states.map((state) => order.map((vertex) => colors[state[vertex]])),
    solvable,
  };
}

/** With `random`, the vertices are renamed, which changes the tree but not its number of solutions. */
export function graphText(graph: Graph, random?: Random): string {
  const { neighbors, colors } = random ? reordered(graph, random.permutation(graph.neighbors.length)) : graph;
  const edges = neighbors.flatMap((adjacent, from) =>
    adjacent.filter((to) => from < to).map((to) => `${from}-${to}`),
  );
  return `n=${neighbors.length} k=${colors} ${edges.join(" ")}`;
}
