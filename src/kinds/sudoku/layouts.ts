import { statesFromFineReason, statesToFineReason } from "../finereason.js";
import type { Fields, Layouts } from "../kind.js";
import { isGiven, textOf } from "../values.js";
import type { Sudoku } from "./puzzle.js";

const GYM_DATASETS: Record<number, string | undefined> = { 4: "mini_sudoku", 9: "sudoku" };

export const layouts: Layouts<string, Sudoku> = {
  fromFineReason(inputs) {
    if (!isGiven(inputs.initial) || isGiven(inputs.clues)) return undefined;
    return { problem: textOf(inputs.initial, "inputs.initial"), ...statesFromFineReason(inputs) };
  },

  toFineReason(puzzle, states, solve) {
    const solution = solve();
    return {
      inputs: {
        initial: puzzle.rows(puzzle.start),
        ...statesToFineReason(states, (state) => puzzle.rows(state)),
      },
      outputs: { final: solution === undefined ? null : puzzle.rows(solution) },
    };
  },

  toReasoningGym(puzzle, solution) {
    const dataset = GYM_DATASETS[puzzle.board.side];
    if (dataset === undefined || solution === undefined) return undefined;
    const rows = puzzle.rows(solution);
    return {
      dataset,
      answer: rows.map((row) => row.join(" ")).join("\n"),
      metadata: {
        puzzle: puzzle.rows(puzzle.start),
        solution: rows,
        num_empty: puzzle.distance(puzzle.start, solution),
      },
      form: "the full grid, with one row on each line and spaces between its digits",
    };
  },
};

export function fromReasoningGym(dataset: string, metadata: Fields): string | undefined {
  return Object.values(GYM_DATASETS).includes(dataset)
    ? textOf(metadata.puzzle, "metadata.puzzle")
    : undefined;
}
