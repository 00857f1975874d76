import { createPool, FinestepError, type Pool } from "../../dist/index.js";
import { timed } from "../harness/timer.js";
import { lazy, type Suite, type Workload } from "../harness/workload.js";
import { dimacsGraphs, type Graph, graphText, reordered } from "../inputs/coloring.js";
import { Random } from "../inputs/random.js";
import { cadical, type Decision } from "../peers/sat.js";
import { expectEqual } from "../validate/expect.js";

const LIMIT_SECONDS = 10;
/** CaDiCaL decides the other 40 within the limit. To watch it fail on these would take most of a minute. */
const BEYOND_CADICAL = ["myciel6 at 6", "queen9_9 at 9", "DSJC125.5 at 16", "DSJC125.5 at 17"];
const CASES = 40;

type Decide = (graph: Graph, limitSeconds: number) => Promise<Decision>;

/** Each graph at its chromatic number and at one colour fewer, with its vertices shuffled. */
const cases = lazy(() =>
  dimacsGraphs()
    .flatMap((graph) =>
      [graph.colors, graph.colors - 1].map((colors) => {
        const order = new Random(graph.name, colors).permutation(graph.neighbors.length);
        const name = `${graph.name} at ${colors}`;
        return { name, graph: reordered({ ...graph, colors }, order), solvable: colors === graph.colors };
      }),
    )
    .filter(({ name }) => !BEYOND_CADICAL.includes(name)),
);

function isColoring({ neighbors, colors }: Graph, solution: string): boolean {
  const of = solution.split(" ").map(Number);
  return neighbors.every(
    (adjacent, vertex) =>
      of[vertex] >= 1 && of[vertex] <= colors && adjacent.every((other) => of[other] !== of[vertex]),
  );
}

async function solveOn(pool: Pool, problem: string, signal?: AbortSignal): Promise<string | null> {
  for await (const row of pool.solve([problem], { kind: "coloring", budget: Infinity, signal })) {
    if ("solution" in row && row.solvable !== null) return row.solution ?? null;
  }
  throw new Error(`no answer for ${problem.slice(0, 20)}`);
}

/** A worker, since only a worker can be stopped at the limit. */
const onePool = lazy(() => createPool({ threads: 1 }));

const finestep: Decide = async (graph, limitSeconds) => {
  // The worker starts off the clock.
  await solveOn(onePool(), "n=2 k=2 0-1");
  const problem = graphText(graph);
  try {
    const { result, seconds } = await timed(() =>
      solveOn(onePool(), problem, AbortSignal.timeout(1000 * limitSeconds)),
    );
    if (result !== null) expectEqual(isColoring(graph, result), true, `${result} is a colouring`);
    return { solvable: result !== null, seconds };
  } catch (error) {
    if (!(error instanceof FinestepError) || error.code !== "aborted") throw error;
    return { solvable: null, seconds: limitSeconds };
  }
};

/** Both rows come from one pass over the cases. */
function decisionsOf(decide: Decide): () => Promise<Decision[]> {
  return lazy(async () => {
    const decisions: Decision[] = [];
    for (const { name, graph, solvable } of cases()) {
      const decision = await decide(graph, LIMIT_SECONDS);
      expectEqual(decision.solvable ?? solvable, solvable, name);
      decisions.push(decision);
    }
    return decisions;
  });
}

const ours = decisionsOf(finestep);
const theirs = decisionsOf(cadical);

function workload(name: string, unit: string, figure: (decisions: Decision[]) => number): Workload {
  return {
    name: `DIMACS at χ and χ−1, ${name}`,
    unit,
    finestep: async () => figure(await ours()),
    peer: { name: "CaDiCaL", measure: async () => figure(await theirs()) },
    mostRounds: 1,
  };
}

function decided(decisions: Decision[]): number {
  return decisions.filter(({ solvable }) => solvable !== null).length;
}

function geometricMeanSpeed(decisions: Decision[]): number {
  return Math.exp(-decisions.reduce((sum, { seconds }) => sum + Math.log(seconds), 0) / decisions.length);
}

export const dimacsSuite: Suite = {
  name: "dimacs",
  level: "kernel",
  workloads: [
    {
      ...workload(`decided in ${LIMIT_SECONDS} s`, "cases", decided),
      target: { of: "figure", atLeast: CASES },
    },
    workload("geometric mean", "cases/s", geometricMeanSpeed),
  ],
};
