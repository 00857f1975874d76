/** `convert`, and the formats of `generate` and `label`, which convert the kernel's rows in the same worker. */

import { FinestepError } from "../../errors.js";
import { carriedMembers, keepsReply } from "../../formats/carried.js";
import type { Example } from "../../formats/example.js";
import { taskFor } from "../../formats/mix.js";
import { pathFromStart } from "../../formats/route.js";
import { searchExample } from "../../formats/search-example.js";
import type { ConvertSettings } from "../../formats/settings.js";
import { stepsExample } from "../../formats/steps-example.js";
import { WRITERS } from "../../formats/writers.js";
import type { Batch } from "../../io/batch.js";
import { Position } from "../../rows/position.js";
import { requireSolve, type StepRow, stepRowOf } from "../../rows/step-row.js";
import { type ChunkResult, type ChunkTask, type Line, Lines } from "../lines.js";

function readSteps(row: StepRow, line: Line, settings: ConvertSettings): Example {
  const { tasks, format } = settings;
  const index = line.number - 1;
  // The format prm stands for the task trace, which only a search has.
  const named =
    format === "prm" ? undefined : (taskFor(tasks, undefined, index) ?? row.fields.task ?? undefined);
  requireSolve(row.kind, named);
  return stepsExample({ ...row, id: line.id, index, hasTask: named !== undefined }, settings);
}

function readSearch(line: Line, settings: ConvertSettings): Example {
  const { tasks, format } = settings;
  const position = new Position(line.record, settings);
  const { fields } = position;
  const index = line.number - 1;
  const named = format === "prm" ? "trace" : (taskFor(tasks, fields.pair, index) ?? position.task);
  const task = named ?? position.usualTask;
  const isRollout = keepsReply(fields, settings);
  // A trace from a dead end needs moves to take back. A reply must be judged as it was before.
  if (task === "trace" && !Array.isArray(fields.path) && !isRollout)
    position.states.path = pathFromStart(position);
  const row = { position, id: line.id, index, task, hasTask: named !== undefined, isRollout };
  return searchExample(row, settings);
}

/** `input` is the line's text, where it may have columns to pass on. */
function convertLine(line: Line, settings: ConvertSettings, input = ""): string {
  const { keep } = settings;
  const { fields } = line.anyRecord;
  const steps = stepRowOf(line.anyRecord);
  const example = steps ? readSteps(steps, line, settings) : readSearch(line, settings);
  const row = WRITERS[settings.format](example);
  if (keep === "all" || keep?.includes("id")) row.id ??= line.id;
  const written = Object.keys(row).filter((name) => row[name] !== undefined);
  const carried = carriedMembers(input, fields, written, settings);
  return JSON.stringify(row).slice(0, -1) + carried + line.tail(written);
}

export function convertChunk({ chunk, settings }: ChunkTask<ConvertSettings>): ChunkResult {
  const lines = new Lines(chunk, settings);
  while (lines.hasMore) {
    const start = lines.at;
    lines.handleNext([], (line) => {
      const input = lines.bytes.toString("utf8", start, lines.at).trim();
      lines.output.addRow(convertLine(line, settings, input));
    });
  }
  return lines.finish();
}

/** Converts rows that the kernel has just made, of which the first has the index `first`. They name their tasks. */
export function convertMade(batch: Batch, settings: ConvertSettings, first: number): Batch {
  if (settings.format === "rows" && !settings.tasks.includes("trace")) return batch;
  const ownTasks = { ...settings, tasks: [] };
  const lines = new Lines({ bytes: batch.bytes, firstLine: first + 1 }, ownTasks);
  try {
    while (lines.at < lines.bytes.length) lines.output.addRow(convertLine(lines.take() as Line, ownTasks));
  } catch (error) {
    if (!(error instanceof FinestepError) || error.code !== "bad_row") throw error;
    throw new FinestepError("no_problem", `a row cannot be written as ${settings.format}: ${error.message}`);
  }
  return lines.output.finish();
}
