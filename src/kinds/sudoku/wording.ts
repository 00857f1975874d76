import type { Wording } from "../kind.js";
import { pickClash } from "../places.js";
import { rewritten } from "../shown.js";
import { ZERO } from "../values.js";
import { boardOf, EMPTY, UNIT_NAMES } from "./board.js";
import type { Sudoku } from "./puzzle.js";

/** For each side, a grid's text as bytes. Only its digits change, and every prompt shows several grids. */
const BLANK_GRIDS: Buffer[] = [];

function show(bytes: Uint8Array, start: number, end: number, target: number): number {
  const side = Math.sqrt(end - start) | 0;
  BLANK_GRIDS[side] ??= Buffer.from(
    `[${Array(side)
      .fill(`[${Array(side).fill(0).join(", ")}]`)
      .join(",\n ")}]`,
  );
  bytes.set(BLANK_GRIDS[side], target);
  for (let cell = start, at = target + 2; cell < end; at += 3)
    for (let column = 0; column < side; column++, at += 3) bytes[at] = Math.max(bytes[cell++], ZERO);
  return target + BLANK_GRIDS[side].length;
}

function brokenRule(puzzle: Sudoku, state: string): string {
  const { units, side } = puzzle.board;
  // A changed given comes first, as it does in a verdict.
  for (const [cell, given] of [...puzzle.text].entries()) {
    if (given !== EMPTY && given !== state[cell])
      return `The given ${given} in ${puzzle.cellName(cell)} has been ${state[cell] === EMPTY ? "erased" : "changed"}.`;
  }
  for (const [cell, digit] of [...state].entries()) {
    const name = puzzle.cellName(cell);
    if (digit === EMPTY) continue;
    if (Number(digit) > side) return `The ${digit} in ${name} is above ${side}.`;
    for (let other = state.indexOf(digit); other < cell; other = state.indexOf(digit, other + 1)) {
      const shared = units[cell].findIndex((unit, which) => unit === units[other][which]);
      if (shared >= 0)
        return `Both ${puzzle.cellName(other)} and ${name} hold ${digit}, and they share a ${UNIT_NAMES[shared]}.`;
    }
  }
  return "It breaks a rule.";
}

export const wording: Wording<string, Sudoku> = {
  present(problem) {
    const { side, boxHeight, boxWidth } = boardOf(problem);
    const rules =
      `This is a Sudoku on a ${side}x${side} grid, which is divided into boxes ${boxHeight} rows high and ${boxWidth} columns wide. ` +
      `Fill the empty cells so that every row, column and box holds each digit from 1 to ${side} exactly once. ` +
      "The digits given at the start may not be changed. A grid is written as a list of its rows, with 0 for an empty cell.";
    return { rules, start: problem };
  },

  moveRule: "A move writes a digit in one empty cell whose row, column and box do not hold that digit yet.",

  forms: {
    solution: "the full grid as a list of its rows",
    state: "the whole grid as a list of its rows, with 0 for an empty cell",
    move: "rRcC = D, which writes the digit D in row R and column C. Rows count from 1 at the top, and columns from 1 at the left",
  },

  show,
  solution: (_puzzle, state) => rewritten(show, state),

  obstacle(puzzle, state) {
    if (puzzle.fault(state)) return brokenRule(puzzle, state);
    const stuck = puzzle.openings(state).find(({ values }) => values.length === 0);
    return stuck && `No digit fits ${puzzle.cellName(stuck.place)}: its row, column and box hold them all.`;
  },

  blunder(puzzle, state, pick) {
    const clash = pickClash(puzzle.openings(state), puzzle.board.side, pick);
    return clash && puzzle.play(state, ...clash).move;
  },
};
