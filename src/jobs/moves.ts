import type { PuzzleRecord } from "../formats/record.js";
import type { Move } from "../types.js";
import { labeller, positionOf } from "./position.js";
import type { SearchSettings } from "./settings.js";

export function movesOf(record: PuzzleRecord, settings: SearchSettings): Move[] {
  const { kind, puzzle, state } = positionOf(record, settings);
  const isSolvable = labeller(kind, puzzle, settings.budget);
  if (puzzle.fault(state)) return [];
  return Array.from(puzzle.moves(state), ({ move, state: next }) => ({
    move,
    state: puzzle.format(next),
    solvable: isSolvable(next),
    solved: puzzle.isSolved(next),
  }));
}
