import { type Blame, type Drawing, piece } from "../drawing.js";
import { inRows } from "../lists.js";
import type { Grid } from "./puzzle.js";
import { NONE, nameOf, type Table } from "./table.js";

/** The table, above its clues. Beside another state it shows only those that are false or newly applied. */
export function drawing(puzzle: Grid, table: Table, { since = table, unfinished }: Blame<Table>): Drawing {
  const { problem, start } = puzzle;
  const { cells } = table;
  const repeats = (value: number): boolean => cells.indexOf(value) !== cells.lastIndexOf(value);
  const rows = puzzle.rowsOf(table);
  const broken = puzzle.allClues.filter((clue) => puzzle.falseClue([clue], rows) !== undefined);
  const pieces = cells.map((value, cell) => {
    const isGiven = start.cells[cell] !== NONE;
    const isWrong = isGiven
      ? value !== start.cells[cell]
      : value === NONE
        ? unfinished
        : repeats(value) || broken.some((clue) => puzzle.named[clue].includes(value));
    return piece(
      value === NONE ? "" : nameOf(problem, value),
      isWrong || since.cells[cell] !== value,
      isGiven,
    );
  });
  const isNew = (clue: number): boolean => table.applied.includes(clue) && !since.applied.includes(clue);
  const lines = puzzle.allClues
    .filter((clue) => since === table || broken.includes(clue) || isNew(clue))
    .map((clue) => {
      const isApplied = table.applied.includes(clue);
      const text = `${clue + 1}. ${problem.clues[clue].text}${isApplied ? " (applied)" : ""}`;
      return piece(text, broken.includes(clue), !isApplied);
    });
  return [
    { header: problem.categories.map(({ name }) => name), rows: inRows(pieces, puzzle.width) },
    { lines },
  ];
}
