/** Reads the answer to a transition: a table, and the applied clues if the reply lists them. */
import type { Candidate } from "../../kind.js";
import type { Grid } from "../puzzle.js";
import { NONE, sortedSet, type Table } from "../table.js";
import { findAnswers } from "./answers.js";
import type { Cells } from "./tables.js";

/** More tables than this in one answer can only be a hedge. */
const MAX_TABLES = 16;

/** The states that the prompt showed. */
interface Shown {
  current: Table;
  parent?: Table;
  deadChild?: Table;
}

/** The states with these cells that are one move on, the legal ones first. */
function stepsFrom(from: Table, cells: Cells, clues: number[][], puzzle: Grid): Table[] {
  return clues
    .map((more) => ({ cells, applied: sortedSet([...from.applied, ...more]) }))
    .filter((table) => puzzle.distance(from, table) === 1)
    .sort((a, b) => Number(!!puzzle.fault(a)) - Number(!!puzzle.fault(b)));
}

/** The state that a table stands for when the reply lists no clues. */
function inferred(cells: Cells, { current, parent, deadChild }: Shown, puzzle: Grid): Table {
  const steps = (from: Table | undefined): Table[] =>
    from ? stepsFrom(from, cells, [...puzzle.unapplied(from).map((clue) => [clue]), []], puzzle) : [];
  return (
    [parent, current, deadChild].find((shown) =>
      shown?.cells.every((value, cell) => value === cells[cell]),
    ) ??
    steps(current)[0] ??
    steps(parent)[0] ?? { cells, applied: current.applied }
  );
}

/** A list of one clue may hold only the clue that this move applies. */
function asListed(cells: Cells, applied: number[], { current, parent }: Shown, puzzle: Grid): Table {
  const table = { cells, applied };
  if (applied.length !== 1 || (parent && puzzle.distance(parent, table) === 0)) return table;
  return stepsFrom(current, cells, [applied], puzzle)[0] ?? table;
}

/** Tells whether a table is the dead child again, since the same move can be written with more values or fewer. */
function repeats(dead: Table, table: Table, current: Table, puzzle: Grid): boolean {
  const covers = (first: Table, second: Table): boolean =>
    second.cells.every((value, cell) => value === NONE || value === first.cells[cell]);
  return (
    dead.applied.length > current.applied.length &&
    String(dead.applied) === String(table.applied) &&
    (covers(dead, table) || covers(table, dead)) &&
    puzzle.distance(current, table) === 1
  );
}

export function findStates(
  text: string,
  puzzle: Grid,
  known: readonly Table[],
  current: Table,
): Candidate<Table>[] {
  const at = known.indexOf(current);
  const shown: Shown = { current, deadChild: known[at - 1], parent: known[at + 1] };
  const answers = findAnswers(text, puzzle);
  return answers.map(({ value, fault, ...place }, index): Candidate<Table> => {
    if (fault) return { ...place, fault };
    if (!place.whole) return { ...place, fault: "incomplete" };
    if (index >= MAX_TABLES && index < answers.length - 1) return { ...place, fault: "unparsable" };
    const { cells, listed } = value;
    if (listed?.some((clue) => !puzzle.named[clue])) return { ...place, fault: "invalid_move" };
    const table = listed ? asListed(cells, sortedSet(listed), shown, puzzle) : inferred(cells, shown, puzzle);
    const { deadChild } = shown;
    return { ...place, value: deadChild && repeats(deadChild, table, current, puzzle) ? deadChild : table };
  });
}
