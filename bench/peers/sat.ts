/** Colouring by SAT solvers. */
import { spawnSync } from "node:child_process";
import { capture, requireProgram } from "../harness/process.js";
import { timed } from "../harness/timer.js";
import type { Graph } from "../inputs/coloring.js";
import { compile } from "./compile.js";

const SATISFIABLE = 10;
const UNSATISFIABLE = 20;

interface Formula {
  variables: number;
  /** Each ends in 0. */
  clauses: string[];
}

/** The reduced encoding: a variable only for each colour that an uncoloured vertex can still take. */
function encode({ neighbors, colors }: Graph, state: ArrayLike<number>): Formula {
  let variables = 0;
  const choices = neighbors.map((adjacent, vertex) =>
    Array.from({ length: colors }, (_, index) =>
      state[vertex] === 0 && adjacent.every((other) => state[other] !== index + 1) ? ++variables : 0,
    ),
  );
  const clauses: string[] = [];
  for (const [vertex, own] of choices.entries()) {
    if (state[vertex] !== 0) continue;
    clauses.push([...own.filter(Boolean), 0].join(" "));
    for (const other of neighbors[vertex].filter((other) => other > vertex)) {
      for (const [index, theirs] of choices[other].entries()) {
        if (own[index] && theirs) clauses.push(`-${own[index]} -${theirs} 0`);
      }
    }
  }
  return { variables, clauses };
}

/** Labels states that break no rule. `loading` is the seconds to take the clauses and propagate their units. */
export function minisat(states: { graph: Graph; state: number[] }[]): {
  statuses: number[];
  loading: number;
  searching: number;
} {
  const program = compile("minisat.cc", "minisat");
  const formulas = states.map(({ graph, state }) => encode(graph, state));
  const lines = formulas.map(({ variables, clauses }) => `${variables} ${clauses.join(" ")}`);
  const statuses = capture(program, [], lines).map(Number);
  const [loading, searching] = statuses.splice(-2);
  return { statuses, loading, searching };
}

/** The largest of the cliques that grow greedily from each vertex. */
function greedyClique({ neighbors }: Graph): number[] {
  const cliques = neighbors.map((adjacent, first) => {
    const clique = [first];
    let common = adjacent.toSorted((a, b) => neighbors[b].length - neighbors[a].length);
    while (common.length > 0) {
      const [next] = common;
      clique.push(next);
      common = common.filter((vertex) => neighbors[next].includes(vertex));
    }
    return clique;
  });
  return cliques.reduce((largest, clique) => (clique.length > largest.length ? clique : largest));
}

/** `solvable` is null when the time ran out. */
export interface Decision {
  solvable: boolean | null;
  seconds: number;
}

/** Times CaDiCaL from start to exit. A clique is coloured beforehand, off the clock, to break the symmetry. */
export async function cadical(graph: Graph, limitSeconds: number): Promise<Decision> {
  const program = requireProgram("cadical", "apt install cadical");
  const state = new Uint8Array(graph.neighbors.length);
  for (const [index, vertex] of greedyClique(graph).slice(0, graph.colors).entries())
    state[vertex] = index + 1;
  const { variables, clauses } = encode(graph, state);
  const input = `p cnf ${variables} ${clauses.length}\n${clauses.join("\n")}\n`;
  const { result, seconds } = await timed(() =>
    spawnSync(program, ["-q", "-n", "-t", String(limitSeconds)], { input, encoding: "utf8" }),
  );
  const { status, stderr } = result;
  if (status === SATISFIABLE || status === UNSATISFIABLE)
    return { solvable: status === SATISFIABLE, seconds };
  if (status !== 0) throw new Error(`cadical failed: ${stderr.trim()}`);
  return { solvable: null, seconds };
}
