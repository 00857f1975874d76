/** The tasks that ask for one answer: `solve`, `check` and `transition`. */
import { badRow } from "../../errors.js";
import type { AnswerForm, Found } from "../../replies/candidates.js";
import { CHOICE_FORM } from "../../replies/choice.js";
import { findAnswer } from "../../replies/finder.js";
import { plainIn } from "../../replies/steps.js";
import type { Position } from "../../rows/position.js";
import type { Reason, Verdict } from "../../types.js";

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
export function stateForm(position: Position, known?: readonly unknown[]): AnswerForm<unknown> {
  const { search, puzzle } = position;
  const { reader } = search;
  const same = (first: unknown, second: unknown): boolean => puzzle.distance(first, second) === 0;
  return {
    cue: known ? "next state" : "solution",
    type: known ? "state" : "solution",
    span: reader.span(puzzle),
    plain: (text) => plainIn(text, search, puzzle),
    candidates: (text, onlyWhole) =>
      known ? reader.states(text, puzzle, known, position.state) : reader.solutions(text, puzzle, onlyWhole),
    same,
    isDraft: (state) => (known ? same(position.state, state) : puzzle.remaining(state) > 0),
  };
}

export function solveJudge(position: Position): Judge {
  const { puzzle, search } = position;
  const form = stateForm(position);
  return (text) => {
    const found = findAnswer(text, form);
    if (found.fault) return unread(found);
    const reason =
      puzzle.fault(found.value) ?? (puzzle.isSolved(found.value) ? "ok" : search.reader.shortfall);
    return judged(found, reason, puzzle.format(found.value));
  };
}

export function checkJudge(position: Position): Judge {
  position.requireSearchable();
  const solvable = position.isSolvable(position.state);
  return (text) => {
    const found = findAnswer(text, CHOICE_FORM);
    if (found.fault) return unread(found, { solvable });
    const reason = solvable === null ? "budget" : found.value === solvable ? "ok" : "wrong_label";
    return judged(found, reason, found.value ? "A" : "B", { solvable });
  };
}

function moveOnReason({ puzzle, state, states: { deadChild } }: Position, next: unknown): Reason {
  const moves = puzzle.distance(state, next) ?? 0;
  if (moves > 1) return "multiple_moves";
  if (moves === 0 || puzzle.fault(next)) return "invalid_move";
  return deadChild !== undefined && puzzle.distance(deadChild, next) === 0 ? "unsolvable_child" : "ok";
}

function goBackReason({ puzzle, state, states: { parent } }: Position, next: unknown): Reason {
  const moves = puzzle.distance(parent, next);
  if (moves === 0) return "ok";
  return moves === 1 && puzzle.distance(state, next) !== 0 ? "sibling" : "backtracking_failure";
}

export function transitionJudge(position: Position, requireProgress: boolean): Judge {
  position.requireSearchable();
  const { puzzle, state } = position;
  const { parent, deadChild } = position.states;
  const solvable = position.isSolvable(state);
  if (solvable === false && parent === undefined) {
    throw badRow("parent", "is missing, and it is the right answer from this unsolvable state");
  }
  // A state written in short is matched against these in order, so the dead child cannot pass for another move.
  const known = [deadChild, state, parent].filter((shown) => shown !== undefined);
  const form = stateForm(position, known);
  return (text) => {
    const found = findAnswer(text, form);
    if (found.fault) return unread(found, { solvable, keeps_solvable: null });
    let reason =
      solvable === null ? "budget" : (solvable ? moveOnReason : goBackReason)(position, found.value);
    const movedOn = solvable && (reason === "ok" || reason === "unsolvable_child");
    const keeps = movedOn ? position.isSolvable(found.value) : null;
    if (requireProgress && movedOn && reason === "ok" && !keeps)
      reason = keeps === null ? "budget" : "dead_end";
    return judged(found, reason, puzzle.format(found.value), { solvable, keeps_solvable: keeps });
  };
}
