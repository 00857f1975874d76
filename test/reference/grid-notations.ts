import { parseGrid } from "./grid-text.js";
import type { Notation, Notations } from "./notations.js";

interface Shown {
  names: string[];
  /** With an empty text for an empty cell. */
  rows: string[][];
  columns: string[][];
  applied: number[];
}

function table(write: (shown: Shown) => string): Notation {
  return (state, problem) => {
    const [body, applied] = state.split(" |");
    const names = parseGrid(problem).categories.map(({ name }) => name);
    const rows = body.split("; ").map((row) => row.split(", ").map((cell) => (cell === "_" ? "" : cell)));
    const columns = names.map((_, index) => rows.map((row) => row[index]));
    return write({ names, rows, columns, applied: (applied.match(/\d+/g) ?? []).map(Number) });
  };
}

const listed = (write: (shown: Shown) => string): Notation =>
  table((shown) => `${write(shown)}\nApplied clues: [${shown.applied.join(", ")}]`);
const keyed = <T>(keys: string[], values: T[]) =>
  Object.fromEntries(keys.map((key, index) => [key, values[index]]));
const fenced = (value: unknown) => `\n\`\`\`json\n${JSON.stringify(value, null, 2)}\n\`\`\``;
const lines = (rows: string[][], line: (row: string[], index: number) => string) =>
  `\n${rows.map(line).join("\n")}`;
const markdown = ([header, ...rows]: string[][]) =>
  lines([header, header.map(() => "---"), ...rows], (row) => `| ${row.join(" | ")} |`);
const nameFirst = ([key, name, ...others]: string[]) => [name, key, ...others];

/** Of any table, without its applied clues. */
const TABLES: ((shown: Shown) => string)[] = [
  ({ names, rows }) => JSON.stringify([names, ...rows]),
  ({ rows }) => JSON.stringify(rows.toReversed()).replaceAll('""', "None").replaceAll('"', "'").toUpperCase(),
  ({ names, rows }) => fenced(rows.map((row) => keyed(names, row))),
  ({ names, rows }) => markdown([names, ...rows]),
  ({ names, rows }) => markdown([names, ...rows.toReversed()].map(nameFirst)).toLowerCase(),
  ({ names, columns }) => JSON.stringify(keyed(names, columns)),
  ({ names, columns }) => markdown(columns.map((column, index) => [names[index], ...column])),
  ({ rows }) =>
    lines(
      rows,
      (row, index) =>
        `${index + 1}. ${nameFirst(row)
          .map((cell) => cell || "_")
          .join(", ")}`,
    ),
  ({ names, rows }) =>
    `$$\\begin{array}{c|c}${lines([names, ...rows], (row) => `${row.map((cell) => `\\text{${cell}}`).join(" & ")} \\\\`)}\\end{array}$$`,
];

const placements = (form: string) => (move: string) => move.replace(/([^:,= ][^:,=]*) = ([\d.]+)/g, form);

export const notations: Notations = {
  states: [
    (state) => state,
    ...TABLES.map(listed),
    table(({ names, rows, applied }) => fenced({ applied_clues: applied, table: [names, ...rows] })),
  ],
  solutions: [
    ...TABLES,
    ({ names, rows, columns }: Shown) =>
      fenced(
        keyed(
          columns[0],
          rows.map((row) => keyed(names.slice(1), row.slice(1))),
        ),
      ),
    ({ names, columns }: Shown) =>
      JSON.stringify(
        keyed(
          names.slice(1),
          columns.slice(1).map((column) => keyed(columns[0], column)),
        ),
      ),
    ({ names, columns }: Shown) =>
      lines(columns, (column, index) => `${names[index]}: ${column.map((cell) => cell || "?").join(", ")}`),
    ({ names, rows }: Shown) =>
      lines(
        rows,
        ([key, ...cells]) =>
          `- **${key}**${lines([cells], () => cells.map((cell, index) => `  - ${names[index + 1]}: ${cell}`).join("\n"))}`,
      ),
  ].map(table),
  moves: [
    (move) => move,
    (move) => move.toUpperCase().replaceAll(" = ", "="),
    (move) => move.replace(/^clue (\d+):/, "Apply **Clue $1**:"),
    placements("$2 → $1"),
    placements('"$1" = $$$2'),
  ],
  change(state, problem, random) {
    const { categories } = parseGrid(problem);
    const [body, applied] = state.split(" |");
    const rows = body.split("; ").map((row) => row.split(", "));
    const column = random.int(1, categories.length - 1);
    const [row, other] = random.shuffle(rows);
    if (random.chance(0.5)) [row[column], other[column]] = [other[column], row[column]];
    else row[column] = random.pick([...categories[column].values, "_"]);
    return `${rows.map((cells) => cells.join(", ")).join("; ")} |${applied}`;
  },
  /** The same values, of which one goes to a row at random. A player may repeat or leave out some, so no slip does. */
  slip(move, problem, random) {
    const key = random.pick(parseGrid(problem).categories[0].values);
    return move.replace(/ = [\d.]+$/, ` = ${key}`);
  },
};
