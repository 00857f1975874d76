import type { Wording } from "../kind.js";
import { DECIMAL } from "./condition.js";
import { EMPTY } from "./problem.js";
import type { Grid } from "./puzzle.js";
import { NONE, nameOf, type Table } from "./table.js";

/** Enough to hold a way that makes the clue false, if there is any. */
const WAYS_TRIED = 200;

function cellText(name: string): string {
  return DECIMAL.test(name) ? name : `"${name}"`;
}

/** `header` holds the names of the categories, each as a cell. */
function tableText(header: readonly string[], state: string): string {
  let text = `[[${header.join(", ")}]`;
  const last = state.lastIndexOf(" |");
  for (let start = 0, cell = 1; start < last; cell++) {
    const endsRow = cell % header.length === 0;
    const mark = state.indexOf(endsRow ? ";" : ",", start);
    const end = mark < 0 ? last : mark;
    const name = state.slice(start, end);
    text += `${cell % header.length === 1 ? ",\n [" : ", "}${name === EMPTY ? '""' : cellText(name)}${endsRow ? "]" : ""}`;
    start = end + 2;
  }
  return `${text}]`;
}

export const wording: Wording<Table, Grid> = {
  present(problem) {
    const [story, lists, clues] = problem.split(" ||");
    const categories = lists.slice(1).split(" | ");
    const header = categories.map((list) => cellText(list.slice(0, list.indexOf(":"))));
    const keys = categories[0].slice(categories[0].indexOf(":") + 2).split(", ");
    const blanks = `, ${EMPTY}`.repeat(header.length - 1);
    const sentences = clues.split(" |").map((clue) => clue.slice(1, clue.lastIndexOf(" {")));
    const rules = [
      `This is a logic grid puzzle. ${story}`.trim(),
      "Fill the table so that each value of a category is in exactly one row and every clue is true. " +
        'A table is written as a list of its rows under a header, with "" for an empty cell. Its first column is given.',
      `The categories and their values are:\n${categories.join("\n")}`,
      `The clues are:\n${sentences.join("\n")}`,
    ].join("\n\n");
    const show = (state: string): string =>
      `${tableText(header, state)}\nApplied clues: [${state.slice(state.lastIndexOf("|") + 2).replaceAll(" ", ", ")}]`;
    return { rules, start: `${keys.join(`${blanks}; `)}${blanks} |`, show };
  },

  moveRule:
    "A move applies one clue that is not yet applied: it puts every value that the clue names, and that is not yet in the table, " +
    "into an empty cell so that the clue is true. A move may instead fill one empty cell with an unused value. " +
    "A state breaks a rule if a value is in it twice or an applied clue is false.",

  forms: {
    solution: "the full table as a list of its rows",
    state:
      'the whole table as a list of its rows, followed by "Applied clues:" and the list of their numbers',
    move: "clue N: V = R, V = R, with each value V that it places and the first cell R of its row; or V = R alone to fill one cell",
  },

  solution: (puzzle, table) =>
    tableText(
      puzzle.problem.categories.map(({ name }) => cellText(name)),
      puzzle.format(table),
    ),

  obstacle(puzzle, table) {
    const { cells, applied } = table;
    if (puzzle.fault(table) === "changed_given") return "Its first column has been changed.";
    const repeated = cells.find((value, cell) => value !== NONE && cells.indexOf(value) !== cell);
    if (repeated !== undefined) return `The value ${nameOf(puzzle.problem, repeated)} is in the table twice.`;
    const broken = puzzle.falseClue([...applied, ...puzzle.unapplied(table)], puzzle.rowsOf(table));
    if (broken !== undefined) return `The table already makes clue ${broken + 1} false.`;
    const stuck = puzzle
      .unapplied(table)
      .find((clue) => puzzle.waysToApply(table, clue, undefined, 1).length === 0);
    if (stuck !== undefined) return `The empty cells leave no way to make clue ${stuck + 1} true.`;
    const isStuck =
      applied.length === puzzle.named.length && cells.includes(NONE) && puzzle.children(table).length === 0;
    return isStuck ? "Every value for the first empty cell makes a clue false." : undefined;
  },

  blunder(puzzle, table, pick) {
    const [clue] = puzzle.unapplied(table);
    const ways = clue === undefined ? [] : puzzle.waysToApply(table, clue, [], WAYS_TRIED);
    const wrong = ways.filter(({ state }) => puzzle.fault(state));
    return wrong.length > 0 ? wrong[pick(wrong.length)].move : undefined;
  },
};
