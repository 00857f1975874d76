import { kernelSpeed } from "../harness/bare-kernel.js";
import type { Suite, Target, Workload } from "../harness/workload.js";
import {
  FINEREASON_STATES,
  HARDEST,
  isomorphs,
  SEVENTEEN_CLUE,
  type SudokuSet,
  TOP_1465,
} from "../inputs/sudoku.js";
import { qqwingSpeed } from "../peers/qqwing.js";

/** qqwing takes the first tenth of each round's boards, which keeps a round near a second. */
const QQWING_SHARE = 0.1;

function workload(set: SudokuSet, boards: number, target?: Target): Workload {
  return {
    name: `Sudoku kernel, ${set.name}`,
    unit: "boards/s",
    finestep: (round) => kernelSpeed(isomorphs(set, boards, round)),
    peer: {
      name: "qqwing",
      measure: (round) => qqwingSpeed(isomorphs(set, boards * QQWING_SHARE, round), "solver"),
    },
    target,
  };
}

export const sudokuSuite: Suite = {
  name: "sudoku",
  level: "kernel",
  workloads: [
    workload(FINEREASON_STATES, 200_000),
    workload(SEVENTEEN_CLUE, 50_000, { of: "ratio", atLeast: 25 }),
    workload(TOP_1465, 20_000),
    workload(HARDEST, 4_000),
  ],
};
