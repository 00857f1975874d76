import type { Reader } from "../kind.js";
import type { Grid } from "./puzzle.js";
import { findAnswers } from "./replies/answers.js";
import { plainFor } from "./replies/mentions.js";
import { readMove } from "./replies/moves.js";
import { findStates } from "./replies/states.js";
import type { Table } from "./table.js";

export const reader: Reader<Table, Grid> = {
  shortfall: "incomplete",
  span: ({ start }) => 500 + 80 * start.cells.length,
  plain: plainFor,
  solutions: (text, puzzle) =>
    findAnswers(text, puzzle).map((candidate) =>
      candidate.fault
        ? candidate
        : { ...candidate, value: { cells: candidate.value.cells, applied: puzzle.allClues } },
    ),
  states: findStates,
  move: readMove,
};
