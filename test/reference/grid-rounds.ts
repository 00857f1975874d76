/** A grid's rounds of forced moves, by listing every way to meet each clue. */
import { EMPTY, isFalse, type Table } from "./grid-rules.js";
import type { Clue, Grid, Value } from "./grid-text.js";
import { range } from "./random.js";

/** For each category and position, the rows that the value may still have. */
export type Open = number[][][];

export function openRows({ columns }: Table): Open {
  const rows = range(columns[0].length);
  return columns.map((column) =>
    rows.map((position) =>
      rows.filter((row) => column[row] === (column.includes(position) ? position : EMPTY)),
    ),
  );
}

/** Each way to give the clue's values open rows that makes it true, as a table with only those values. */
export function waysToMeet({ categories }: Grid, clue: Clue, open: Open): number[][][] {
  const numbers = categories[0].values.map(Number);
  let ways = [open.map((values) => values.map(() => EMPTY))];
  for (const { category, position } of valuesOf(clue)) {
    ways = ways
      .flatMap((way) =>
        open[category][position]
          .filter((row) => way[category][row] === EMPTY)
          .map((row) => way.with(category, way[category].with(row, position))),
      )
      .filter((way) => !isFalse(clue, way, numbers));
  }
  return ways;
}

function valuesOf({ groups }: Clue): Value[] {
  const sides = groups.flat(2).flatMap(({ first, second }) => [first, second]);
  return [...new Map(sides.map((value) => [JSON.stringify(value), value])).values()];
}

/** Whether some value has no row, or some cell no value. */
function lacksOption(open: Open): boolean {
  return open.some((values) =>
    values.some((rows, index) => rows.length === 0 || !values.flat().includes(index)),
  );
}

/** The values with one row and the cells with one value, as pairs of a position and a row. */
function singlesOf(values: number[][]): number[][] {
  return values.flatMap((rows, position) =>
    rows
      .filter((row) => rows.length === 1 || values.filter((others) => others.includes(row)).length === 1)
      .map((row) => [position, row]),
  );
}

export function lookahead(grid: Grid, table: Table): { rounds: number; needsGuess: boolean } {
  let open = openRows(table);
  let placed = table.columns.flat().filter((held) => held !== EMPTY).length;
  for (let rounds = 0; ; rounds++) {
    const struck = structuredClone(open);
    for (const clue of grid.clues) {
      const ways = waysToMeet(grid, clue, open);
      if (ways.length === 0) return { rounds, needsGuess: false };
      for (const { category, position } of valuesOf(clue)) {
        struck[category][position] = struck[category][position].filter((row) =>
          ways.some((way) => way[category][row] === position),
        );
      }
    }
    const singles = struck.map(singlesOf);
    // A placing strikes the value's other rows and the cell's other values, so two that clash leave a value no row.
    const next = struck.map((values, category) =>
      values.map((rows, position) =>
        rows.filter((row) => singles[category].every(([one, at]) => (one === position) === (at === row))),
      ),
    );
    if (lacksOption(next)) return { rounds: rounds + 1, needsGuess: false };
    if (singles.flat().length === placed && JSON.stringify(next) === JSON.stringify(open))
      return { rounds, needsGuess: true };
    [open, placed] = [next, singles.flat().length];
  }
}
