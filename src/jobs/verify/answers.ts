/** The tasks that ask for one answer: `solve`, `check` and `transition`. */
import { badRow } from "../../errors.js";
import { CHOICE_QUARRY } from "../../replies/choice.js";
import { type Found, findAnswer, type Quarry } from "../../replies/finder.js";
import { plainIn } from "../../replies/steps.js";
import type { Reason, Verdict } from "../../types.js";
import type { Scene } from "../scene.js";

export interface Judgement {
  reason: Reason;
  answer: string | null;
  marked: boolean;
  /** The words around an answer that could be read, and whether there are any. */
  context?: Pick<Found<unknown>, "before" | "after" | "alone">;
  /** The task's own columns. */
  more?: Partial<Verdict>;
}

/** Judges the text of one turn. */
export type Judge = (text: string) => Judgement;

export function unread(found: Found<unknown> & { fault: Reason }, more?: Partial<Verdict>): Judgement {
  return {
    reason: found.fault,
    answer: found.text ?? null,
    marked: found.marked && found.fault !== "unparsable",
    context: undefined,
    more,
  };
}

export function judged(
  found: Found<unknown>,
  reason: Reason,
  answer: string,
  more?: Partial<Verdict>,
): Judgement {
  return { reason, answer, marked: found.marked, context: found, more };
}

/** Looks for a solution, or with `known`, the states that the prompt showed, for a next state. */
export function stateQuarry(scene: Scene, known?: readonly unknown[]): Quarry<unknown> {
  const { kind, puzzle } = scene;
  const { reader } = kind;
  const same = (first: unknown, second: unknown): boolean => puzzle.distance(first, second) === 0;
  return {
    cue: known ? "next state" : "solution",
    form: known ? "state" : "solution",
    span: reader.span(puzzle),
    plain: (text) => plainIn(text, kind, puzzle),
    candidates: (text, onlyWhole) =>
      known ? reader.states(text, puzzle, known, scene.state) : reader.solutions(text, puzzle, onlyWhole),
    same,
    isDraft: (state) => (known ? same(scene.state, state) : puzzle.remaining(state) > 0),
  };
}

export function solveJudge(scene: Scene): Judge {
  const { puzzle, kind } = scene;
  const quarry = stateQuarry(scene);
  return (text) => {
    const found = findAnswer(text, quarry);
    if (found.fault) return unread(found);
    const reason = puzzle.fault(found.value) ?? (puzzle.isSolved(found.value) ? "ok" : kind.reader.shortfall);
    return judged(found, reason, puzzle.format(found.value));
  };
}

export function checkJudge(scene: Scene): Judge {
  scene.requireSearch();
  const solvable = scene.isSolvable(scene.state);
  return (text) => {
    const found = findAnswer(text, CHOICE_QUARRY);
    if (found.fault) return unread(found, { solvable });
    const reason = solvable === null ? "budget" : found.value === solvable ? "ok" : "wrong_label";
    return judged(found, reason, found.value ? "A" : "B", { solvable });
  };
}

function moveOnReason({ puzzle, state, states: { deadChild } }: Scene, next: unknown): Reason {
  const moves = puzzle.distance(state, next) ?? 0;
  if (moves > 1) return "multiple_moves";
  if (moves === 0 || puzzle.fault(next)) return "invalid_move";
  return deadChild !== undefined && puzzle.distance(deadChild, next) === 0 ? "unsolvable_child" : "ok";
}

function goBackReason({ puzzle, state, states: { parent } }: Scene, next: unknown): Reason {
  const moves = puzzle.distance(parent, next);
  if (moves === 0) return "ok";
  return moves === 1 && puzzle.distance(state, next) !== 0 ? "sibling" : "backtracking_failure";
}

export function transitionJudge(scene: Scene, requireProgress: boolean): Judge {
  scene.requireSearch();
  const { puzzle, state } = scene;
  const { parent, deadChild } = scene.states;
  const solvable = scene.isSolvable(state);
  if (solvable === false && parent === undefined) {
    throw badRow("parent", "is missing, and it is the right answer from this unsolvable state");
  }
  // The dead child comes first, so that its values alone cannot pass for another move.
  const known = [deadChild, state, parent].filter((shown) => shown !== undefined);
  const quarry = stateQuarry(scene, known);
  return (text) => {
    const found = findAnswer(text, quarry);
    if (found.fault) return unread(found, { solvable, keeps_solvable: null });
    let reason = solvable === null ? "budget" : (solvable ? moveOnReason : goBackReason)(scene, found.value);
    const movedOn = solvable && (reason === "ok" || reason === "unsolvable_child");
    const keeps = movedOn ? scene.isSolvable(found.value) : null;
    if (requireProgress && movedOn && reason === "ok" && !keeps)
      reason = keeps === null ? "budget" : "dead_end";
    return judged(found, reason, puzzle.format(found.value), { solvable, keeps_solvable: keeps });
  };
}
