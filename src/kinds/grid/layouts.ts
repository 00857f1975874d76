import { badRow, quote } from "../../errors.js";
import type { Fields, Layouts, ShownStates } from "../kind.js";
import { isFields, isGiven, listOf, scalarText, textOf } from "../values.js";
import { formatDecimal, parseDecimal } from "./condition.js";
import { type Category, checkCategories, EMPTY, formatProblem, plainProse } from "./problem.js";
import type { Grid } from "./puzzle.js";
import { NONE, namedRows, type Table } from "./table.js";
import { fromPython, toPython } from "./translate.js";

/** A JSON number has lost the zeros at its end, so text loses them too. */
function readValue(value: unknown, field: string): string {
  if (typeof value !== "string" && typeof value !== "number")
    throw badRow(field, `expected text or a number, not ${quote(value)}`);
  const text = String(value).trim();
  const number = /^0\d/.test(text) ? undefined : parseDecimal(text);
  return number === undefined ? text : formatDecimal(number);
}

function readRows(table: unknown, field: string): string[][] {
  return listOf(table, field).map((row) => listOf(row, field).map((cell) => readValue(cell ?? "", field)));
}

/** The table has the names and the first column as the conditions spell them. The other values are only in the text. */
function readCategories(inputs: Fields): Category[] {
  const [header = [], ...rows] = readRows(inputs.initial, "inputs.initial");
  const lines = textOf(inputs.categories, "inputs.categories")
    .split("\n")
    .filter((line) => line.includes(":"));
  if (lines.length !== header.length) {
    throw badRow("inputs.categories", `lists ${lines.length} categories, and the table has ${header.length}`);
  }
  const listed = (line: string): string[] =>
    line
      .slice(line.indexOf(":") + 1)
      .trim()
      .replace(/\.$/, "")
      .split(",");
  const categories = header.map((name, index) => ({
    name,
    values:
      index === 0
        ? rows.map(([key = ""]) => key)
        : listed(lines[index]).map((value) => readValue(value, "inputs.categories")),
  }));
  checkCategories(categories, "inputs.categories");
  return categories;
}

function readStates(inputs: Fields, keys: string[]): Fields {
  if (!isGiven(inputs.current)) return {};
  const numberOf = (key: unknown): number => {
    if (!keys.includes(scalarText(key)))
      throw badRow("inputs.applied_clues", `there is no clue ${quote(key)}`);
    return keys.indexOf(scalarText(key)) + 1;
  };
  const text = (table: unknown, applied: number[], field: string): string => {
    const rows = readRows(table, field).slice(1);
    return `${rows.map((row) => row.map((cell) => cell || EMPTY).join(", ")).join("; ")} | ${applied.join(" ")}`;
  };
  const applied = listOf(inputs.applied_clues ?? [], "inputs.applied_clues").map(numberOf);
  const tables = listOf(inputs.initial_to_current ?? [], "inputs.initial_to_current").slice(0, -1);
  const path = tables.map((table, moves) =>
    text(table, applied.slice(0, moves), "inputs.initial_to_current"),
  );
  const { unsolvable_child: child, clue_applied_to_unsolvable_child: clue } = inputs;
  const onward = isGiven(clue) ? [...applied, numberOf(clue)] : applied;
  return {
    state: text(inputs.current, applied, "inputs.current"),
    parent: path.at(-1),
    grandparent: path.at(-2),
    path,
    dead_child: isGiven(child) ? text(child, onward, "inputs.unsolvable_child") : undefined,
  };
}

function tableOf({ problem }: Grid, table: Table): unknown[][] {
  const cellOf = (name: string): unknown =>
    parseDecimal(name) !== undefined && String(Number(name)) === name ? Number(name) : name;
  return [
    problem.categories.map(({ name }) => name),
    ...namedRows(problem, table, "").map((row) => row.map(cellOf)),
  ];
}

/** The states from the start to the row's own. What the row's path lacks is rebuilt, a clue at a time. */
function wholePath(puzzle: Grid, { path }: ShownStates<Table>, state: Table): Table[] {
  const [known] = [...path, state];
  const rebuilt = known.applied.map((_, count): Table => {
    const applied = known.applied.slice(0, count);
    const isPlaced = (value: number, cell: number): boolean =>
      puzzle.start.cells[cell] !== NONE || applied.some((clue) => puzzle.named[clue].includes(value));
    return { cells: known.cells.map((value, cell) => (isPlaced(value, cell) ? value : NONE)), applied };
  });
  return [...rebuilt, ...path, state];
}

function statesToFineReason(puzzle: Grid, states: ShownStates<Table>): Fields {
  const { state, deadChild } = states;
  if (!state) return {};
  const path = wholePath(puzzle, states, state);
  const keysOf = (clues: number[]): string[] => clues.map((clue) => String(clue + 1));
  const inOrder = [...new Set(path.flatMap(({ applied }) => applied))].filter((clue) =>
    state.applied.includes(clue),
  );
  return {
    current: tableOf(puzzle, state),
    applied_clues: keysOf(inOrder),
    initial_to_current: path.map((table) => tableOf(puzzle, table)),
    unsolvable_child: deadChild ? tableOf(puzzle, deadChild) : null,
    clue_applied_to_unsolvable_child:
      keysOf(deadChild?.applied.filter((clue) => !state.applied.includes(clue)) ?? [])[0] ?? null,
  };
}

export const layouts: Layouts<Table, Grid> = {
  fromFineReason(inputs) {
    if (!isGiven(inputs.clues)) return undefined;
    if (!isFields(inputs.clues))
      throw badRow("inputs.clues", `expected an object, not ${quote(inputs.clues)}`);
    const categories = readCategories(inputs);
    const given = Object.entries(inputs.clues).filter(([, clue]) => isGiven(clue));
    const clues = given.map(([key, clue]) => {
      const field = `inputs.clues.${plainProse(key).slice(0, 20)}`;
      if (!isFields(clue)) throw badRow(field, `expected text and conditions, not ${quote(clue)}`);
      const condition = fromPython(
        textOf(clue.conditions, `${field}.conditions`),
        categories,
        `${field}.conditions`,
      );
      return { text: plainProse(textOf(clue.text ?? "", `${field}.text`)), condition };
    });
    const story = plainProse(textOf(inputs.question ?? "", "inputs.question"));
    return {
      problem: formatProblem({ story, categories, clues }),
      ...readStates(
        inputs,
        given.map(([key]) => key),
      ),
    };
  },

  toFineReason(puzzle, states, solve) {
    const { story, categories, clues } = puzzle.problem;
    const solution = solve();
    const entries = clues.map(({ text, condition }, index) => [
      index + 1,
      { text, conditions: toPython(condition, categories) },
    ]);
    return {
      inputs: {
        question: story,
        categories: categories.map(({ name, values }) => `${name} : ${values.join(", ")}.`).join("\n"),
        clues: Object.fromEntries(entries),
        initial: tableOf(puzzle, puzzle.start),
        ...statesToFineReason(puzzle, states),
      },
      outputs: { solution: solution ? tableOf(puzzle, solution) : null },
    };
  },
};
