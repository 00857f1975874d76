import type { Atom, Clue, Grid, Value } from "./grid-text.js";
import { range } from "./random.js";
import { fewest } from "./search.js";
import type { PlainMove, Puzzle } from "./types.js";

export const EMPTY = -1;

export interface Table {
  /** For each category and row, the position of the value there. */
  columns: number[][];
  applied: number[];
}

function compare(left: number, sign: string, right: number): boolean {
  if (sign === "!=") return left !== right;
  return sign.includes(left < right ? "<" : left > right ? ">" : "=");
}

/** Whether the placed values leave a clue no term that could hold, in some group. */
export function isFalse({ groups }: Clue, columns: number[][], numbers: number[]): boolean {
  const millionths = (number: number) => Math.round(number * 1e6);
  const fails = ({ first, sign, second, offset }: Atom) => {
    const row = columns[first.category].indexOf(first.position);
    const other = columns[second.category].indexOf(second.position);
    if (row < 0 || other < 0) return false;
    if (offset === undefined) return !compare(row, sign, other);
    return !compare(millionths(numbers[row] - numbers[other]), sign, millionths(offset));
  };
  return groups.some((terms) => terms.every((atoms) => atoms.some(fails)));
}

export function rulesOf({ categories, clues }: Grid): Puzzle<Table> {
  const keys = categories[0].values;
  const numbers = keys.map(Number);
  const rows = range(keys.length);
  const allClues = range(clues.length);
  const values = range(categories.length)
    .slice(1)
    .flatMap((category) => rows.map((position) => ({ category, position })));
  const named = clues.map(({ groups }) => {
    const sides = groups.flat(2).flatMap(({ first, second }) => [first, second]);
    return values.filter((value) =>
      sides.some(({ category, position }) => category === value.category && position === value.position),
    );
  });
  const naming = new Map(
    values.map((value) => [value, allClues.filter((clue) => named[clue].includes(value))]),
  );

  const anyFalse = (some: number[], columns: number[][]) =>
    some.some((clue) => isFalse(clues[clue], columns, numbers));
  const isPlaced = (columns: number[][], { category, position }: Value) =>
    columns[category].includes(position);
  const isFull = ({ columns }: Table) => columns.every((column) => !column.includes(EMPTY));
  const unapplied = ({ applied }: Table) => allClues.filter((clue) => !applied.includes(clue));
  const put = (columns: number[][], { category, position }: Value, row: number) =>
    columns.with(category, columns[category].with(row, position));
  const placings = (columns: number[][], value: Value) =>
    rows.filter((row) => columns[value.category][row] === EMPTY).map((row) => put(columns, value, row));
  const where = (columns: number[][], { category, position }: Value) =>
    `${categories[category].values[position]} = ${keys[columns[category].indexOf(position)]}`;

  function apply(table: Table, clue: number): PlainMove<Table>[] {
    const applied = [...table.applied, clue].sort((a, b) => a - b);
    const missing = named[clue].filter((value) => !isPlaced(table.columns, value));
    return missing
      .reduce((ways, value) => ways.flatMap((way) => placings(way, value)), [table.columns])
      .filter((columns) => !anyFalse(applied, columns))
      .map((columns) => {
        const move = `clue ${clue + 1}: ${missing.map((value) => where(columns, value)).join(", ")}`.trim();
        return { move, key: move, state: { columns, applied } };
      });
  }

  function fill(table: Table, [row, category]: number[]): PlainMove<Table>[] {
    return values
      .filter((value) => value.category === category && !isPlaced(table.columns, value))
      .flatMap((value) => {
        const state = { ...table, columns: put(table.columns, value, row) };
        const move = where(state.columns, value);
        return anyFalse(state.applied, state.columns) ? [] : [{ move, key: move, state }];
      });
  }

  const emptyCells = ({ columns }: Table) =>
    rows.flatMap((row) =>
      columns.flatMap((column, category) => (column[row] === EMPTY ? [[row, category]] : [])),
    );
  const repeats = ({ columns }: Table) =>
    columns[0].some((position, row) => position !== row) ||
    columns.some((column) => column.some((held, row) => held !== EMPTY && column.indexOf(held) !== row));

  return {
    start: {
      columns: categories.map((_, category) => rows.map((row) => (category === 0 ? row : EMPTY))),
      applied: [],
    },
    parse(text) {
      const [body, applied] = text.split(" |");
      const cells = body.split("; ").map((row) => row.split(", "));
      const columns = categories.map(({ values }, category) =>
        rows.map((row) => {
          const name = cells[row][category];
          if (name !== "_" && !values.includes(name)) throw new Error(`not a table: ${text}`);
          return values.indexOf(name);
        }),
      );
      return { columns, applied: (applied.match(/\d+/g) ?? []).map((number) => Number(number) - 1) };
    },
    print({ columns, applied }) {
      const cells = rows.map((row) =>
        categories.map(({ values }, index) => values[columns[index][row]] ?? "_"),
      );
      return `${cells.map((row) => row.join(", ")).join("; ")} |${applied.map((clue) => ` ${clue + 1}`).join("")}`;
    },
    breaksRule: (table) => repeats(table) || anyFalse(table.applied, table.columns),
    solved: (table) => isFull(table) && !anyFalse(allClues, table.columns),
    endsTree: (table) => isFull(table) && unapplied(table).length === 0,
    children(table) {
      const [[clue], [cell]] = [unapplied(table), emptyCells(table)];
      const moves = clue !== undefined ? apply(table, clue) : cell ? fill(table, cell) : [];
      return moves.map(({ state }) => state);
    },
    branches({ columns }) {
      if (anyFalse(allClues, columns)) return [];
      const choices = values
        .filter((value) => !isPlaced(columns, value))
        .map((value) => placings(columns, value).filter((way) => !anyFalse(naming.get(value) ?? [], way)));
      return fewest(choices).map((way) => ({ columns: way, applied: allClues }));
    },
    moves: (table) => [
      ...unapplied(table).flatMap((clue) => apply(table, clue)),
      ...emptyCells(table).flatMap((cell) => fill(table, cell)),
    ],
    continues: (earlier, later) =>
      earlier.applied.every((clue) => later.applied.includes(clue)) &&
      earlier.columns.every((column, category) =>
        column.every((held, row) => held === EMPTY || held === later.columns[category][row]),
      ),
    depth: ({ columns, applied }) =>
      applied.length +
      values.filter(
        (value) => isPlaced(columns, value) && !applied.some((clue) => named[clue].includes(value)),
      ).length,
    cues: (table) => ({
      stuck: Number(unapplied(table).some((clue) => apply(table, clue).length === 0)),
      emptyCells: emptyCells(table).length,
    }),
    pack(table) {
      // A packed state lists no clues, and its first column cannot be erased.
      if (table.columns[0].includes(EMPTY) || (!repeats(table) && anyFalse(table.applied, table.columns)))
        return null;
      return Uint8Array.from(rows.flatMap((row) => table.columns.map((column) => column[row] + 1)));
    },
  };
}
