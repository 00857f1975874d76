import type { Auditing } from "../kind.js";
import type { Grid } from "./puzzle.js";
import type { Table } from "./table.js";

export const audit: Auditing<Table, Grid> = {
  hasOneSolution: true,
  tightened: () => undefined,
  cues: (puzzle, table) => ({
    cells_filled: puzzle.toNumbers(table).filter(Boolean).length,
    false_clue: Number(puzzle.falseClue(puzzle.unapplied(table), puzzle.rowsOf(table)) !== undefined),
  }),
};
