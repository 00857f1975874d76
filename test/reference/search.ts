/** Plain recursive searches over any kind's rules. */
import type { Random } from "./random.js";
import type { Lookahead, Puzzle } from "./types.js";

const HORIZON_CAP = 16;

export interface PlainNode<State> {
  state: State;
  node: number;
  parent: number | null;
  depth: number;
  solvable: boolean;
  solved: boolean;
}

/** Looks for `limit` solutions along `branches`, and counts the nodes that this takes. */
export function search<State>(puzzle: Puzzle<State>, root: State, limit = 1) {
  const tally = { nodes: 0, solutions: 0 };
  const visit = (state: State): void => {
    if (tally.solutions >= limit) return;
    tally.nodes++;
    if (puzzle.solved(state)) tally.solutions++;
    else puzzle.branches(state).forEach(visit);
  };
  if (!puzzle.breaksRule(root)) visit(root);
  return tally;
}

export function solvable<State>(puzzle: Puzzle<State>, state: State): boolean {
  return search(puzzle, state).solutions > 0;
}

export function verdict<State>(puzzle: Puzzle<State>, state: State) {
  if (puzzle.breaksRule(state)) return { solvable: false, reason: "rule_broken" };
  return solvable(puzzle, state) ? { solvable: true, reason: null } : { solvable: false, reason: "dead_end" };
}

export function isSolution<State>(puzzle: Puzzle<State>, from: State, text: string): boolean {
  const state = puzzle.parse(text);
  return !puzzle.breaksRule(state) && puzzle.solved(state) && puzzle.continues(from, state);
}

/** The defined tree with children before their parent, or `null` when it has more than `limit` nodes. */
export function walk<State>(puzzle: Puzzle<State>, root: State, limit = Infinity): PlainNode<State>[] | null {
  const broken = puzzle.breaksRule(root);
  const nodes: PlainNode<State>[] = [];
  let entered = 0;
  const visit = (state: State, parent: number | null, depth: number): boolean => {
    const node = entered++;
    if (entered > limit) return false;
    const solved = !broken && puzzle.solved(state) && (puzzle.endsTree?.(state) ?? true);
    const below =
      broken || solved ? [] : puzzle.children(state).map((child) => visit(child, node, depth + 1));
    const solvable = solved || below.includes(true);
    nodes.push({ state, node, parent, depth, solvable, solved });
    return solvable;
  };
  visit(root, null, 0);
  return entered > limit ? null : nodes;
}

export function counts<State>(nodes: PlainNode<State>[]) {
  return {
    nodes: nodes.length,
    solvable_nodes: nodes.filter((node) => node.solvable).length,
    solutions: nodes.filter((node) => node.solved).length,
  };
}

/** The most moves of the defined tree that can be played from a state, counted up to `cap`. */
export function horizon<State>(puzzle: Puzzle<State>, state: State, cap = HORIZON_CAP): number {
  let most = 0;
  for (const child of puzzle.children(state)) {
    if (most === cap) break;
    most = Math.max(most, 1 + horizon(puzzle, child, cap - 1));
  }
  return most;
}

/** Whether a state is a node of its problem's defined tree. */
export function onTree<State>(puzzle: Puzzle<State>, state: State, from = puzzle.start): boolean {
  if (puzzle.depth(from) >= puzzle.depth(state)) return puzzle.print(from) === puzzle.print(state);
  return puzzle
    .children(from)
    .some((child) => puzzle.continues(child, state) && onTree(puzzle, state, child));
}

/** Plays up to `count` random legal moves, which leaves the defined tree as a player may. */
export function play<State>(puzzle: Puzzle<State>, from: State, count: number, random: Random): State {
  if (count === 0 || puzzle.breaksRule(from)) return from;
  const moves = puzzle.moves(from);
  return moves.length === 0 ? from : play(puzzle, random.pick(moves).state, count - 1, random);
}

/** The shortest list: the choice with the fewest ways to go on. */
export function fewest<T>(lists: T[][]): T[] {
  return lists.reduce((best, list) => (list.length < best.length ? list : best), lists[0] ?? []);
}

/** What one state forces. `null` means that something in it has no option. */
export type Forced<Move> = Move[] | null;

/** Plays rounds of forced moves. `apply` makes them all, and gives `null` if they clash. */
export function countRounds<State, Move>(
  start: State,
  forced: (state: State) => Forced<Move>,
  apply: (state: State, moves: Move[]) => State | null,
): Lookahead {
  let state: State | null = start;
  for (let rounds = 0; ; rounds++) {
    const moves: Forced<Move> = state && forced(state);
    if (state === null || moves === null) return { rounds, needsGuess: false };
    if (moves.length === 0) return { rounds, needsGuess: true };
    state = apply(state, moves);
  }
}
