import type { KindName, TreeResult } from "../../dist/index.js";
import { type Command, commandSpeed } from "../harness/command.js";
import { lazy, type Suite, type Workload } from "../harness/workload.js";
import { fineReasonGraphs, graphText } from "../inputs/coloring.js";
import { writeLines } from "../inputs/files.js";
import { randomHands } from "../inputs/game24.js";
import { boardText, HARDEST, isomorphTexts, SEVENTEEN_CLUE } from "../inputs/sudoku.js";
import { type TreeCounts, totalNodes, walkInC } from "../peers/c-walk.js";
import { expectCounts } from "../validate/expect.js";

function treeCommand(kind: KindName, problems: string[], expected: TreeCounts[]): Command<TreeResult> {
  return {
    args: [
      "tree",
      writeLines(problems.length, (index) => JSON.stringify({ kind, problem: problems[index] })),
    ],
    rows: problems.length,
    units: totalNodes(expected),
    validate: (row, index) => expectCounts(row, expected[index], problems[index]),
  };
}

/** Its vertices are not renamed, since the known counts hold for one order. */
const largestFineReasonTree = lazy((): Command<TreeResult> => {
  const [graph] = fineReasonGraphs().sort((first, second) => second.tree.nodes - first.tree.nodes);
  return treeCommand("coloring", [graphText(graph)], [graph.tree]);
});

function countedInC(kind: KindName, problems: string[]): Command<TreeResult> {
  return treeCommand(kind, problems, walkInC(kind, problems).counts);
}

/** The first puzzle of the list, which has 1.8 billion nodes. */
export const hugeTree = lazy(() => countedInC("sudoku", [boardText(SEVENTEEN_CLUE.load().cells, 0)]));

function workload(inputName: string, prepare: () => Command<TreeResult>): Workload {
  return {
    name: `tree, ${inputName}`,
    unit: "nodes/s",
    finestep: commandSpeed(prepare),
    target: { of: "figure", atLeast: 100_000_000 },
  };
}

export const treeSuite: Suite = {
  name: "tree",
  level: "process",
  workloads: [
    workload("the largest FineReason tree", largestFineReasonTree),
    workload("1,000 hardest Sudokus", () => countedInC("sudoku", isomorphTexts(HARDEST, 1000, 0))),
    workload("40 hands of six cards", () => countedInC("game24", randomHands(40, 6, 0))),
  ],
};
