/** Shows that a dead end is one, by trying all that can follow it. */
import type { PlayedMove } from "../kinds/kind.js";
import type { Position } from "../rows/position.js";

export const UNDO = "undo";

/** Whether a state is one of some that have been seen. */
export function isAmong({ puzzle }: Position, seen: readonly unknown[], state: unknown): boolean {
  return seen.some((other) => puzzle.distance(other, state) === 0);
}

/** The tree leaves out moves that only mirror another, such as a second unused colour. Hence "real". */
function afterForced(moves: number): string {
  return `${moves === 1 ? "That move" : `Those ${moves} moves`} had no real alternative, so this is a dead end too.`;
}

/**
 * Lines that start and end at `deadEnd`, or nothing if more than `most` are needed.
 * `left` are dead ends that the reply has already come back from, which are not entered again.
 */
export function refutation(
  position: Position,
  deadEnd: unknown,
  most: number,
  left: readonly unknown[] = [],
): string[] | undefined {
  const { wording, puzzle } = position;
  const lines: string[] = [];
  const say = (line: string): boolean => lines.push(line) <= most;
  const isLeft = ({ state }: PlayedMove<unknown>): boolean => isAmong(position, left, state);

  const choicesAt = (state: unknown): PlayedMove<unknown>[] => {
    // The search goes on with the siblings of the state that it came back from.
    const siblings = state === deadEnd && left.length > 0 ? puzzle.children(state) : [];
    return siblings.some(isLeft) ? siblings : puzzle.children(state, true);
  };

  const tryEach = (choices: PlayedMove<unknown>[]): boolean =>
    choices.every((choice) => isLeft(choice) || (say(choice.move) && refute(choice.state) && say(UNDO))) &&
    say(
      choices.length === 1
        ? "The one real choice here has failed, so this is a dead end too."
        : `All ${choices.length} real choices here have failed, so this is a dead end too.`,
    );

  const refute = (from: unknown): boolean => {
    let forced = 0;
    for (let state = from; ; forced++) {
      const obstacle = wording.obstacle(puzzle, state);
      const choices = obstacle === undefined ? choicesAt(state) : [];
      if (choices.length !== 1 || isLeft(choices[0])) {
        if (!(obstacle === undefined ? tryEach(choices) : say(obstacle))) return false;
        break;
      }
      if (!say(choices[0].move)) return false;
      state = choices[0].state;
    }
    for (let undone = 0; undone < forced; undone++) say(UNDO);
    return forced === 0 || say(afterForced(forced));
  };
  return refute(deadEnd) ? lines : undefined;
}
