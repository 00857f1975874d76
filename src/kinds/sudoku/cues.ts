/** What shows of a Sudoku without playing a move. */
import type { Sudoku } from "./puzzle.js";

export function cues(puzzle: Sudoku, state: string): Record<string, number> {
  const { side, units } = puzzle.board;
  const openings = puzzle.openings(state);
  const blanks = new Map<number, number>();
  /** For each unit and digit, the empty cells that could take it. */
  const places = new Map<number, number>();
  for (const { place, values } of openings) {
    for (const unit of units[place]) {
      blanks.set(unit, (blanks.get(unit) ?? 0) + 1);
      for (const digit of values) places.set(unit * side + digit, (places.get(unit * side + digit) ?? 0) + 1);
    }
  }
  return {
    stuck_cell: Number(openings.some(({ values }) => values.length === 0)),
    // A unit lacks as many digits as it has empty cells.
    stuck_digit: Number(places.size < [...blanks.values()].reduce((sum, count) => sum + count, 0)),
    candidates: openings.reduce((sum, { values }) => sum + values.length, 0),
    naked_singles: openings.filter(({ values }) => values.length === 1).length,
    hidden_singles: [...places.values()].filter((count) => count === 1).length,
  };
}
