/** The prompt of one row of any kind. */

import { promptOf } from "../../formats/prompt.js";
import { stepsPrompt } from "../../formats/steps-example.js";
import type { AnyKind } from "../../kinds/registry.js";
import type { PromptSettings } from "../../options/settings.js";
import { Position } from "../../rows/position.js";
import { type PuzzleRecord, searchRecord } from "../../rows/record.js";
import { requireSolve, stepRowOf } from "../../rows/step-row.js";
import { eachRow } from "../lines.js";

export function promptFor(record: PuzzleRecord<AnyKind>, settings: PromptSettings): string {
  const { task, turn, template } = settings;
  const steps = turn ? undefined : stepRowOf(record);
  if (steps) {
    requireSolve(steps.kind, task ?? steps.fields.task);
    return stepsPrompt(steps, template);
  }
  const position = new Position(searchRecord(record), settings);
  return promptOf(position, turn ? "turn" : (task ?? position.usualTask), template);
}

export const promptChunk = eachRow<PromptSettings>((line, settings) => ({
  prompt: promptFor(line.anyRecord, settings),
}));
