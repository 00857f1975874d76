/** The way from a row's state to a solution. It follows the search tree, and the kernel says where that leads. */
import { badRow } from "../errors.js";
import type { PlayedMove } from "../kinds/kind.js";
import type { Position } from "../rows/position.js";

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

/** One move of a solution, and the children that were tried before it, which are dead ends. */
export interface Turn {
  right: PlayedMove<unknown>;
  wrong: PlayedMove<unknown>[];
}

type Order = (children: PlayedMove<unknown>[]) => PlayedMove<unknown>[];

/** The first solution below a solvable state, with children in the tree's order or another. */
export function turnsToSolution(
  position: Position,
  from: unknown,
  order: Order = (children) => children,
): Turn[] {
  const turns: Turn[] = [];
  for (let state = from; !position.puzzle.isSolved(state); state = turns[turns.length - 1].right.state) {
    const children = order(position.puzzle.children(state));
    const place = children.findIndex(
      (child, index) => index === children.length - 1 || knownLabel(position, child.state),
    );
    turns.push({ right: children[place], wrong: children.slice(0, place) });
  }
  return turns;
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

/** The row's ancestors, led back to the start. Where the tree has no such path, one undo goes there. */
export function pathFromStart(position: Position): unknown[] {
  const { puzzle, states } = position;
  const { start } = puzzle;
  const earlier = puzzle.fault(start) ? [] : pathBetween(position, start, states.path[0] ?? position.state);
  return [...(earlier ?? [start]), ...states.path];
}
