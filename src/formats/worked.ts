/** Worked replies for `sft`: the search written out, with its dead ends, the reason for each and the way back. */
import { badRow } from "../errors.js";
import type { Position } from "../rows/position.js";
import type { Task } from "../types.js";
import { isAmong, refutation, UNDO } from "./refute.js";
import { knownLabel, noSolution, type Turn, turnsToSolution, wayBack } from "./route.js";
import { trueDeadChild } from "./rows.js";

export interface Bounds {
  maxChars: number;
  wrongTurns: number;
}

/** A wrong turn that takes more lines than this to refute is not shown. */
const MAX_DETOUR_LINES = 64;
const UNSHOWN = "A search from here, too long to write out, finds no solution.";

function lengthOf(lines: readonly string[]): number {
  return lines.reduce((sum, line) => sum + line.length + 1, 0);
}

function rightMoves(turns: readonly Turn[]): string[] {
  return turns.map(({ right }) => right.move);
}

/** The right moves, with the first wrong turns that the bounds allow. None leads to a `known` dead end. */
function searchLines(
  position: Position,
  turns: readonly Turn[],
  { maxChars, wrongTurns }: Bounds,
  known: readonly unknown[] = [],
): string[] {
  let spare = maxChars - lengthOf(rightMoves(turns));
  let turnsLeft = wrongTurns;
  const lines: string[] = [];
  for (const { right, wrong } of turns) {
    // A last move that plainly misses is no search, only a slip.
    for (const { move, state } of position.puzzle.isSolved(right.state) ? [] : wrong) {
      if (turnsLeft === 0 || isAmong(position, known, state)) continue;
      const refuted = refutation(position, state, MAX_DETOUR_LINES, known);
      const detour = refuted && [move, ...refuted, UNDO];
      if (!detour || lengthOf(detour) > spare) continue;
      spare -= lengthOf(detour);
      turnsLeft--;
      lines.push(...detour);
    }
    lines.push(right.move);
  }
  return lines;
}

/** Why a state is unsolvable: in full, if that fits. */
function whyUnsolvable(
  position: Position,
  state: unknown,
  room: number,
  left?: readonly unknown[],
): string[] {
  const lines = refutation(position, state, room / UNDO.length, left);
  return lines && lengthOf(lines) <= room ? lines : [UNSHOWN];
}

/** Undoes the dead ends one by one, each after its reason. Those that there is no room for share one. */
function linesBack(position: Position, deadEnds: readonly unknown[], room: number): string[] {
  const lines: string[] = [];
  for (const [index, state] of deadEnds.entries()) {
    const undos = Array<string>(deadEnds.length - index).fill(UNDO);
    const closing = [...undos.slice(1), UNSHOWN, UNDO];
    const spare = room - lengthOf(lines) - lengthOf(closing);
    const reason = whyUnsolvable(position, state, spare, deadEnds.slice(0, index));
    if (reason[0] === UNSHOWN) return [...lines, ...closing];
    lines.push(...reason, UNDO);
  }
  return lines;
}

function less({ maxChars, wrongTurns }: Bounds, spent: readonly string[]): Bounds {
  return { maxChars: maxChars - lengthOf(spent), wrongTurns };
}

/** Each gives the lines of a reply, within the bounds where it can. */
const WRITERS: Record<Task, (position: Position, bounds: Bounds) => string[]> = {
  solve(position, bounds) {
    const { puzzle, wording } = position;
    if (!knownLabel(position, puzzle.start)) throw noSolution("problem");
    const turns = turnsToSolution(position, puzzle.start);
    const solution = turns.at(-1)?.right.state ?? puzzle.start;
    const closing = ["", `Solution: ${wording.solution(puzzle, solution)}`];
    return [...searchLines(position, turns, less(bounds, closing)), ...closing];
  },

  trace(position, bounds) {
    const { deadEnds, from } = wayBack(position);
    const turns = turnsToSolution(position, from);
    const back = linesBack(position, deadEnds, less(bounds, rightMoves(turns)).maxChars);
    return [...back, ...searchLines(position, turns, less(bounds, back), deadEnds)];
  },

  check(position, bounds) {
    const { state } = position;
    if (!knownLabel(position, state)) {
      const closing = ["So the current state is unsolvable.", "", "Answer: (B)"];
      return [...whyUnsolvable(position, state, less(bounds, closing).maxChars), ...closing];
    }
    const closing = ["That is a solution, so the current state is solvable.", "", "Answer: (A)"];
    const deadChild = trueDeadChild(position);
    const known = deadChild === undefined ? [] : [deadChild];
    return [
      ...searchLines(position, turnsToSolution(position, state), less(bounds, closing), known),
      ...closing,
    ];
  },

  transition(position, bounds) {
    const { wording, puzzle, state, states } = position;
    const answer = (next: unknown): string[] => ["", `Next state: ${wording.state(puzzle, next)}`];
    if (!knownLabel(position, state)) {
      const closing = ["So I go back to the parent state.", ...answer(states.parent)];
      return [...whyUnsolvable(position, state, less(bounds, closing).maxChars), ...closing];
    }
    const turns = turnsToSolution(position, state);
    const { move, state: next } = turns[0].right;
    const lookAhead = [
      ...rightMoves(turns),
      `That is a solution, so I make the move ${move}.`,
      ...answer(next),
    ];
    return lengthOf(lookAhead) <= bounds.maxChars
      ? lookAhead
      : [`A search finds a solution that starts with the move ${move}.`, ...answer(next)];
  },
};

export function workedReply(position: Position, task: Task, bounds: Bounds): string {
  position.requireSearchable();
  const reply = WRITERS[task](position, bounds).join("\n").trim();
  if (reply.length <= bounds.maxChars) return reply;
  throw badRow("problem", `its worked reply needs ${reply.length} characters; give a larger --max-chars`);
}
