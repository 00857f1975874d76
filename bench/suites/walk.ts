import { type KindName, tree } from "../../dist/index.js";
import { timed } from "../harness/timer.js";
import type { Suite, Workload } from "../harness/workload.js";
import { fineReasonGraphs, graphText } from "../inputs/coloring.js";
import { randomHands } from "../inputs/game24.js";
import { generatedGrids } from "../inputs/grid.js";
import { Random } from "../inputs/random.js";
import { HARDEST, isomorphTexts } from "../inputs/sudoku.js";
import { type TreeCounts, totalNodes, walkInC } from "../peers/c-walk.js";
import { expectCounts } from "../validate/expect.js";

/** Trees large enough that reading the problem does not count, and small enough for many in a round. */
function midSizeGraphs(round: number): string[] {
  const random = new Random("graphs", round);
  return fineReasonGraphs()
    .filter(({ tree: { nodes } }) => nodes > 100_000 && nodes < 10_000_000)
    .map((graph) => graphText(graph, random));
}

function walk(kind: KindName, inputName: string, problemsOf: (round: number) => string[]): Workload {
  // Whichever side runs second in a round is held to the counts of the first.
  const firstCounts = new Map<string, TreeCounts>();
  function speed(problems: string[], counts: TreeCounts[], seconds: number): number {
    problems.forEach((problem, index) => {
      expectCounts(counts[index], firstCounts.get(problem) ?? counts[index], problem);
      firstCounts.set(problem, counts[index]);
    });
    return totalNodes(counts) / seconds;
  }

  return {
    name: `tree walk, ${kind}, ${inputName}`,
    unit: "nodes/s",
    async finestep(round) {
      const problems = problemsOf(round);
      const { result, seconds } = await timed(() => problems.map((problem) => tree({ kind, problem })));
      return speed(problems, result as TreeCounts[], seconds);
    },
    peer: {
      name: "C -O3",
      async measure(round) {
        const problems = problemsOf(round);
        const { counts, seconds } = walkInC(kind, problems);
        return speed(problems, counts, seconds);
      },
    },
    target: { of: "ratio", atLeast: 0.9 },
  };
}

export const walkSuite: Suite = {
  name: "walk",
  level: "kernel",
  workloads: [
    walk("sudoku", "hardest", (round) => isomorphTexts(HARDEST, 20, round)),
    walk("coloring", "FineReason graphs", midSizeGraphs),
    walk("game24", "five cards", (round) => randomHands(400, 5, round)),
    walk("grid", "generated 6×5", (round) => generatedGrids("6x5", 40, round)),
  ],
};
