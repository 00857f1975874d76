/** The prompt for a row and a task. Every status in it is computed, so it states nothing false. */
import type { Task } from "../../types.js";
import type { Scene } from "../scene.js";
import { fillTemplate, type Placeholder } from "./template.js";

/** `turn` asks for the one next move. */
export type Ask = Task | "turn";

const SOLVABLE =
  "A state is solvable if it breaks no rule and legal moves lead from it to a solution. Otherwise it is unsolvable.";
const UNDO = "The word undo takes back the latest move that still stands.";
const BY_HAND = "Reason step by step, without writing or running a program.";

const REQUESTS: Record<Ask, string> = {
  solve: "Solve the puzzle.",
  check: "Is the current state solvable?\n(A) solvable\n(B) unsolvable",
  transition:
    "Give the next state of a search for a solution. If the current state is solvable, make exactly one legal move, " +
    "and not one to a state that is known to be unsolvable. If it is unsolvable, go back to its parent state.",
  trace:
    "Solve the puzzle one move at a time. Every move must be legal. If you reach a dead end, undo moves and try others.",
  turn: "Make the next move towards a solution, or undo a move if you are at a dead end.",
};

function formOf({ kind }: Scene, ask: Ask): string {
  const { solution, state, move } = kind.wording.forms;
  const forms: Record<Ask, string> = {
    solve: `End your reply with "Solution:" and then ${solution}.`,
    check: 'End your reply with the line "Answer: (X)", where X is the letter of your choice.',
    transition: `End your reply with "Next state:" and then ${state}.`,
    trace: `Put each move or undo on a line of its own, and start no other line with one. A move has the form ${move}.`,
    turn: `End your reply with "Move:" and then undo or one move. A move has the form ${move}.`,
  };
  return forms[ask];
}

/** The row's dead child, if that is what it claims to be. */
function trueDeadChild(scene: Scene): unknown {
  const { deadChild } = scene.states;
  const isChild = deadChild !== undefined && scene.puzzle.distance(scene.state, deadChild) === 1;
  return isChild && scene.isSolvable(deadChild) === false ? deadChild : undefined;
}

function statesText(scene: Scene, ask: Ask): string {
  const { kind, puzzle, state } = scene;
  const show = (title: string, shown: unknown): string[] => {
    if (shown === undefined) return [];
    const solvable = ask === "transition" ? scene.isSolvable(shown) : null;
    const status = solvable === null ? "" : ` (${solvable ? "solvable" : "unsolvable"})`;
    return [`${title}${status}:\n${kind.wording.state(puzzle, shown)}`];
  };
  if (ask === "solve") return show("The start", puzzle.start).join();
  // The current state is labelled first, in case the others use up the budget.
  const current = show("The current state", state);
  const { parent, grandparent, path } = scene.states;
  const parts = show("The start", puzzle.start);
  if (ask === "transition")
    parts.push(...show("The grandparent state", grandparent), ...show("The parent state", parent));
  if (ask === "trace" || ask === "turn") {
    if (puzzle.distance(puzzle.start, state) === 0 && path.length === 0) return parts.join();
    return [...parts, ...historyText(scene), ...current].join("\n\n");
  }
  const deadChild = trueDeadChild(scene);
  const warning = "This state, one move on from the current one, is known to be unsolvable";
  const child = deadChild === undefined ? [] : [`${warning}:\n${kind.wording.state(puzzle, deadChild)}`];
  return [...parts, ...current, ...child].join("\n\n");
}

/** The moves that `undo` can take back. They stand in one sentence, so that none reads as a step. */
function historyText({ puzzle, states: { path }, state }: Scene): string[] {
  if (path.length === 0)
    return ["Play goes on from the current state, and the moves that led to it cannot be undone."];
  const moves = path.map((from, index) => {
    const to = path[index + 1] ?? state;
    if (puzzle.fault(from)) return undefined;
    for (const played of puzzle.moves(from)) if (puzzle.distance(played.state, to) === 0) return played.move;
    return undefined;
  });
  const listed = moves.includes(undefined) ? "" : `, the latest last, are ${moves.join("; ")}`;
  return [
    listed ? `The moves that can be undone${listed}.` : `The latest ${path.length} moves can be undone.`,
  ];
}

function rulesText({ kind: { wording }, puzzle }: Scene, ask: Ask): string {
  if (ask === "solve") return wording.rules(puzzle);
  return `${wording.rules(puzzle)}\n\n${wording.moveRule} ${ask === "check" || ask === "transition" ? SOLVABLE : UNDO}`;
}

/** `form` replaces the sentence on how to write the answer. */
export function promptOf(
  scene: Scene,
  ask: Ask,
  template: string | undefined,
  form = formOf(scene, ask),
): string {
  const { puzzle, kind, states } = scene;
  const builtIn = (): string =>
    [rulesText(scene, ask), statesText(scene, ask), REQUESTS[ask], `${BY_HAND} ${form}`].join("\n\n");
  if (template === undefined) return builtIn();
  const text = (state: unknown): string => (state === undefined ? "" : puzzle.format(state));
  const values: Record<Placeholder, () => string> = {
    prompt: builtIn,
    rules: () => rulesText(scene, ask),
    puzzle: () => statesText(scene, ask),
    request: () => REQUESTS[ask],
    form: () => form,
    kind: () => kind.name,
    task: () => ask,
    problem: () => puzzle.text,
    state: () => text(scene.state),
    parent: () => text(states.parent),
    grandparent: () => text(states.grandparent),
    dead_child: () => text(trueDeadChild(scene)),
  };
  return fillTemplate(template, (name) => values[name]());
}
