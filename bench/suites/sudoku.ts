import { kernelSpeed } from "../harness/bare-kernel.js";
import type { Suite, Target, Workload } from "../harness/workload.js";
import {
  FINEREASON_STATES,
  HARDEST,
  isomorphs,
  SEVENTEEN_CLUE,
  type SudokuBatch,
  type SudokuSet,
  TOP_1465,
} from "../inputs/sudoku.js";
import { qqwingSpeed } from "../peers/qqwing.js";
import { sudokuCrateSpeed } from "../peers/sudoku-crate.js";

interface Solver {
  name: string;
  speed: (batch: SudokuBatch) => Promise<number>;
  /** Of each round's boards. */
  share: number;
}

const CRATE: Solver = { name: "sudoku crate", speed: sudokuCrateSpeed, share: 1 };
/** A tenth of the boards keeps a round near a second. */
const QQWING: Solver = { name: "qqwing", speed: (batch) => qqwingSpeed(batch, "solver"), share: 0.1 };

function workloads(set: SudokuSet, boards: number, qqwing?: Target): Workload[] {
  const against = ({ name, speed, share }: Solver, target?: Target): Workload => ({
    name: `Sudoku kernel, ${set.name}, against ${name}`,
    unit: "boards/s",
    finestep: (round) => kernelSpeed(isomorphs(set, boards, round)),
    peer: { name, measure: (round) => speed(isomorphs(set, boards * share, round)) },
    target,
  });
  return [against(CRATE, { of: "time", atMost: 1 }), against(QQWING, qqwing)];
}

export const sudokuSuite: Suite = {
  name: "sudoku",
  level: "kernel",
  workloads: [
    ...workloads(FINEREASON_STATES, 200_000),
    ...workloads(SEVENTEEN_CLUE, 50_000, { of: "ratio", atLeast: 25 }),
    ...workloads(TOP_1465, 20_000),
    ...workloads(HARDEST, 4_000),
  ],
};
