/** Each output format, as a function from one row to another. */
import type { Fields } from "../../kinds/kind.js";
import type { Format, Task } from "../../types.js";
import type { Scene } from "../scene.js";
import type { ConvertSettings } from "../settings.js";
import { promptOf } from "./prompt.js";
import { finestepRow, trueDeadChild } from "./rows.js";
import { labelledSteps } from "./stepwise.js";
import { workedReply } from "./worked.js";

const DEFAULT_WRONG_TURNS = 3;

export interface Example {
  scene: Scene;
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
function groundTruth({ scene, task, id }: Example): string {
  return JSON.stringify(finestepRow(scene, task, id, trueDeadChild(scene)));
}

function messages({ scene, task }: Example, { template }: ConvertSettings): Fields[] {
  return [{ role: "user", content: promptOf(scene, task, template) }];
}

function chat(example: Example, settings: ConvertSettings): Fields {
  const { id, scene, task } = example;
  return {
    id,
    kind: scene.kind.name,
    task,
    prompt: messages(example, settings),
    ground_truth: groundTruth(example),
  };
}

/** A right answer in the notation that the prompt asks for, where there is only one. */
function referenceAnswer({ scene, task }: Example, solution: unknown): string | null {
  const { kind, puzzle, state, states } = scene;
  if (task === "solve") return solution === undefined ? null : kind.wording.solution(puzzle, solution);
  const solvable = task === "trace" ? null : scene.isSolvable(state);
  if (task === "check") return solvable === null ? null : solvable ? "(A)" : "(B)";
  return solvable === false && states.parent !== undefined ? kind.wording.state(puzzle, states.parent) : null;
}

function reasoningGym(example: Example, { template }: ConvertSettings): Fields {
  const { scene, task, index } = example;
  const { kind, puzzle } = scene;
  const solution = task === "solve" ? scene.solve(puzzle.start) : undefined;
  const native = task === "solve" ? kind.layouts.toReasoningGym(puzzle, solution) : undefined;
  return {
    question: promptOf(scene, task, template, native && `Give your final answer as ${native.form}.`),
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
function fineReason({ scene, task, hasTask, isRollout }: Example): Fields {
  const { kind, puzzle, states } = scene;
  const solvable = scene.hasState ? scene.isSolvable(scene.state) : undefined;
  const { inputs, outputs } = kind.layouts.toFineReason(puzzle, states, () => scene.solve(puzzle.start));
  const status =
    solvable === undefined
      ? {}
      : { current_status: solvable === null ? null : solvable ? "Solvable" : "Unsolvable" };
  const allOutputs = outputs || scene.hasState ? { ...outputs, ...status } : undefined;
  return { inputs, outputs: allOutputs, task: hasTask && isRollout ? task : undefined };
}

export const WRITERS: Record<Format, (example: Example, settings: ConvertSettings) => Fields> = {
  rows: ({ scene, task, hasTask, id }) =>
    finestepRow(scene, hasTask ? task : undefined, id, scene.states.deadChild),

  finereason: fineReason,
  "reasoning-gym": reasoningGym,
  chat,

  sft(example, settings) {
    const { scene, task } = example;
    const own = [1, 2, 3, 4, 5].find((level) => level === scene.fields.difficulty);
    const bounds = {
      maxChars: settings.maxChars,
      wrongTurns: settings.difficulty ?? own ?? DEFAULT_WRONG_TURNS,
    };
    // The prompt comes first, since it refuses a task that has no right answer.
    const row = chat(example, settings);
    scene.renewBudget();
    return { ...row, completion: [{ role: "assistant", content: workedReply(scene, task, bounds) }] };
  },

  verl(example, settings) {
    const { scene, task, id, index } = example;
    return {
      data_source: `finestep/${scene.kind.name}`,
      prompt: messages(example, settings),
      ability: "reasoning",
      reward_model: { style: "rule", ground_truth: groundTruth(example) },
      extra_info: { index, id: id ?? null, kind: scene.kind.name, task },
    };
  },

  prm(example, { template }) {
    const { scene, id, task } = example;
    const steps = labelledSteps(scene);
    scene.renewBudget();
    return {
      id,
      kind: scene.kind.name,
      prompt: promptOf(scene, task, template),
      ...steps,
      ground_truth: groundTruth(example),
    };
  },
};
