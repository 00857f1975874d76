import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { BUILD, ROOT } from "../harness/paths.js";
import { capture, requireProgram } from "../harness/process.js";
import { Missing } from "../harness/workload.js";

export interface TreeCounts {
  nodes: number;
  solvable_nodes: number;
  solutions: number;
}

const compiled = new Set<string>();

function compile(name: string): string {
  const binary = join(BUILD, name);
  if (compiled.has(name)) return binary;
  const compiler = requireProgram(process.env.CC ?? "cc", "apt install gcc, or set CC");
  const source = join(ROOT, "bench", "peers", `${name}.c`);
  const { status, stderr } = spawnSync(compiler, ["-O3", "-o", binary, source], { encoding: "utf8" });
  if (status !== 0) throw new Missing(`${compiler} cannot build ${name}.c: ${stderr.trim()}`);
  compiled.add(name);
  return binary;
}

/** Walks each problem's tree in plain C. The seconds leave out start-up, reading and printing. */
export function walkInC(kind: string, problems: string[]): { counts: TreeCounts[]; seconds: number } {
  const lines = capture(compile(`walk-${kind}`), [], problems);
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
