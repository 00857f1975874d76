import { badRow } from "../../errors.js";
import { LIMITS } from "../../limits.js";
import type { SearchSettings } from "../../options/settings.js";
import { Position } from "../../rows/position.js";
import type { PuzzleRecord } from "../../rows/record.js";
import type { Move } from "../../types.js";
import { eachRow } from "../lines.js";

/** The moves share the row's budget. */
export function listMoves(record: PuzzleRecord, settings: SearchSettings): Move[] {
  const position = new Position(record, settings);
  const { puzzle, state } = position;
  position.requireSearchable();
  if (puzzle.fault(state)) return [];
  let length = 0;
  for (const next of puzzle.moves(state)) {
    length += puzzle.format(next.state).length;
    if (length > LIMITS.rowBytes)
      throw badRow(
        "state",
        `its moves are longer than the limit of ${LIMITS.rowBytes / 2 ** 20} MiB; use step`,
      );
  }
  return Array.from(puzzle.moves(state), ({ move, state: next }) => ({
    move,
    state: puzzle.format(next),
    solvable: position.isSolvable(next),
    solved: puzzle.isSolved(next),
  }));
}

export const answerChunk = eachRow<SearchSettings>((line, settings) => ({
  moves: listMoves(line.record, settings),
}));
