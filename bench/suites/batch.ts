import { checkBatch } from "../../dist/index.js";
import { kernelSpeed } from "../harness/bare-kernel.js";
import { timed } from "../harness/timer.js";
import type { Suite, Workload } from "../harness/workload.js";
import { FINEREASON_STATES, isomorphs, SEVENTEEN_CLUE, type SudokuSet } from "../inputs/sudoku.js";
import { expectStatuses } from "../validate/expect.js";

function workload(set: SudokuSet, boards: number): Workload {
  return {
    name: `checkBatch, ${set.name}`,
    unit: "boards/s",
    async finestep(round) {
      const { cells, solvable } = isomorphs(set, boards, round);
      const { result, seconds } = await timed(() => checkBatch({ kind: "sudoku", states: cells }));
      expectStatuses(result, solvable);
      return boards / seconds;
    },
    peer: { name: "bare kernel", measure: (round) => kernelSpeed(isomorphs(set, boards, round)) },
    target: { of: "ratio", atLeast: 0.8 },
  };
}

export const batchSuite: Suite = {
  name: "batch",
  level: "kernel",
  workloads: [workload(FINEREASON_STATES, 200_000), workload(SEVENTEEN_CLUE, 50_000)],
};
