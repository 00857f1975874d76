/** `convert`, and the formats of `generate` and `label`, which convert the kernel's rows in the same worker. */

import { FinestepError } from "../../errors.js";
import { carriedMembers, keepsReply } from "../../formats/carried.js";
import { taskFor } from "../../formats/choices.js";
import type { ConvertSettings } from "../../formats/settings.js";
import { makeExample, WRITERS } from "../../formats/writers.js";
import type { Batch } from "../../io/batch.js";
import type { WorkedReplies } from "../generate/replies.js";
import { type ChunkResult, type ChunkTask, type Line, Lines } from "../lines.js";
import { convertRollout } from "./rollouts.js";

/** `input` is the line's text, where it may have columns to pass on. */
function convertLine(line: Line, settings: ConvertSettings, input = "", replies?: WorkedReplies): string {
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
  const row = WRITERS[settings.format](replies?.complete(example, fields) ?? example);
  if (keep === "all" || keep?.includes("id")) row.id ??= line.id;
  const written = Object.keys(row).filter((name) => row[name] !== undefined);
  const carried = carriedMembers(input, fields, written, settings);
  return JSON.stringify(row).slice(0, -1) + carried + line.tail(written);
}

export function answerChunk({ chunk, settings }: ChunkTask<ConvertSettings>): ChunkResult {
  const lines = new Lines(chunk, settings);
  while (lines.hasMore) {
    const start = lines.at;
    lines.handleNext([], (line) => {
      if (convertRollout(line, settings, lines)) return;
      const input = lines.bytes.toString("utf8", start, lines.at).trim();
      lines.output.addRow(convertLine(line, settings, input));
    });
  }
  return lines.finish();
}

/** Converts rows that the kernel has just made, of which the first has the index `first`. They name their tasks. */
export function convertMade(
  batch: Batch,
  settings: ConvertSettings,
  first: number,
  replies?: WorkedReplies,
): Batch {
  if (settings.format === "rows" && !settings.tasks.includes("trace")) return batch;
  const ownTasks = { ...settings, tasks: [] };
  const lines = new Lines({ bytes: batch.bytes, firstLine: first + 1 }, ownTasks);
  try {
    while (lines.at < lines.bytes.length)
      lines.output.addRow(convertLine(lines.take() as Line, ownTasks, "", replies));
  } catch (error) {
    if (!(error instanceof FinestepError) || error.code !== "bad_row") throw error;
    throw new FinestepError("no_problem", `a row cannot be written as ${settings.format}: ${error.message}`);
  }
  return lines.output.finish();
}
