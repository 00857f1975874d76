/** The prompt of one row of any kind. */

import type { AnyKind } from "../../kinds/registry.js";
import { type PuzzleRecord, searchRecord } from "../../rows/record.js";
import { Scene } from "../scene.js";
import type { PromptSettings } from "../settings.js";
import { requireSolve, stepRowOf } from "../step-row.js";
import { promptOf } from "./prompt.js";
import { stepsPrompt } from "./steps.js";

export function promptFor(record: PuzzleRecord<AnyKind>, settings: PromptSettings): string {
  const { task, turn, template } = settings;
  const steps = turn ? undefined : stepRowOf(record);
  if (steps) {
    requireSolve(steps.kind, task ?? steps.fields.task);
    return stepsPrompt(steps, template);
  }
  const scene = new Scene(searchRecord(record), settings);
  return promptOf(scene, turn ? "turn" : (task ?? scene.usualTask), template);
}
