/** What a row asks of the model. A row that could not be judged is refused here, before it costs anything. */

import { badRow, quote } from "../errors.js";
import { taskFor } from "../formats/choices.js";
import { BY_HAND } from "../formats/prompt.js";
import type { ConvertSettings } from "../formats/settings.js";
import { makeExample } from "../formats/writers.js";
import type { Fields } from "../kinds/kind.js";
import { isFields, isGiven } from "../kinds/values.js";
import type { Line } from "../operations/lines.js";
import { verifyRecord } from "../operations/verify/worker.js";
import { type Measures, measuresOf } from "../rows/measures.js";
import { readRecord } from "../rows/record.js";
import type { Verdict } from "../types.js";
import type { EvalSettings } from "./settings.js";

export interface Question {
  /** The finestep row, with its task. */
  row: Fields;
  measures: Measures;
  messages: Fields[];
}

const WITH_TOOLS = "Reason step by step. You may use the tools.";

function ownMessages(prompt: unknown): Fields[] | undefined {
  if (prompt === undefined || prompt === null || prompt === "") return undefined;
  if (typeof prompt === "string") return [{ role: "user", content: prompt }];
  const isMessage = (item: unknown): boolean => isFields(item) && typeof item.role === "string";
  if (Array.isArray(prompt) && prompt.length > 0 && prompt.every(isMessage)) return prompt;
  throw badRow("prompt", `expected text, or a list of messages with a role each, not ${quote(prompt)}`);
}

/** A row with a prompt of its own is judged as it stands, since that prompt shows what the row holds. */
function pose(
  { id, number, record }: Line,
  settings: ConvertSettings,
  isShown: boolean,
): { row: Fields; prompt(): string } {
  const { kind, state, fields } = record;
  const { tasks } = settings;
  const index = number - 1;
  const hasTask = isGiven(fields.task);
  if (isShown && state !== undefined && !hasTask && tasks.length !== 1)
    throw badRow("task", "is missing, and the row's own prompt could ask for any; give one --task");
  // In a mix of tasks, a kind without a search takes the one that it has.
  const named = !kind.search && tasks.includes("solve") ? "solve" : taskFor(tasks, fields.pair, index);
  const example = makeExample(record, { id, index, task: hasTask ? undefined : named, isShown }, settings);
  return {
    row: isShown ? { ...example.row(), task: example.task } : JSON.parse(example.groundTruth()),
    prompt: example.prompt,
  };
}

/** `reply` holds the columns of a rollout. */
export function judge(row: Fields, reply: Fields, { judging }: EvalSettings): Verdict {
  return verifyRecord(readRecord({ ...row, ...reply }, judging), judging) as Verdict;
}

/** Throws a row error. */
export function readQuestion(line: Line, settings: EvalSettings): Question {
  const { asking, system, tools } = settings;
  const own = ownMessages(line.record.fields.prompt);
  const { row, prompt } = pose(line, asking, own !== undefined);
  const builtIn = (): string => (tools.length > 0 ? prompt().replace(BY_HAND, WITH_TOOLS) : prompt());
  const messages = own ?? [{ role: "user", content: builtIn() }];
  // Judging an empty reply finds the rows for which no reply can be judged.
  judge(row, { completion: "" }, settings);
  const takesSystem = system && !messages.some(({ role }) => role === "system" || role === "developer");
  return {
    row,
    measures: measuresOf(line.record, asking),
    messages: takesSystem ? [{ role: "system", content: system }, ...messages] : messages,
  };
}
