import { type Command, commandSpeed } from "../harness/command.js";
import type { Suite, Workload } from "../harness/workload.js";
import { checkSeventeenClue } from "./check.js";
import { labelCommand, SUDOKU } from "./produce.js";
import { largestFineReasonTree } from "./tree.js";
import { SHORT_ROLLOUTS } from "./verify.js";

function workload<Row>(name: string, unit: string, prepare: () => Command<Row>): Workload {
  return {
    name: `two threads, ${name}`,
    unit,
    finestep: commandSpeed(prepare, 2),
    peer: { name: "one thread", measure: commandSpeed(prepare, 1) },
    target: { of: "ratio", atLeast: 1.8 },
  };
}

export const threadsSuite: Suite = {
  name: "threads",
  level: "process",
  workloads: [
    workload("label, sudoku", "rows/s", () => labelCommand(SUDOKU)),
    workload("check, 17-clue", "rows/s", checkSeventeenClue),
    workload("verify, short rollouts", "rows/s", SHORT_ROLLOUTS.command),
    workload("one huge tree", "nodes/s", largestFineReasonTree),
  ],
};
