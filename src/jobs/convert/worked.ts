/** Worked replies for `sft`. They follow the search tree, and the kernel says where it leads. */
import { badRow } from "../../errors.js";
import type { PlayedMove } from "../../kinds/kind.js";
import type { Task } from "../../types.js";
import type { Scene } from "../scene.js";

export interface Bounds {
  maxChars: number;
  wrongTurns: number;
}

/** A wrong turn that takes more lines than this to refute is not shown. */
const MOST_DETOUR_LINES = 64;
const UNDO = "undo";

function lengthOf(lines: readonly string[]): number {
  return lines.reduce((sum, line) => sum + line.length + 1, 0);
}

export function outOfBudget(): Error {
  return badRow("problem", "the budget ran out before it was solved; give a larger --budget");
}

function knownLabel(scene: Scene, state: unknown): boolean {
  const solvable = scene.isSolvable(state);
  if (solvable === null) throw outOfBudget();
  return solvable;
}

/** One move of a solution, and the children before it in the tree, which are dead ends. */
export interface Turn {
  right: PlayedMove<unknown>;
  wrong: PlayedMove<unknown>[];
}

/** The tree's first solution below a solvable state. */
export function turnsToSolution(scene: Scene, from: unknown): Turn[] {
  const turns: Turn[] = [];
  for (let state = from; !scene.puzzle.isSolved(state); state = turns[turns.length - 1].right.state) {
    const children = scene.puzzle.children(state);
    const place = children.findIndex(
      (child, index) => index === children.length - 1 || knownLabel(scene, child.state),
    );
    turns.push({ right: children[place], wrong: children.slice(0, place) });
  }
  return turns;
}

/** Shows that a dead end is one by trying all that can follow it. Nothing if that takes more than `most` lines. */
function refutation({ kind, puzzle }: Scene, deadEnd: unknown, most: number): string[] | undefined {
  const lines: string[] = [];
  const refute = (state: unknown): boolean => {
    const obstacle = kind.wording.obstacle(puzzle, state);
    if (obstacle !== undefined) return lines.push(obstacle) <= most;
    const children = puzzle.children(state, true);
    for (const child of children) {
      if (lines.push(child.move) > most || !refute(child.state)) return false;
      lines.push(UNDO);
    }
    return (
      lines.push(
        children.length === 1 ? "That move was forced, so this fails too." : "Every choice here fails.",
      ) <= most
    );
  };
  return refute(deadEnd) ? lines : undefined;
}

/** Moves to a solution, with as many wrong turns as the bounds allow, the first that the search meets first. */
function searchLines(
  scene: Scene,
  from: unknown,
  room: number,
  wrongTurns: number,
): { lines: string[]; solution: unknown } {
  const turns = turnsToSolution(scene, from);
  let spare = room - lengthOf(turns.map(({ right }) => right.move));
  let turnsLeft = wrongTurns;
  const lines: string[] = [];
  for (const { right, wrong } of turns) {
    for (const { move, state } of wrong) {
      const refuted = turnsLeft > 0 ? refutation(scene, state, MOST_DETOUR_LINES) : undefined;
      const detour = refuted && [move, ...refuted, UNDO];
      if (!detour || lengthOf(detour) > spare) continue;
      spare -= lengthOf(detour);
      turnsLeft--;
      lines.push(...detour);
    }
    lines.push(right.move);
  }
  return { lines, solution: turns.at(-1)?.right.state ?? from };
}

/** Why an unsolvable state is so: in full if that fits. */
function whyUnsolvable(scene: Scene, state: unknown, room: number): string[] {
  const lines = refutation(scene, state, room / UNDO.length);
  return lines && lengthOf(lines) <= room
    ? lines
    : ["Every way to go on from this state fails, though only after many moves."];
}

/** How many of the row's moves must be taken back, and the solvable state that this reaches. */
export function wayBack(scene: Scene): { undos: number; from: unknown } {
  const states = [scene.state, ...scene.states.path.toReversed()];
  const undos = states.findIndex((state) => knownLabel(scene, state));
  if (undos < 0)
    throw badRow(scene.hasState ? "state" : "problem", "has no solution, so no right reply can be written");
  return { undos, from: states[undos] };
}

/** Each gives the working within `room` characters where it can, and the closing lines. */
const WRITERS: Record<Task, (scene: Scene, room: number, wrongTurns: number) => string[]> = {
  solve(scene, room, wrongTurns) {
    const { puzzle, kind } = scene;
    const some = knownLabel(scene, puzzle.start) ? scene.solve(puzzle.start) : undefined;
    if (some === undefined) throw badRow("problem", "has no solution, so no right reply can be written");
    const closing = (solution: unknown): string => `\nSolution: ${kind.wording.solution(puzzle, solution)}`;
    const { lines, solution } = searchLines(scene, puzzle.start, room - closing(some).length - 8, wrongTurns);
    return [...lines, closing(solution)];
  },

  trace(scene, room, wrongTurns) {
    const { undos, from } = wayBack(scene);
    const back =
      undos === 0 ? [] : [...whyUnsolvable(scene, scene.state, room / 4), ...Array(undos).fill(UNDO)];
    return [...back, ...searchLines(scene, from, room - lengthOf(back), wrongTurns).lines];
  },

  check(scene, room, wrongTurns) {
    const solvable = knownLabel(scene, scene.state);
    const closing = solvable
      ? "That is a solution, so the state is solvable.\n\nAnswer: (A)"
      : "So the state is unsolvable.\n\nAnswer: (B)";
    const left = room - closing.length;
    return [
      ...(solvable
        ? searchLines(scene, scene.state, left, wrongTurns).lines
        : whyUnsolvable(scene, scene.state, left)),
      closing,
    ];
  },

  transition(scene, room) {
    const { kind, puzzle, state, states } = scene;
    const closing = (next: unknown): string => `\nNext state: ${kind.wording.state(puzzle, next)}`;
    if (!knownLabel(scene, state)) {
      if (states.parent === undefined)
        throw badRow("parent", "is missing, and it is the right answer from this unsolvable state");
      const last = `So the current state is unsolvable, and I go back to its parent.\n${closing(states.parent)}`;
      return [...whyUnsolvable(scene, state, room - last.length), last];
    }
    const moves = turnsToSolution(scene, state).map(({ right }) => right);
    if (moves.length === 0) throw badRow("state", "is solved, so it has no next state");
    const last = `That is a solution, so I make the first of these moves.\n${closing(moves[0].state)}`;
    return [...moves.map(({ move }) => move), last];
  },
};

export function workedReply(scene: Scene, task: Task, { maxChars, wrongTurns }: Bounds): string {
  scene.requireSearch();
  const reply = WRITERS[task](scene, maxChars, wrongTurns).join("\n").trim();
  if (reply.length <= maxChars) return reply;
  throw badRow(
    "problem",
    `its shortest worked reply has ${reply.length} characters; give a larger --max-chars`,
  );
}
