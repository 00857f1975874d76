import { checkBatch } from "../../dist/index.js";
import { kernelSpeed } from "../harness/bare-kernel.js";
import { timed } from "../harness/timer.js";
import type { Suite, Workload } from "../harness/workload.js";
import { FINEREASON_STATES, isomorphs, SEVENTEEN_CLUE, type SudokuSet } from "../inputs/sudoku.js";
import { checkBatchInPython } from "../peers/python.js";
import { expectStatuses } from "../validate/expect.js";

async function librarySpeed(set: SudokuSet, boards: number, round: number): Promise<number> {
  const { cells, solvable } = isomorphs(set, boards, round);
  const { result, seconds } = await timed(() => checkBatch({ kind: "sudoku", states: cells }));
  expectStatuses(result, solvable);
  return boards / seconds;
}

function workload(set: SudokuSet, boards: number): Workload {
  return {
    name: `checkBatch, ${set.name}`,
    unit: "boards/s",
    finestep: (round) => librarySpeed(set, boards, round),
    peer: { name: "bare kernel", measure: (round) => kernelSpeed(isomorphs(set, boards, round)) },
    target: { of: "ratio", atLeast: 0.8 },
  };
}

const PYTHON_BOARDS = 1_000_000;

const fromPython: Workload = {
  name: "finestep.check_batch from Python, FineReason states, all threads",
  unit: "boards/s",
  async finestep(round) {
    const { cells, solvable } = isomorphs(FINEREASON_STATES, PYTHON_BOARDS, round);
    const { statuses, seconds } = checkBatchInPython(cells);
    expectStatuses(statuses, solvable);
    return PYTHON_BOARDS / seconds;
  },
  peer: { name: "checkBatch", measure: (round) => librarySpeed(FINEREASON_STATES, PYTHON_BOARDS, round) },
  target: { of: "ratio", atLeast: 0.5 },
};

export const batchSuite: Suite = {
  name: "batch",
  level: "kernel",
  workloads: [workload(FINEREASON_STATES, 200_000), workload(SEVENTEEN_CLUE, 50_000), fromPython],
};
