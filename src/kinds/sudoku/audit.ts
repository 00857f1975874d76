import type { Auditing } from "../kind.js";
import type { Sudoku } from "./puzzle.js";

export const audit: Auditing<string, Sudoku> = {
  hasOneSolution: true,
  tightened: () => undefined,
  cues: (puzzle, state) => ({
    stuck_cell: Number(puzzle.openings(state).some(({ values }) => values.length === 0)),
  }),
};
