/** The way that led to a row's state, and the way back from a dead end. */

import { badRow } from "../errors.js";
import type { PlayedMove } from "../kinds/kind.js";
import type { Position } from "../rows/position.js";
import { pickerOf, shuffled } from "./choices.js";

export function outOfBudget(): Error {
  return badRow("problem", "the budget ran out before it was solved; give a larger --budget");
}

export function noSolution(field: string): Error {
  return badRow(field, "has no solution, so no right reply can be written");
}

export function knownLabel(position: Position, state: unknown): boolean {
  const solvable = position.isSolvable(state);
  if (solvable === null) throw outOfBudget();
  return solvable;
}

/** The dead ends that a trace must undo its way out of, the latest first, and the solvable state before them. */
export function wayBack(position: Position): { deadEnds: unknown[]; from: unknown } {
  const states = [position.state, ...position.states.path.toReversed()];
  const undos = states.findIndex((state) => knownLabel(position, state));
  const field = position.hasState ? "state" : "problem";
  if (undos < 0) throw noSolution(field);
  if (undos === 0 && position.puzzle.isSolved(position.state))
    throw badRow(field, "is solved, so it has no trace");
  return { deadEnds: states.slice(0, undos), from: states[undos] };
}

/** The states from `at` on that lead along the tree to `goal`, which is not among them. */
function pathBetween(position: Position, at: unknown, goal: unknown): unknown[] | undefined {
  const { puzzle } = position;
  const moves = puzzle.distance(at, goal);
  // The last move may be one that the tree lacks, or one that breaks a rule.
  if (moves === undefined || moves <= 1) return moves === undefined ? undefined : moves === 0 ? [] : [at];
  for (const { state } of puzzle.children(at)) {
    const rest = pathBetween(position, state, goal);
    if (rest) return [at, ...rest];
  }
  return undefined;
}

/**
 * The states before `goal`, for moves in a random order, so that the order tells nothing of the label. A wrong move
 * comes as late as it can, since a player who made it early would have had to see past it for long.
 */
function pathInAnyOrder(position: Position, goal: unknown): unknown[] | undefined {
  const { puzzle } = position;
  const pick = pickerOf([puzzle.text, puzzle.format(goal)]);
  const path: unknown[] = [];
  let isDead = position.isSolvable(goal) === false;
  for (let state = goal; puzzle.distance(puzzle.start, state) !== 0; state = path[0]) {
    const earlier = shuffled([...puzzle.lastMoves(state)], pick).map((last) => last.state);
    const isLegal = (before: unknown): boolean =>
      puzzle.distance(before, state) === 1 && !puzzle.fault(before);
    const alive = isDead
      ? earlier.find((before) => isLegal(before) && position.isSolvable(before) !== false)
      : undefined;
    const before = alive ?? earlier.find(isLegal);
    if (before === undefined) return undefined;
    isDead &&= alive === undefined;
    path.unshift(before);
  }
  position.renewBudget();
  return path.length === 0 ? path : path.with(0, puzzle.start);
}

/** The row's ancestors, led back to the start: along the tree if they lie on it. Where no moves do, one undo goes there. */
export function pathFromStart(position: Position): unknown[] {
  const { puzzle, states } = position;
  const { start } = puzzle;
  const goal = states.path[0] ?? position.state;
  const earlier = puzzle.fault(start)
    ? []
    : (pathBetween(position, start, goal) ?? pathInAnyOrder(position, goal));
  return [...(earlier ?? [start]), ...states.path];
}

/** The legal move that joins two states, if there is one. */
export function moveBetween({ puzzle }: Position, from: unknown, to: unknown): string | undefined {
  if (puzzle.fault(from) || puzzle.fault(to) || puzzle.distance(from, to) !== 1) return undefined;
  const find = (moves: Iterable<PlayedMove<unknown>>, goal: unknown): string | undefined => {
    for (const { move, state } of moves) if (puzzle.distance(state, goal) === 0) return move;
    return undefined;
  };
  // The full list of moves comes last, since it is by far the longest.
  return find(puzzle.lastMoves(to), from) ?? find(puzzle.moves(from), to);
}
