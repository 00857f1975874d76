/** What a claim about a grid says, and how that bears on other claims and on a table. */
import type { Claiming } from "../../claims.js";
import { range } from "../../lists.js";
import { categoryOf, valueAt } from "../condition.js";
import type { Grid } from "../puzzle.js";
import { NONE, type Table } from "../table.js";

/** Two values of different categories share a row, or do not. The first is the lesser. */
export interface Link {
  first: number;
  second: number;
  together: boolean;
}

export const VALUES = valueAt(8, 0);

export function link(one: number, other: number, together: boolean): Link {
  return { first: Math.min(one, other), second: Math.max(one, other), together };
}

/** Puts values of different categories in one row, by linking each to the one that is nearest to naming the row. */
export function linkAll(values: readonly number[]): Link[] {
  const least = Math.min(...values);
  const others = values.filter((value, index) => value !== least && values.indexOf(value) === index);
  return others.map((value) => link(least, value, true));
}

/** Whether two different values belong to one category, and so to different rows. */
export function areRivals(one: number, other: number): boolean {
  return one !== other && categoryOf(one) === categoryOf(other);
}

/** Whether two links contradict each other without the help of a third. */
export function clash(one: Link, other: Link): boolean {
  if (one.together !== other.together) return one.first === other.first && one.second === other.second;
  if (!one.together) return false;
  return one.first === other.first
    ? areRivals(one.second, other.second)
    : one.second === other.second && areRivals(one.first, other.first);
}

/** The rows that a value has, or else those that have room for it. */
function openRows(puzzle: Grid, { cells }: Table, value: number): number[] {
  const held = cells.includes(value) ? value : NONE;
  return range(puzzle.rows).filter((row) => cells[puzzle.cellOf([value, row])] === held);
}

function holds(puzzle: Grid, { first, second, together }: Link, table: Table): boolean {
  const { cells } = table;
  const rows = openRows(puzzle, table, first);
  const shared = openRows(puzzle, table, second).some((row) => rows.includes(row));
  return together
    ? shared && cells.includes(first) && cells.includes(second)
    : !shared && (cells.includes(first) || cells.includes(second));
}

export const meaning: Omit<Claiming<Table, Grid, Link>, "read" | "breaksRule" | "remaining"> = {
  key: ({ first, second, together }) => 2 * (first * VALUES + second) + Number(together),
  places: ({ together }) => together,
  displaced: (_, fact, standing) => standing.filter((other) => clash(fact, other)),
  holds,

  ways(puzzle, fact, table) {
    if (holds(puzzle, fact, table)) return [table];
    const { first, second, together } = fact;
    const others = openRows(puzzle, table, second);
    return openRows(puzzle, table, first).flatMap((row) =>
      others
        .filter((other) => (other === row) === together)
        .map((other) => {
          const cells = [...table.cells];
          cells[puzzle.cellOf([first, row])] = first;
          cells[puzzle.cellOf([second, other])] = second;
          return { cells, applied: table.applied };
        }),
    );
  },
};
