/** Reads the public data sets into finestep's text forms, without the product's readers. */
import { printGraph } from "../reference/coloring.js";
import { readShared } from "./shared.js";

interface Inputs {
  initial: number[][];
  graph: number[][];
  chromatic_number: number;
  initial_state: string[];
  current?: (number[] | number | string)[];
}

const board = (rows: unknown[]) => rows.flat().join("").replaceAll("0", ".");

export const FINEREASON = {
  sudoku: { name: "sudoku", problem: (inputs: Inputs) => board(inputs.initial), state: board },
  coloring: {
    name: "graphcoloring",
    problem: ({ graph, chromatic_number }: Inputs) =>
      printGraph({
        n: graph.length,
        k: chromatic_number,
        edges: graph.flatMap((others, a) => others.filter((b) => a < b).map((b) => [a, b])),
      }),
    state: (colors: unknown[]) => colors.join(" "),
  },
  game24: {
    name: "game24",
    problem: (inputs: Inputs) => inputs.initial_state.join(" "),
    state: (terms: unknown[]) => terms.join(", "),
  },
};

export type PublishedKind = keyof typeof FINEREASON;

export function lines(path: string): string[] {
  return readShared(path)
    .split(/\r?\n/)
    .filter((line) => line !== "" && !line.startsWith("#"));
}

export function table(path: string): string[][] {
  return lines(path)
    .slice(1)
    .map((line) => line.split(","));
}

export function fineReason(kind: PublishedKind, part: "questions" | "states") {
  const form = FINEREASON[kind];
  return lines(`data/finereason/${form.name}_${part}.json`).map((line) => {
    const row: { inputs: Inputs; outputs?: { current_status?: string } } = JSON.parse(line);
    return {
      row,
      problem: form.problem(row.inputs),
      state: form.state(row.inputs.current ?? []),
      solvable: row.outputs?.current_status === "Solvable",
    };
  });
}

/** Each FineReason question with the published size of its tree. */
export function treeSizes(kind: PublishedKind) {
  const questions = fineReason(kind, "questions");
  return table("data/finereason/tree_sizes.csv")
    .filter(([name]) => name === kind)
    .map((cells) => {
      const [, line, nodes, solvable_nodes, solutions] = cells.map(Number);
      return { ...questions[line - 1], size: { nodes, solvable_nodes, solutions } };
    });
}

export function solutionCounts() {
  return lines("data/sudoku/solution_counts.txt").map((line) => {
    const [problem, count, solution] = line.split(":");
    return { problem, count: Number(count), solution };
  });
}

/** Every hand of `count` numbers from `low` to 13, ascending. */
export function hands(count: number, low = 1): string[] {
  if (count === 0) return [""];
  if (low > 13) return [];
  return [...hands(count - 1, low).map((rest) => `${low} ${rest}`.trim()), ...hands(count, low + 1)];
}

export const rowsIn = (path: string) => lines(path).map((line) => JSON.parse(line));

export const ROLLOUTS = ["reasoning_gym", "tree_of_thoughts"].map((name) => `data/rollouts/${name}.jsonl`);
