/** A record of a kind without a search, checked. */
import { badRow, quote } from "../errors.js";
import type { Fields } from "../kinds/kind.js";
import { type AnyKind, isSearchKind } from "../kinds/registry.js";
import type { StepKind, Steps } from "../kinds/step-kind.js";
import type { PuzzleRecord } from "./record.js";

export interface StepRow {
  kind: StepKind;
  steps: Steps;
  fields: Fields;
}

/** `refuse` makes the error: of a row, unless an option named the task. */
export function requireSolve(kind: AnyKind, task: unknown, refuse = badRow): void {
  if (!isSearchKind(kind) && (task ?? "solve") !== "solve")
    throw refuse("task", `the only task of a ${kind.name} is solve, not ${quote(task)}`);
}

/** Nothing for a kind with a search. */
export function stepRowOf({ kind, problem, state, fields }: PuzzleRecord<AnyKind>): StepRow | undefined {
  if (isSearchKind(kind)) return undefined;
  if (state) throw badRow("state", `a ${kind.name} has no states`);
  return { kind, steps: kind.parse(problem), fields };
}
