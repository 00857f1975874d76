import type { TreeCounts } from "../peers/c-walk.js";
import { sharedLines } from "./files.js";
import type { Random } from "./random.js";

export interface Graph {
  neighbors: number[][];
  colors: number;
  /** Counted by an independent solver. */
  tree: TreeCounts;
}

interface FineReasonQuestion {
  inputs: { graph: number[][]; chromatic_number: number };
}

export function fineReasonGraphs(): Graph[] {
  const questions = sharedLines("finereason/graphcoloring_questions.json");
  return sharedLines("finereason/tree_sizes.csv")
    .filter((record) => record.startsWith("coloring,"))
    .map((record): Graph => {
      const [line, nodes, solvable_nodes, solutions] = record.split(",").slice(1).map(Number);
      const { inputs }: FineReasonQuestion = JSON.parse(questions[line - 1]);
      return {
        neighbors: inputs.graph,
        colors: inputs.chromatic_number,
        tree: { nodes, solvable_nodes, solutions },
      };
    });
}

/** With `random`, the vertices are renamed, which changes the tree but not its number of solutions. */
export function graphText({ neighbors, colors }: Graph, random?: Random): string {
  const names = random?.permutation(neighbors.length) ?? neighbors.map((_, vertex) => vertex);
  const edges = neighbors.flatMap((adjacent, from) =>
    adjacent.filter((to) => names[from] < names[to]).map((to) => `${names[from]}-${names[to]}`),
  );
  return `n=${neighbors.length} k=${colors} ${edges.join(" ")}`;
}
