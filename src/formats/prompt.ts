/** The prompt for a row and a task. Every status in it is computed, so it states nothing false. */

import { badRow } from "../errors.js";
import type { Position } from "../rows/position.js";
import type { Task } from "../types.js";
import { moveBetween } from "./route.js";
import { trueDeadChild } from "./rows.js";
import { fillTemplate, type Placeholder } from "./template.js";

/** `turn` asks for the one next move. */
export type Ask = Task | "turn";

const SOLVABLE =
  "A state is solvable if it breaks no rule and legal moves lead from it to a solution. Otherwise it is unsolvable.";
const UNDO = "The word undo takes back the latest move that still stands.";
export const BY_HAND = "Reason step by step, without writing or running a program.";

const REQUESTS: Record<Ask, string> = {
  solve: "Solve the puzzle.",
  check: "Is the current state solvable?\n(A) solvable\n(B) unsolvable",
  transition:
    "Give the next state of a search for a solution. If the current state is solvable, make exactly one legal move, " +
    "and not one to a state that is known to be unsolvable. If it is unsolvable, go back to its parent state.",
  trace:
    "Play on to a solution, one move at a time. Every move must be legal. If you reach a dead end, undo moves and try others.",
  turn: "Make the next move towards a solution, or undo a move if you are at a dead end.",
};

function formOf({ wording }: Position, ask: Ask): string {
  const { solution, state, move } = wording.forms;
  const forms: Record<Ask, string> = {
    solve: `End your reply with "Solution:" and then ${solution}.`,
    check: 'End your reply with the line "Answer: (X)", where X is the letter of your choice.',
    transition: `End your reply with "Next state:" and then ${state}.`,
    trace: `Put each move or undo on a line of its own, and start no other line with one. A move has the form ${move}.`,
    turn: `End your reply with "Move:" and then undo or one move. A move has the form ${move}.`,
  };
  return forms[ask];
}

/** Refuses a transition that has no right answer, or whose parent is none. */
function requireNextState(position: Position): void {
  const { puzzle, state } = position;
  const { parent } = position.states;
  const isBroken = puzzle.fault(state) !== undefined;
  if (!isBroken && puzzle.isSolved(state)) throw badRow("state", "is solved, so it has no next state");
  if (parent === undefined && position.isSolvable(state) === false)
    throw badRow("parent", "is missing, and it is the right answer from this unsolvable state");
  if (parent !== undefined && !isBroken && puzzle.distance(parent, state) !== 1)
    throw badRow("parent", "is not one move before the state");
}

function statesText(position: Position, ask: Ask): string {
  const { wording, puzzle, state } = position;
  const show = (title: string, shown: unknown): string[] => {
    if (shown === undefined) return [];
    const solvable = ask === "transition" ? position.isSolvable(shown) : null;
    const status = solvable === null ? "" : ` (${solvable ? "solvable" : "unsolvable"})`;
    return [`${title}${status}:\n${wording.state(puzzle, shown)}`];
  };
  if (ask === "solve") return show("The start", puzzle.start).join();
  // The current state is labelled first, in case the others use up the budget.
  const current = show("The current state", state);
  const { parent, grandparent, path } = position.states;
  const parts = show("The start", puzzle.start);
  if (ask === "transition" && parent !== undefined) {
    if (grandparent !== undefined && puzzle.distance(grandparent, parent) === 1)
      parts.push(...show("The grandparent state", grandparent));
    parts.push(...show("The parent state", parent));
  }
  if (ask === "trace" || ask === "turn") {
    const isStart = puzzle.distance(puzzle.start, state) === 0 && path.length === 0;
    const history = isStart ? [] : [...current, historyText(position)];
    return [...parts, ...history, ...undoneText(position)].join("\n\n");
  }
  const deadChild = trueDeadChild(position);
  const warning = "The following state is one move on from the current one, and is known to be unsolvable";
  const child = deadChild === undefined ? [] : [`${warning}:\n${wording.state(puzzle, deadChild)}`];
  return [...parts, ...current, ...child].join("\n\n");
}

/** What `undo` can take back. The moves stand in one sentence, so that none reads as a step. */
function historyText(position: Position): string {
  const { wording, puzzle, state } = position;
  const { path } = position.states;
  if (path.length === 0) return "The moves that led to the current state cannot be undone.";
  const moves = path.map((from, index) => moveBetween(position, from, path[index + 1] ?? state));
  if (!moves.includes(undefined))
    return `These moves led to the current state, in this order, and can be undone: ${moves.join("; ")}.`;
  const times = path.length === 1 ? "once" : `up to ${path.length} times`;
  return `From the current state you can undo ${times}. The first undo goes back to:\n${wording.state(puzzle, path.at(-1))}`;
}

/** What was tried from this state and taken back. It says nothing of whether that was wise. */
function undoneText(position: Position): string[] {
  const { wording, puzzle, state } = position;
  const tried = position.undone.filter(({ from }) => puzzle.distance(from, state) === 0);
  const moves = tried.map(
    ({ to }) =>
      moveBetween(position, state, to) ?? `the move to ${wording.state(puzzle, to).replace(/\s+/g, " ")}`,
  );
  return moves.length === 0
    ? []
    : [`These moves were already made from here, and undone: ${moves.join("; ")}.`];
}

function rulesText({ wording, puzzle }: Position, ask: Ask): string {
  if (ask === "solve") return wording.rules(puzzle);
  return `${wording.rules(puzzle)}\n\n${wording.moveRule} ${ask === "check" || ask === "transition" ? SOLVABLE : UNDO}`;
}

/** `form` replaces the sentence on how to write the answer. */
export function writePrompt(
  position: Position,
  ask: Ask,
  template: string | undefined,
  form = formOf(position, ask),
): string {
  const { puzzle, kind, states } = position;
  if (ask === "transition") requireNextState(position);
  const builtIn = (): string =>
    [rulesText(position, ask), statesText(position, ask), REQUESTS[ask], `${BY_HAND} ${form}`].join("\n\n");
  if (template === undefined) return builtIn();
  const text = (state: unknown): string => (state === undefined ? "" : puzzle.format(state));
  const values: Record<Placeholder, () => string> = {
    prompt: builtIn,
    rules: () => rulesText(position, ask),
    puzzle: () => statesText(position, ask),
    request: () => REQUESTS[ask],
    form: () => form,
    kind: () => kind.name,
    task: () => ask,
    problem: () => puzzle.text,
    state: () => text(position.state),
    parent: () => text(states.parent),
    grandparent: () => text(states.grandparent),
    dead_child: () => text(trueDeadChild(position)),
  };
  return fillTemplate(template, (name) => values[name]());
}
