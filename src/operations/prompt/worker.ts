/** The prompt of one row of any kind. */

import { writePrompt } from "../../formats/prompt.js";
import { subjectOf } from "../../formats/subject.js";
import { makeExample } from "../../formats/writers.js";
import type { PromptSettings } from "../../options/settings.js";
import { Position } from "../../rows/position.js";
import type { PuzzleRecord } from "../../rows/record.js";
import { eachRow } from "../lines.js";

export function promptFor(record: PuzzleRecord, settings: PromptSettings): string {
  if (settings.turn) return writePrompt(subjectOf(new Position(record, settings)), "turn", settings.template);
  return makeExample(
    record,
    { id: undefined, index: 0, task: settings.task, isShown: true },
    settings,
  ).prompt();
}

export const answerChunk = eachRow<PromptSettings>((line, settings) => ({
  prompt: promptFor(line.record, settings),
}));
