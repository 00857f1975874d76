import type { Validator } from "./validator.js";

/** A value is its category times the number of rows, plus its position. */
export interface Atom {
  first: number;
  second: number;
  sign: string;
  /** What the difference of the two rows' numbers is compared with. Without it, the rows themselves are compared. */
  offset?: number;
}

/** Groups that all hold, of terms of which one holds, of atoms that all hold. */
export type Clue = Atom[][][];

export interface Grid {
  categories: string[][];
  /** Of the rows, in millionths like every offset. Rows that are named by words count from 0. */
  numbers: number[];
  clues: Clue[];
}

export const NO_ROW = -1;
export const MILLION = 1_000_000;
const ATOM = /^([A-H]\d)(?:-([A-H]\d))?([!<>=]+)(.+)$/;

function millionths(text: string): number {
  return Math.round(Number(text) * MILLION);
}

export function readGrid(problem: string): Grid {
  const [, lists, clues] = problem.split("||");
  const categories = lists.split("|").map((list) =>
    list
      .slice(list.indexOf(":") + 1)
      .trim()
      .split(", "),
  );
  const value = (name: string): number =>
    "ABCDEFGH".indexOf(name[0]) * categories[0].length + Number(name[1]) - 1;
  function readAtom(text: string): Atom {
    const [, first, subtracted, sign, right] = ATOM.exec(text) as RegExpExecArray;
    if (!subtracted) return { first: value(first), second: value(right), sign };
    return { first: value(first), second: value(subtracted), sign, offset: millionths(right) };
  }
  const numbers = categories[0].map(millionths);
  return {
    categories,
    numbers: numbers.some(Number.isNaN) ? [...numbers.keys()] : numbers,
    clues: Array.from(clues.matchAll(/\{(.*?)\}/g), ([, condition]) =>
      condition
        .split("; ")
        .map((group) => group.split(" or ").map((term) => term.split(" and ").map(readAtom))),
    ),
  };
}

/** The row of each value. Without a state, only the first category has rows. */
export function readRows({ categories }: Grid, state = ""): number[] {
  const cells = state
    .split(" |")[0]
    .split("; ")
    .map((row) => row.split(", "));
  return categories.flatMap((values, category) =>
    values.map((name, position) =>
      category === 0 ? position : cells.findIndex((row) => row[category] === name),
    ),
  );
}

export function holds({ sign, offset }: Atom, row: number, other: number, numbers: number[]): boolean {
  const excess = offset === undefined ? row - other : numbers[row] - numbers[other] - offset;
  return sign === "!=" ? excess !== 0 : sign.includes(excess < 0 ? "<" : excess > 0 ? ">" : "=");
}

/** Backtracks over the values in the order that the clues name them, and counts up to `most` solutions. */
function countSolutions({ numbers, clues }: Grid, given: number[], most: number): number {
  const rows = [...given];
  const named = clues.map((clue) => clue.flat(2).flatMap(({ first, second }) => [first, second]));
  const naming = rows.map((_, value) => clues.filter((_, clue) => named[clue].includes(value)));
  const open = [...new Set([...named.flat(), ...rows.keys()])].filter((value) => rows[value] === NO_ROW);
  const mayHold = (atom: Atom): boolean =>
    rows[atom.first] === NO_ROW ||
    rows[atom.second] === NO_ROW ||
    holds(atom, rows[atom.first], rows[atom.second], numbers);
  const stands = (clue: Clue): boolean => clue.every((terms) => terms.some((atoms) => atoms.every(mayHold)));

  function count(index: number, wanted: number): number {
    if (index === open.length) return 1;
    const value = open[index];
    const first = value - (value % numbers.length);
    const taken = rows.slice(first, first + numbers.length);
    let found = 0;
    for (let row = 0; row < numbers.length && found < wanted; row++) {
      rows[value] = row;
      if (!taken.includes(row) && naming[value].every(stands)) found += count(index + 1, wanted - found);
    }
    rows[value] = NO_ROW;
    return found;
  }
  return clues.every(stands) ? count(0, most) : 0;
}

export const grid: Validator = {
  isSolvable(problem, state) {
    const whole = readGrid(problem);
    return countSolutions(whole, readRows(whole, state), 1) === 1;
  },
  isSolution: (problem, answer) =>
    !readRows(readGrid(problem), answer).includes(NO_ROW) && grid.isSolvable(problem, answer),
  isWellPosed(problem) {
    const whole = readGrid(problem);
    const solutionsOf = (clues: Clue[]): number => countSolutions({ ...whole, clues }, readRows(whole), 2);
    return (
      solutionsOf(whole.clues) === 1 &&
      whole.clues.every((_, clue) => solutionsOf(whole.clues.toSpliced(clue, 1)) === 2)
    );
  },
};
