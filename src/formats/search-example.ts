/** A row of a kind with a search, as the formats see it. */

import type { Fields } from "../kinds/kind.js";
import type { Position } from "../rows/position.js";
import type { Task } from "../types.js";
import type { Example } from "./example.js";
import { promptOf } from "./prompt.js";
import { finestepRow, trueDeadChild } from "./rows.js";
import type { ConvertSettings } from "./settings.js";
import { labelledSteps } from "./stepwise.js";
import { workedReply } from "./worked.js";

const DEFAULT_WRONG_TURNS = 3;

export interface SearchRow {
  position: Position;
  id: string | undefined;
  /** Its place among the rows, from 0. */
  index: number;
  task: Task;
  /** Whether the row or the options named the task. */
  hasTask: boolean;
  /** Whether a reply goes with it. */
  isRollout: boolean;
}

/** A right answer in the notation that the prompt asks for, where there is only one. */
function referenceAnswer({ position, task }: SearchRow, solution: unknown): string | null {
  const { kind, puzzle, state, states } = position;
  if (task === "solve") return solution === undefined ? null : kind.wording.solution(puzzle, solution);
  const solvable = task === "trace" ? null : position.isSolvable(state);
  if (task === "check") return solvable === null ? null : solvable ? "(A)" : "(B)";
  return solvable === false && states.parent !== undefined ? kind.wording.state(puzzle, states.parent) : null;
}

function gymItem(row: SearchRow, template: string | undefined): ReturnType<Example["gymItem"]> {
  const { position, task } = row;
  const { kind, puzzle } = position;
  const solution = task === "solve" ? position.solve(puzzle.start) : undefined;
  const native = task === "solve" ? kind.layouts.toReasoningGym(puzzle, solution) : undefined;
  return {
    question: promptOf(position, task, template, native && `Give your final answer as ${native.form}.`),
    answer: native ? native.answer : referenceAnswer(row, solution),
    dataset: native?.dataset ?? `finestep_${kind.name}`,
    metadata: native?.metadata,
  };
}

/** The published layout has no other columns, but a reply cannot be judged without its task. */
function fineReason({ position, task, hasTask, isRollout }: SearchRow): Fields {
  const { kind, puzzle, states } = position;
  const solvable = position.hasState ? position.isSolvable(position.state) : undefined;
  const { inputs, outputs } = kind.layouts.toFineReason(puzzle, states, () => position.solve(puzzle.start));
  const status =
    solvable === undefined
      ? {}
      : { current_status: solvable === null ? null : solvable ? "Solvable" : "Unsolvable" };
  const allOutputs = outputs || position.hasState ? { ...outputs, ...status } : undefined;
  return { inputs, outputs: allOutputs, task: hasTask && isRollout ? task : undefined };
}

export function searchExample(row: SearchRow, { template, maxChars, difficulty }: ConvertSettings): Example {
  const { position, task, hasTask, id, index } = row;
  return {
    kind: position.kind.name,
    task,
    id,
    index,
    row: () => finestepRow(position, hasTask ? task : undefined, id, position.states.deadChild),
    // It has only the dead child that the prompt shows, since a move to that one earns no reward.
    groundTruth: () => JSON.stringify(finestepRow(position, task, id, trueDeadChild(position))),
    prompt: () => promptOf(position, task, template),
    workedReply() {
      const own = [1, 2, 3, 4, 5].find((level) => level === position.fields.difficulty);
      position.renewBudget();
      return workedReply(position, task, { maxChars, wrongTurns: difficulty ?? own ?? DEFAULT_WRONG_TURNS });
    },
    labelledSteps() {
      const steps = labelledSteps(position);
      position.renewBudget();
      return steps;
    },
    gymItem: () => gymItem(row, template),
    fineReasonRow: () => fineReason(row),
  };
}
