/** Plays a trace by the plain reference's rules. */
import { solvable } from "../reference/search.js";
import type { Puzzle } from "../reference/types.js";

export interface Truth {
  kind: string;
  task: string;
  problem: string;
  state?: string;
  path?: string[];
  parent?: string;
  dead_child?: string;
}

export interface Played {
  line: string;
  /** `other` is commentary, or a move that is not legal. */
  type: "move" | "undo" | "other";
  before: unknown;
  after: unknown;
}

export function replay(puzzle: Puzzle, truth: Truth, lines: string[]): Played[] {
  const { task, state, path = [] } = truth;
  const stack = task === "solve" || !state ? [puzzle.start] : [...path, state].map(puzzle.parse);
  return lines.map((line) => {
    const before = stack.at(-1);
    // The reference lists a sum or a product in one order only.
    const spellings = [line, line.replace(/^(\S+) ([+*]) (\S+) = /, "$3 $2 $1 = ")];
    const move = puzzle.breaksRule(before)
      ? undefined
      : puzzle
          .moves(before)
          .find(({ move }) => spellings.some((text) => text === move || text.startsWith(`${move}. `)));
    const type = move ? "move" : /^undo(?:$|: )/.test(line) && stack.length > 1 ? "undo" : "other";
    if (move) stack.push(move.state);
    if (type === "undo") stack.pop();
    return { line, type, before, after: stack.at(-1) };
  });
}

/** The plain search, which remembers its answers. */
export function labeller(puzzle: Puzzle): (state: unknown) => boolean {
  const known = new Map<string, boolean>();
  return (state) => {
    const key = puzzle.print(state);
    if (!known.has(key)) known.set(key, solvable(puzzle, state));
    return known.get(key) as boolean;
  };
}
