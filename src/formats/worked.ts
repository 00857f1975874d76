/** Worked replies for `sft`: a state's proof in words, and then the answer. The kernel's label only checks them. */
import { badRow } from "../errors.js";
import type { Proof, ProofGoal } from "../kinds/kind.js";
import type { Position } from "../rows/position.js";
import { proveLabel } from "../rows/proof.js";
import type { Task } from "../types.js";
import { composeReply, type ReplyStyle, ReplyTooLong } from "./reply.js";
import { knownLabel, moveBetween, noSolution, wayBack } from "./route.js";
import { showState } from "./subject.js";
import { undoLine, Working } from "./working.js";

function prove(
  position: Position,
  state: unknown,
  solvable: boolean,
  { maxChars }: ReplyStyle,
  goal?: ProofGoal,
): Proof {
  const { search, puzzle } = position;
  const proof = proveLabel({ search, puzzle, state }, solvable, maxChars, goal);
  if (!proof) throw new ReplyTooLong(maxChars);
  return proof;
}

/** Plays moves as `verify` reads them, so that no reply rests on a line that would be read otherwise. */
function stateAfter({ search, puzzle }: Position, from: unknown, steps: Proof): unknown {
  return steps.reduce((state, { move }) => {
    const next = search.reader.move(move as string, puzzle, state)?.state;
    if (next === undefined) throw badRow("problem", `its names make the move ${move} ambiguous`);
    return next;
  }, from);
}

const WRITERS: Record<Task, (position: Position, style: ReplyStyle) => string> = {
  solve(position, style) {
    const { puzzle, wording } = position;
    if (!knownLabel(position, puzzle.start)) throw noSolution("problem");
    const working = new Working().add(prove(position, puzzle.start, true, style));
    const solution = stateAfter(position, puzzle.start, working.standing);
    return composeReply(working.text, `Solution: ${wording.solution(puzzle, solution)}`, style);
  },

  /** It ignores the prompt's dead child, which a reader could not have refuted at a glance. */
  check(position, style) {
    const solvable = knownLabel(position, position.state);
    const working = new Working().add(prove(position, position.state, solvable, style));
    working.lines.push(
      solvable
        ? "So the current state is solvable."
        : `${noWayOut(working)} the current state is unsolvable.`,
    );
    return composeReply(working.text, `Answer: (${solvable ? "A" : "B"})`, style);
  },

  transition(position, style) {
    const { state, states } = position;
    const solvable = knownLabel(position, state);
    const proof = prove(position, state, solvable, style, solvable ? "move" : "label");
    const working = new Working().add(proof);
    const first = working.standing.slice(0, 1);
    if (!solvable)
      working.lines.push(`${noWayOut(working)} this is a dead end, and I go back to the parent state.`);
    else if (proof[proof.length - 1].type === "solved")
      working.lines.push(
        `So the first of these moves, ${first[0].move}, leads to a solution, and I make it.`,
      );
    else working.lines.push("The state is solvable and this move is forced, so I make it.");
    const next = solvable ? stateAfter(position, state, first) : states.parent;
    return composeReply(working.text, `Next state: ${showState(position, next)}`, style);
  },

  trace(position, style) {
    const { deadEnds, from } = wayBack(position);
    const working = new Working();
    const undos: string[] = [];
    let failed: string | undefined;
    for (const [index, deadEnd] of deadEnds.entries()) {
      working.add(prove(position, deadEnd, false, style), failed);
      if (working.standing.length > 0) working.lines.push(`${noWayOut(working)} this is a dead end.`);
      working.undoTo(0, "was made inside the dead end");
      failed = moveBetween(position, deadEnds[index + 1] ?? from, deadEnd);
      undos.push(undoLine(failed ?? "the last move", "led to a dead end"));
      working.lines.push(undos[index]);
      if (working.text.length > style.maxChars) throw new ReplyTooLong(style.maxChars);
    }
    // A trace ends on its last move, so the step that calls it solved is left out.
    working.add(prove(position, from, true, style).slice(0, -1), failed);
    stateAfter(position, from, working.standing);
    const moves = [...undos, ...working.standing.map(({ move }) => move)];
    return composeReply(working.text, moves.join("\n"), style, working.text);
  },
};

/** Opens the sentence that ends a refutation. */
function noWayOut({ standing }: Working): string {
  if (standing.some(({ type }) => type === "guess")) return "Every option has failed, so";
  return standing.length > 0 ? "Every move was forced, so" : "So";
}

export function workedReply(position: Position, task: Task, style: ReplyStyle): string {
  position.requireSearchable();
  return WRITERS[task](position, style);
}
