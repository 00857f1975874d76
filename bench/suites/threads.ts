import { type Command, commandSpeed } from "../harness/command.js";
import { lazy, type Suite, type Workload } from "../harness/workload.js";
import { checkSeventeenClue } from "./check.js";
import { labelCommand, SUDOKU } from "./produce.js";
import { hugeTree } from "./tree.js";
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
    workload(
      "check, 17-clue",
      "rows/s",
      lazy(() => checkSeventeenClue(4_000_000)),
    ),
    workload("verify, short rollouts", "rows/s", SHORT_ROLLOUTS.command),
    workload("one huge tree", "nodes/s", hugeTree),
  ],
};
