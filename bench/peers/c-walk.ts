import { capture } from "../harness/process.js";
import { compile } from "./compile.js";

export interface TreeCounts {
  nodes: number;
  solvable_nodes: number;
  solutions: number;
}

/** Walks each problem's tree in plain C. The seconds leave out start-up, reading and printing. */
export function walkInC(kind: string, problems: string[]): { counts: TreeCounts[]; seconds: number } {
  const lines = capture(compile(`walk-${kind}.c`), [], problems);
  const seconds = Number(lines.pop());
  const counts = lines.map((line): TreeCounts => {
    const [nodes, solvable_nodes, solutions] = line.split(" ").map(Number);
    return { nodes, solvable_nodes, solutions };
  });
  return { counts, seconds };
}

export function totalNodes(counts: TreeCounts[]): number {
  return counts.reduce((sum, { nodes }) => sum + nodes, 0);
}
