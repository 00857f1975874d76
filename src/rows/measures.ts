/** What makes a row hard, worked out from its puzzle alone. `eval` and `report` group verdicts by it. */

import { Status } from "../kernel/abi.js";
import type { SearchSettings } from "../options/settings.js";
import { loadCanonical, type ParsedRecord, parseRecord } from "./load.js";
import type { PuzzleRecord } from "./record.js";

/** Each is `null` where it has no meaning. */
export interface Measures {
  /** The moves from the start to the row's state. */
  depth: number | null;
  /** The most moves of the tree that can still be played from a dead end, up to 16. */
  horizon: number | null;
  /** The blanks of a Sudoku, the vertices, the numbers in a hand, the cells of a grid or the steps of a chain. */
  size: number | null;
  /** The share of a graph's pairs of vertices that are edges. */
  density: number | null;
}

function horizonOf({ search, puzzle, state }: ParsedRecord, budget: number): number | null {
  if (puzzle.unsearchable || puzzle.fault(state)) return null;
  const kernel = loadCanonical(search, puzzle.text, puzzle.format(state));
  if (kernel.search(budget) !== Status.DeadEnd) return null;
  const horizon = kernel.horizon(budget);
  return horizon < 0 ? null : horizon;
}

function depthOf({ puzzle, state }: ParsedRecord): number | null {
  if (puzzle.format(state) === puzzle.format(puzzle.start)) return 0;
  return puzzle.distance(puzzle.start, state) ?? null;
}

/** Ignores what the row claims in columns of these names. Throws a row error. */
export function measuresOf(record: PuzzleRecord, settings: SearchSettings): Measures {
  const { series } = record.kind;
  if (series)
    return { depth: null, horizon: null, size: series.parse(record.problem).length || null, density: null };
  const parsed = parseRecord(record, settings);
  const { size, density = null } = parsed.puzzle.extent();
  if (record.state === undefined) return { depth: null, horizon: null, size, density };
  return { depth: depthOf(parsed), horizon: horizonOf(parsed, settings.budget), size, density };
}
