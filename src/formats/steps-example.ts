/** A row of a kind without a search, as the formats see it. */

import { badRow } from "../errors.js";
import type { Fields } from "../kinds/kind.js";
import type { StepRow } from "../rows/step-row.js";
import type { Format } from "../types.js";
import type { Example } from "./example.js";
import { pickerOf } from "./picker.js";
import { BY_HAND } from "./prompt.js";
import type { ConvertSettings } from "./settings.js";
import { fillTemplate, type Placeholder } from "./template.js";

export interface NumberedStepRow extends StepRow {
  id: string | undefined;
  /** Its place among the rows, from 0. */
  index: number;
  /** Whether the row or the options named the task. */
  hasTask: boolean;
}

const TASK = "solve";
const REQUEST = "Find the result of the last step.";
const FORM =
  'After any reasoning, give each step\'s result on a line of its own, in the form "Step N: result". ' +
  'End your reply with "Answer:" and then the result of the last step.';

export function stepsPrompt({ kind, steps }: StepRow, template: string | undefined): string {
  const puzzle = steps.question();
  const prompt = [steps.rules, puzzle, REQUEST, `${BY_HAND} ${FORM}`].join("\n\n");
  if (template === undefined) return prompt;
  const values: Partial<Record<Placeholder, string>> = {
    prompt,
    rules: steps.rules,
    puzzle,
    request: REQUEST,
    form: FORM,
    kind: kind.name,
    task: TASK,
    problem: steps.text,
  };
  return fillTemplate(template, (name) => values[name] ?? "");
}

function finestepRow({ id, kind, steps, fields }: NumberedStepRow, hasTask: boolean): Fields {
  const { text: problem, answer } = steps;
  return {
    id,
    kind: kind.name,
    problem,
    answer,
    difficulty: fields.difficulty,
    task: hasTask ? TASK : undefined,
  };
}

function goldResults({ steps }: StepRow, format: Format): string[] {
  if (steps.length === 0)
    throw badRow("problem", `has no answers for its steps, which the format ${format} needs`);
  return steps.gold().map(({ answer }) => answer);
}

function replyLines(said: readonly string[], answer: string): string[] {
  return [...said.map((text, index) => `Step ${index + 1}: ${text}`), `Answer: ${answer}`];
}

/** Steps show their working as long as there is room, and else only their result. */
function workedReply(row: StepRow, maxChars: number): string {
  const { steps } = row;
  const results = goldResults(row, "sft");
  const least = replyLines(results, steps.answer).join("\n").length;
  if (least > maxChars)
    throw badRow("problem", `its worked reply needs ${least} characters; give a larger --max-chars`);
  let spare = maxChars - least;
  const said = steps.working().map((working, index) => {
    const extra = working.length - results[index].length;
    if (extra > spare) return results[index];
    spare -= extra;
    return working;
  });
  return replyLines(said, steps.answer).join("\n");
}

/** Half the rows slip once and go on from there. Working would give the slip away, so lines hold only results. */
function labelledSteps(example: NumberedStepRow): { completions: string[]; labels: boolean[] } {
  const { steps, id } = example;
  const gold = goldResults(example, "prm");
  const pick = pickerOf([steps.text, String(id)]);
  const results = pick(2) === 0 ? gold : steps.slipped(pick);
  const labels = results.map((result, index) => result === gold[index]);
  const last = results.length - 1;
  return { completions: replyLines(results, results[last]), labels: [...labels, labels[last]] };
}

export function stepsExample(row: NumberedStepRow, { template, maxChars }: ConvertSettings): Example {
  const { kind, steps, id, index } = row;
  const prompt = (): string => stepsPrompt(row, template);
  return {
    kind: kind.name,
    task: TASK,
    id,
    index,
    row: () => finestepRow(row, row.hasTask),
    groundTruth: () => JSON.stringify(finestepRow(row, true)),
    prompt,
    workedReply: () => workedReply(row, maxChars),
    labelledSteps: () => labelledSteps(row),
    gymItem: () => ({
      question: prompt(),
      answer: steps.answer,
      dataset: kind.gymDataset,
      metadata: steps.length > 0 ? { num_steps: steps.length, steps: steps.gold() } : undefined,
    }),
    fineReasonRow() {
      throw badRow("kind", `FineReason has no layout for a ${kind.name}; choose another format`);
    },
  };
}
