import type { Wording } from "../kind.js";
import { listRewrite, put, rewritten } from "../shown.js";
import { isDigit, SPACE } from "../values.js";
import { DECIMAL_PLACES, parseDecimal, WHOLE_DIGITS } from "./condition.js";
import { EMPTY } from "./problem.js";
import type { Grid } from "./puzzle.js";
import { NONE, nameOf, type Table } from "./table.js";

/** Enough to hold a way that makes the clue false, if there is any. */
const WAYS_TRIED = 200;

const QUOTE = 0x22;
const COMMA = 0x2c;
const MINUS = 0x2d;
const POINT = 0x2e;
const SEMICOLON = 0x3b;
const BAR = 0x7c;
const BLANK = EMPTY.charCodeAt(0);
const showClues = listRewrite(" ", "\nApplied clues: [", ", ", "]");

function headingText(names: readonly string[]): string {
  let text = "";
  for (const name of names)
    text += (text ? ", " : "[[") + (parseDecimal(name) === undefined ? `"${name}"` : name);
  return `${text}],\n `;
}

/** Whether `parseDecimal` would take these bytes. */
function isDecimal(bytes: Uint8Array, start: number, end: number): boolean {
  const first = bytes[start] === MINUS ? start + 1 : start;
  let at = first;
  while (at < end && isDigit(bytes[at])) at++;
  if (at === first || at - first > WHOLE_DIGITS) return false;
  if (at === end) return true;
  if (bytes[at++] !== POINT || at === end || end - at > DECIMAL_PLACES) return false;
  while (at < end && isDigit(bytes[at])) at++;
  return at === end;
}

/** The rows under the heading. A name stands in quotes unless it is a number. */
function showRows(bytes: Uint8Array, start: number, _end: number, target: number): number {
  let at = put(bytes, target, "[");
  for (let from = start; ; from += 2) {
    const cell = at;
    bytes[at++] = QUOTE;
    if (bytes[from] === BLANK) from++;
    let mark = bytes[from];
    for (; mark !== COMMA && mark !== SEMICOLON && mark !== BAR; mark = bytes[++from]) bytes[at++] = mark;
    // A space stands before the bar.
    if (mark === BAR) at--;
    if (isDigit(bytes[at - 1]) && isDecimal(bytes, cell + 1, at)) {
      at--;
      for (let place = cell; place < at; place++) bytes[place] = bytes[place + 1];
    } else bytes[at++] = QUOTE;
    if (mark === BAR) return put(bytes, at, "]]");
    if (mark === SEMICOLON) at = put(bytes, at, "],\n [");
    else {
      bytes[at++] = COMMA;
      bytes[at++] = SPACE;
    }
  }
}

function show(bytes: Uint8Array, start: number, end: number, target: number): number {
  let bar = end - 1;
  while (bytes[bar] !== BAR) bar--;
  return showClues(bytes, bar + 2, end, showRows(bytes, start, end, target));
}

export const wording: Wording<Table, Grid> = {
  present(problem) {
    // A bar is only ever a separator, and splitting at one character is several times as fast as at two.
    const [story, , ...parts] = problem.split("|");
    const width = parts.indexOf("");
    let rules =
      `This is a logic grid puzzle. ${story}`.trim() +
      "\n\nFill the table so that each value of a category is in exactly one row and every clue is true. " +
      'A table is written as a list of its rows under a header, with "" for an empty cell. Its first column is given.' +
      "\n\nThe categories and their values are:";
    const names: string[] = [];
    for (let index = 0; index < parts.length; index++) {
      const part = parts[index];
      if (index > width) rules += `\n${part.slice(1, part.indexOf("{") - 1)}`;
      else if (index === width) rules += "\n\nThe clues are:";
      else {
        rules += `\n${part.slice(1, -1)}`;
        names.push(part.slice(1, part.indexOf(":")));
      }
    }
    const blanks = `, ${EMPTY}`.repeat(width - 1);
    const keys = parts[0].slice(names[0].length + ": ".length + 1, -1);
    return { rules, start: `${keys.replaceAll(",", `${blanks};`)}${blanks} |`, heading: headingText(names) };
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

  show,
  solution(puzzle, table) {
    const names = puzzle.problem.categories.map(({ name }) => name);
    return headingText(names) + rewritten(showRows, puzzle.format(table));
  },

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
