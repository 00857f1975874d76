/** `solve` against native solvers, text to text. */
import type { SolveResult } from "../../dist/index.js";
import { commandSpeed } from "../harness/command.js";
import { lazy, type Suite, type Workload } from "../harness/workload.js";
import { writeLines } from "../inputs/files.js";
import { HARDEST, isomorphTexts, SEVENTEEN_CLUE, type SudokuSet, TOP_1465 } from "../inputs/sudoku.js";
import { nativeSolver, SCHOKU, TDOKU } from "../peers/native-sudoku.js";
import { expectEqual } from "../validate/expect.js";
import { sudoku } from "../validate/sudoku.js";

function workloads(set: SudokuSet, count: number): Workload[] {
  const boards = lazy(() => isomorphTexts(set, count, 0));
  const file = lazy(() => writeLines(count, (index) => boards()[index]));
  const validate = ({ solution }: SolveResult, index: number): void =>
    expectEqual(
      sudoku.isSolution(boards()[index], solution ?? ""),
      true,
      `the solution on line ${index + 1}`,
    );
  return [TDOKU, SCHOKU].map((solver) => ({
    name: `solve, ${set.name}, one thread, against ${solver.name}`,
    unit: "boards/s",
    finestep: commandSpeed(() => ({ args: ["solve", file()], rows: count, validate }), 1),
    peer: nativeSolver(solver, file, count),
    target: { of: "time", atMost: 1 },
  }));
}

export const solveSuite: Suite = {
  name: "solve",
  level: "process",
  workloads: [
    ...workloads(SEVENTEEN_CLUE, 600_000),
    ...workloads(TOP_1465, 250_000),
    ...workloads(HARDEST, 50_000),
  ],
};
