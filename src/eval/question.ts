/** What a row asks of the model. A row that could not be judged is refused here, before it costs anything. */
import { badRow, quote } from "../errors.js";
import { taskFor } from "../formats/mix.js";
import { BY_HAND, promptOf } from "../formats/prompt.js";
import { pathFromStart } from "../formats/route.js";
import { finestepRow, trueDeadChild } from "../formats/rows.js";
import type { ConvertSettings } from "../formats/settings.js";
import { stepsExample, stepsPrompt } from "../formats/steps-example.js";
import type { Fields } from "../kinds/kind.js";
import { isFields } from "../kinds/values.js";
import type { Line } from "../operations/lines.js";
import { verifyRecord } from "../operations/verify/worker.js";
import { type Measures, measuresOf } from "../rows/measures.js";
import { Position } from "../rows/position.js";
import { readAnyRecord } from "../rows/record.js";
import { requireSolve, stepRowOf } from "../rows/step-row.js";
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
function pose(line: Line, settings: ConvertSettings, hasPrompt: boolean): { row: Fields; prompt(): string } {
  const { id, anyRecord } = line;
  const { fields } = anyRecord;
  const index = line.number - 1;
  const named = taskFor(settings.tasks, fields.pair, index);
  const steps = stepRowOf(anyRecord);
  if (steps) {
    // In a mix of tasks, a chain takes the one that it has.
    requireSolve(steps.kind, fields.task ?? (settings.tasks.includes("solve") ? "solve" : named));
    const row = stepsExample({ ...steps, id, index, hasTask: true }, settings).row();
    return { row, prompt: () => stepsPrompt(steps, settings.template) };
  }
  const position = new Position(line.record, settings);
  if (hasPrompt && position.hasState && position.task === undefined && settings.tasks.length !== 1)
    throw badRow("task", "is missing, and the row's own prompt could ask for any; give one --task");
  const task = position.task ?? named ?? position.usualTask;
  if (task === "trace" && !hasPrompt && !Array.isArray(fields.path))
    position.states.path = pathFromStart(position);
  const row = finestepRow(
    position,
    task,
    id,
    hasPrompt ? position.states.deadChild : trueDeadChild(position),
  );
  return { row, prompt: () => promptOf(position, task, settings.template) };
}

/** `reply` holds the columns of a rollout. */
export function judge(row: Fields, reply: Fields, { judging }: EvalSettings): Verdict {
  return verifyRecord(readAnyRecord({ ...row, ...reply }, judging), judging) as Verdict;
}

/** Throws a row error. */
export function questionOf(line: Line, settings: EvalSettings): Question {
  const { asking, system, tools } = settings;
  const own = ownMessages(line.anyRecord.fields.prompt);
  const { row, prompt } = pose(line, asking, own !== undefined);
  const builtIn = (): string => (tools.length > 0 ? prompt().replace(BY_HAND, WITH_TOOLS) : prompt());
  const messages = own ?? [{ role: "user", content: builtIn() }];
  // Judging an empty reply finds the rows for which no reply can be judged.
  judge(row, { completion: "" }, settings);
  const takesSystem = system && !messages.some(({ role }) => role === "system" || role === "developer");
  return {
    row,
    measures: measuresOf(line.anyRecord, asking),
    messages: takesSystem ? [{ role: "system", content: system }, ...messages] : messages,
  };
}
