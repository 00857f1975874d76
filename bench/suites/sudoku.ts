import { kernelSpeed } from "../harness/bare-kernel.js";
import type { Suite, Workload } from "../harness/workload.js";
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
import { tdokuSpeed } from "../peers/tdoku.js";

interface Peer {
  name: string;
  speed: (batch: SudokuBatch) => Promise<number>;
  /** Of each round's boards. */
  share: number;
}

const CRATE: Peer = { name: "sudoku crate", speed: sudokuCrateSpeed, share: 1 };
const TDOKU: Peer = { name: "tdoku", speed: tdokuSpeed, share: 1 };
/** A tenth of the boards keeps a round near a second. */
const QQWING: Peer = { name: "qqwing", speed: (batch) => qqwingSpeed(batch, "solver"), share: 0.1 };

/** Each bound is the most that the kernel's time may be, divided by the peer's. */
function workloads(set: SudokuSet, boards: number, bounds: { tdoku: number; qqwing?: number }): Workload[] {
  const against = ({ name, speed, share }: Peer, bound?: number): Workload => ({
    name: `Sudoku kernel, ${set.name}, against ${name}`,
    unit: "boards/s",
    finestep: (round) => kernelSpeed(isomorphs(set, boards, round)),
    peer: { name, measure: (round) => speed(isomorphs(set, boards * share, round)) },
    target: bound === undefined ? undefined : { of: "ratio", atLeast: Math.ceil(100 / bound) / 100 },
  });
  return [against(CRATE, 1), against(TDOKU, bounds.tdoku), against(QQWING, bounds.qqwing)];
}

export const sudokuSuite: Suite = {
  name: "sudoku",
  level: "kernel",
  workloads: [
    ...workloads(FINEREASON_STATES, 200_000, { tdoku: 0.7 }),
    ...workloads(SEVENTEEN_CLUE, 50_000, { tdoku: 0.7, qqwing: 1 / 25 }),
    ...workloads(TOP_1465, 20_000, { tdoku: 1.15 }),
    ...workloads(HARDEST, 4_000, { tdoku: 1.8 }),
  ],
};
