/** Each output format, as one function for all kinds. */

import type { Fields } from "../kinds/kind.js";
import { Position } from "../rows/position.js";
import type { PuzzleRecord } from "../rows/record.js";
import type { Format } from "../types.js";
import type { Example, ExampleSettings, RowContext } from "./example.js";
import { searchExample } from "./search-example.js";
import { stepsExample } from "./steps-example.js";

type Writer = (example: Example) => Fields;

export function makeExample(record: PuzzleRecord, context: RowContext, settings: ExampleSettings): Example {
  const { series } = record.kind;
  return series
    ? stepsExample(record, series, context, settings)
    : searchExample(new Position(record, settings), context, settings);
}

function messages(example: Example): Fields[] {
  return [{ role: "user", content: example.prompt() }];
}

const chat: Writer = (example) => {
  const { id, kind, task } = example;
  return { id, kind, task, prompt: messages(example), ground_truth: example.groundTruth() };
};

/** The prompt comes first, since it refuses a task that has no right answer. */
const sft: Writer = (example) => ({
  ...chat(example),
  completion: [{ role: "assistant", content: example.workedReply() }],
});

const verl: Writer = (example) => {
  const { id = null, kind, task, index } = example;
  return {
    data_source: `finestep/${kind}`,
    prompt: messages(example),
    ability: "reasoning",
    reward_model: { style: "rule", ground_truth: example.groundTruth() },
    extra_info: { index, id, kind, task },
  };
};

const prm: Writer = (example) => {
  const steps = example.labelledSteps();
  const { id, kind } = example;
  return {
    id,
    kind,
    prompt: example.prompt(),
    ...steps,
    ground_truth: example.groundTruth(),
  };
};

const reasoningGym: Writer = (example) => {
  const { question, answer, dataset, metadata } = example.gymItem();
  return {
    question,
    answer,
    metadata: {
      source_dataset: dataset,
      source_index: example.index,
      ...metadata,
      ground_truth: example.groundTruth(),
    },
  };
};

export const WRITERS: Record<Format, Writer> = {
  rows: (example) => example.row(),
  finereason: (example) => example.fineReasonRow(),
  "reasoning-gym": reasoningGym,
  chat,
  sft,
  verl,
  prm,
};
