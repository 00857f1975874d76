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
  let least = VALUES;
  for (const value of values) least = Math.min(least, value);
  const links: Link[] = [];
  for (let at = 0; at < values.length; at++)
    if (values[at] !== least && values.indexOf(values[at]) === at) links.push(link(least, values[at], true));
  return links;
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

/** A bit for the row that a value has, or for each of them if it is there twice. With `NONE`, the rows with room. */
function rowsWith({ rows, width }: Grid, { cells }: Table, category: number, held: number): number {
  let found = 0;
  for (let row = 0; row < rows; row++) if (cells[row * width + category] === held) found |= 1 << row;
  return found;
}

/** The rows that a value has, or else those that have room for it. */
function openRows(puzzle: Grid, table: Table, value: number): number {
  return (
    rowsWith(puzzle, table, categoryOf(value), value) || rowsWith(puzzle, table, categoryOf(value), NONE)
  );
}

function listed(rows: number, puzzle: Grid): number[] {
  return range(puzzle.rows).filter((row) => rows & (1 << row));
}

function holds(puzzle: Grid, { first, second, together }: Link, table: Table): boolean {
  const ofFirst = rowsWith(puzzle, table, categoryOf(first), first);
  const ofSecond = rowsWith(puzzle, table, categoryOf(second), second);
  if (together) return (ofFirst & ofSecond) !== 0;
  return (
    (ofFirst | ofSecond) !== 0 && (openRows(puzzle, table, first) & openRows(puzzle, table, second)) === 0
  );
}

export const meaning: Omit<Claiming<Table, Grid, Link>, "read" | "breaksRule" | "remaining"> = {
  key: ({ first, second, together }) => 2 * (first * VALUES + second) + Number(together),
  places: ({ together }) => together,
  displaced: (_, fact, standing) => standing.filter((other) => clash(fact, other)),
  holds,

  ways(puzzle, fact, table) {
    if (holds(puzzle, fact, table)) return [table];
    const { first, second, together } = fact;
    const others = listed(openRows(puzzle, table, second), puzzle);
    return listed(openRows(puzzle, table, first), puzzle).flatMap((row) =>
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
