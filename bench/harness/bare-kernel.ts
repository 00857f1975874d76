import { KindId } from "../../dist/kernel/abi.js";
import { Kernel } from "../../dist/kernel/kernel.js";
import { CELLS, type SudokuBatch } from "../inputs/sudoku.js";
import { expectEqual, expectStatuses } from "../validate/expect.js";
import { timeEach } from "./timer.js";
import { lazy } from "./workload.js";

/** Few enough to be still in the cache when they are searched. */
const BOARDS_PER_CALL = 256;
const BUDGET = 10_000_000;

const bareKernel = lazy(() => new Kernel());

/** Boards a second. Copying boards in and labels out happens off the clock. */
export async function kernelSpeed({ cells, solvable }: SudokuBatch): Promise<number> {
  const kernel = bareKernel();
  expectEqual(kernel.load(KindId.Sudoku, ".".repeat(CELLS)), true, "loading the empty board");
  const statuses = new Int8Array(solvable.length);
  const firstOf = (call: number): number => call * BOARDS_PER_CALL;
  const seconds = timeEach(Math.ceil(solvable.length / BOARDS_PER_CALL), {
    before(call) {
      const boards = cells.subarray(firstOf(call) * CELLS, firstOf(call + 1) * CELLS);
      kernel.stage(boards);
      return boards.length / CELLS;
    },
    work: (boards) => kernel.checkStaged(boards, CELLS, BUDGET),
    after: (labels, call) => statuses.set(labels, firstOf(call)),
  });
  expectStatuses(statuses, solvable);
  return solvable.length / seconds;
}
