import { type Assignment, assignments } from "../../assignments.js";
import type { Claiming } from "../../claims.js";
import { codeAt, ZERO } from "../../values.js";
import type { Sudoku } from "../puzzle.js";
import { readClaims } from "./read.js";

/** For each side of a board, the cells that share a unit with each cell. */
const peersBySide: number[][][] = [];

function peers({ board: { side, units, members } }: Sudoku, cell: number): number[] {
  peersBySide[side] ??= units.map((own, one) =>
    [...new Set(own.flatMap((unit) => members[unit]))].filter((other) => other !== one),
  );
  return peersBySide[side][cell];
}

export const claims: Claiming<string, Sudoku, Assignment> = {
  read: readClaims,
  ...assignments<string, Sudoku>({
    highest: ({ board }) => board.side,
    valueAt: (state, cell) => Math.max(0, codeAt(state, cell) - ZERO),
    put: (puzzle, state, cell, digit) => puzzle.play(state, cell, digit).state,
    neighbors: peers,
  }),
};
