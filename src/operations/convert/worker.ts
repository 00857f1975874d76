/** `convert`, on a chunk of rows. */

import { carriedMembers, keepsReply } from "../../formats/carried.js";
import { taskFor } from "../../formats/choices.js";
import type { ConvertSettings } from "../../formats/settings.js";
import { makeExample, WRITERS } from "../../formats/writers.js";
import { type ChunkResult, type ChunkTask, type Line, Lines } from "../lines.js";
import { convertRollout } from "./rollouts.js";

function convertLine(line: Line, settings: ConvertSettings): string {
  const { keep } = settings;
  const { record, id } = line;
  const { fields } = record;
  const index = line.number - 1;
  const context = {
    id,
    index,
    task: taskFor(settings.tasks, fields.pair, index),
    isShown: keepsReply(fields, settings),
  };
  const example = makeExample(record, context, settings);
  const row = WRITERS[settings.format](example);
  if (keep === "all" || keep?.includes("id")) row.id ??= line.id;
  const written = Object.keys(row).filter((name) => row[name] !== undefined);
  const carried = carriedMembers(line.text, fields, written, settings);
  return JSON.stringify(row).slice(0, -1) + carried + line.tail(written);
}

export function answerChunk({ chunk, settings }: ChunkTask<ConvertSettings>): ChunkResult {
  const lines = new Lines(chunk, settings);
  while (lines.hasMore) {
    lines.handleNext([], (line) => {
      if (!convertRollout(line, settings, lines)) lines.output.addRow(convertLine(line, settings));
    });
  }
  return lines.finish();
}
