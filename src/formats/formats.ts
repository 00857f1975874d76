/** Each output format, as a function from one row to another. */
import type { Fields } from "../kinds/kind.js";
import type { Position } from "../rows/position.js";
import type { Format, Task } from "../types.js";
import { promptOf } from "./prompt.js";
import { finestepRow, trueDeadChild } from "./rows.js";
import type { ConvertSettings } from "./settings.js";
import { labelledSteps } from "./stepwise.js";
import { workedReply } from "./worked.js";

const DEFAULT_WRONG_TURNS = 3;

export interface Example {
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

/** It has only the dead child that the prompt shows, since a move to that one earns no reward. */
function groundTruth({ position, task, id }: Example): string {
  return JSON.stringify(finestepRow(position, task, id, trueDeadChild(position)));
}

function messages({ position, task }: Example, { template }: ConvertSettings): Fields[] {
  return [{ role: "user", content: promptOf(position, task, template) }];
}

function chat(example: Example, settings: ConvertSettings): Fields {
  const { id, position, task } = example;
  return {
    id,
    kind: position.kind.name,
    task,
    prompt: messages(example, settings),
    ground_truth: groundTruth(example),
  };
}

/** A right answer in the notation that the prompt asks for, where there is only one. */
function referenceAnswer({ position, task }: Example, solution: unknown): string | null {
  const { kind, puzzle, state, states } = position;
  if (task === "solve") return solution === undefined ? null : kind.wording.solution(puzzle, solution);
  const solvable = task === "trace" ? null : position.isSolvable(state);
  if (task === "check") return solvable === null ? null : solvable ? "(A)" : "(B)";
  return solvable === false && states.parent !== undefined ? kind.wording.state(puzzle, states.parent) : null;
}

function reasoningGym(example: Example, { template }: ConvertSettings): Fields {
  const { position, task, index } = example;
  const { kind, puzzle } = position;
  const solution = task === "solve" ? position.solve(puzzle.start) : undefined;
  const native = task === "solve" ? kind.layouts.toReasoningGym(puzzle, solution) : undefined;
  return {
    question: promptOf(position, task, template, native && `Give your final answer as ${native.form}.`),
    answer: native ? native.answer : referenceAnswer(example, solution),
    metadata: {
      source_dataset: native?.dataset ?? `finestep_${kind.name}`,
      source_index: index,
      ...native?.metadata,
      ground_truth: groundTruth(example),
    },
  };
}

/** The published layout has no other columns, but a reply cannot be judged without its task. */
function fineReason({ position, task, hasTask, isRollout }: Example): Fields {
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

export const WRITERS: Record<Format, (example: Example, settings: ConvertSettings) => Fields> = {
  rows: ({ position, task, hasTask, id }) =>
    finestepRow(position, hasTask ? task : undefined, id, position.states.deadChild),

  finereason: fineReason,
  "reasoning-gym": reasoningGym,
  chat,

  sft(example, settings) {
    const { position, task } = example;
    const own = [1, 2, 3, 4, 5].find((level) => level === position.fields.difficulty);
    const bounds = {
      maxChars: settings.maxChars,
      wrongTurns: settings.difficulty ?? own ?? DEFAULT_WRONG_TURNS,
    };
    // The prompt comes first, since it refuses a task that has no right answer.
    const row = chat(example, settings);
    position.renewBudget();
    return { ...row, completion: [{ role: "assistant", content: workedReply(position, task, bounds) }] };
  },

  verl(example, settings) {
    const { position, task, id, index } = example;
    return {
      data_source: `finestep/${position.kind.name}`,
      prompt: messages(example, settings),
      ability: "reasoning",
      reward_model: { style: "rule", ground_truth: groundTruth(example) },
      extra_info: { index, id: id ?? null, kind: position.kind.name, task },
    };
  },

  prm(example, { template }) {
    const { position, id, task } = example;
    const steps = labelledSteps(position);
    position.renewBudget();
    return {
      id,
      kind: position.kind.name,
      prompt: promptOf(position, task, template),
      ...steps,
      ground_truth: groundTruth(example),
    };
  },
};
