import { type Blame, type Drawing, piece } from "../drawing.js";
import { inRows } from "../lists.js";
import { stuckPlaces } from "../places.js";
import { EMPTY } from "./board.js";
import type { Sudoku } from "./puzzle.js";

export function drawing(puzzle: Sudoku, state: string, { since, unfinished }: Blame<string>): Drawing {
  const { side, units, boxHeight, boxWidth } = puzzle.board;
  const broken = puzzle.fault(state);
  const stuck = broken ? [] : stuckPlaces(puzzle.openings(state));
  const clashes = (digit: string, cell: number): boolean =>
    Number(digit) > side ||
    units.some(
      (other, place) =>
        place !== cell && state[place] === digit && other.some((unit) => units[cell].includes(unit)),
    );
  const cells = [...state].map((digit, cell) => {
    const isGiven = puzzle.text[cell] !== EMPTY;
    const isWrong =
      broken === "changed_given"
        ? isGiven && digit !== puzzle.text[cell]
        : digit === EMPTY
          ? unfinished || stuck.includes(cell)
          : clashes(digit, cell);
    return piece(digit === EMPTY ? "" : digit, isWrong || (since ?? state)[cell] !== digit, isGiven);
  });
  return [{ rows: inRows(cells, side), box: [boxHeight, boxWidth] }];
}
