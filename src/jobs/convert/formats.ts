/** Each output format, as a function from one row to another. */
import type { Fields } from "../../kinds/kind.js";
import { REPLY_COLUMNS } from "../../replies/reply.js";
import type { Format, Task } from "../../types.js";
import type { Scene } from "../scene.js";
import type { ConvertSettings } from "../settings.js";
import { promptOf } from "./prompt.js";
import { finestepRow } from "./rows.js";
import { labelledSteps } from "./stepwise.js";
import { workedReply } from "./worked.js";

const DEFAULT_WRONG_TURNS = 3;
/** What makes a row a rollout, which a change of layout should not lose. */
const ROLLOUT_COLUMNS = [...REPLY_COLUMNS, "model", "finish_reason", "reasoning", "reasoning_content"];

export interface Example {
  scene: Scene;
  id: string | undefined;
  /** Its place among the rows, from 0. */
  index: number;
  task: Task;
  /** Whether the row or the options named the task. */
  hasTask: boolean;
}

function groundTruth({ scene, task, id }: Example): string {
  return JSON.stringify(finestepRow(scene, task, id));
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

function fineReason({ scene, id, task, hasTask }: Example): Fields {
  const { kind, puzzle, states } = scene;
  const solvable = scene.hasState ? scene.isSolvable(scene.state) : undefined;
  const { inputs, outputs } = kind.layouts.toFineReason(puzzle, states, () => scene.solve(puzzle.start));
  const status =
    solvable === undefined
      ? {}
      : { current_status: solvable === null ? null : solvable ? "Solvable" : "Unsolvable" };
  const allOutputs = outputs || scene.hasState ? { ...outputs, ...status } : undefined;
  return { id, task: hasTask ? task : undefined, inputs, outputs: allOutputs };
}

export const WRITERS: Record<Format, (example: Example, settings: ConvertSettings) => Fields> = {
  rows({ scene, task, hasTask, id }) {
    const row = finestepRow(scene, hasTask ? task : undefined, id);
    // The `completions` of a `prm` row are no replies.
    if (!Array.isArray(scene.fields.labels))
      for (const name of ROLLOUT_COLUMNS) row[name] = scene.fields[name];
    return row;
  },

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
    const completion = [{ role: "assistant", content: workedReply(scene, task, bounds) }];
    scene.renewBudget();
    return { ...chat(example, settings), completion };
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
    return {
      id,
      kind: scene.kind.name,
      prompt: promptOf(scene, task, template),
      ...steps,
      ground_truth: groundTruth(example),
    };
  },
};
