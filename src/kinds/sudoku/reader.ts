import type { Reader } from "../kind.js";
import { EMPTY } from "./board.js";
import type { Sudoku } from "./puzzle.js";
import { findGrids } from "./replies.js";

/** `r3c4 = 7`, `row 3, column 4: 7` or `(3, 4) -> 7`. */
const MOVE =
  /^(?:cell )?(?:\(?r(?:ow)? ?_?(\d+),? ?c(?:ol(?:umn)?)? ?_?(\d+)\)?|[([](\d+), ?(\d+)[)\]]) ?(?::?=>?|:|->|<-) ?(\d+)/i;

export const reader: Reader<string, Sudoku> = {
  shortfall: "incomplete",
  span: ({ text }) => 24 * text.length,
  solutions: (text, { board }) => findGrids(text, board.side),
  states: (text, { board }) => findGrids(text, board.side),

  move(line, puzzle, state) {
    const match = MOVE.exec(line);
    if (!match) return undefined;
    const rest = line.slice(match[0].length);
    const { side } = puzzle.board;
    const [row, column, digit] = [match[1] ?? match[3], match[2] ?? match[4], match[5]].map(Number);
    if (Math.min(row, column, digit) < 1 || Math.max(row, column, digit) > side)
      return { rest, fault: "invalid_move" };
    const cell = (row - 1) * side + column - 1;
    if (state[cell] !== EMPTY)
      return { rest, fault: puzzle.text[cell] === EMPTY ? "invalid_move" : "changed_given" };
    return { rest, state: puzzle.play(state, cell, digit).state };
  },
};
