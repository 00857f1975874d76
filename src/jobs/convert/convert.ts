/** `convert`, and the formats of `generate` and `label`, which convert the kernel's rows in the same worker. */
import { FinestepError } from "../../errors.js";
import type { Batch } from "../batch.js";
import { type ChunkResult, type ChunkTask, type Line, Lines } from "../lines.js";
import { Scene } from "../scene.js";
import type { ConvertSettings } from "../settings.js";
import { WRITERS } from "./formats.js";
import { pathOnTree } from "./rows.js";

function convertLine(line: Line, settings: ConvertSettings): string {
  const { tasks, format } = settings;
  const scene = new Scene(line.record, settings);
  const index = line.number - 1;
  const named = format === "prm" ? "trace" : (tasks[index % tasks.length] ?? scene.task);
  const task = named ?? scene.usualTask;
  // A trace from a dead end needs moves to take back.
  if (task === "trace" && !Array.isArray(scene.fields.path))
    scene.states.path = pathOnTree(scene) ?? scene.states.path;
  const row = WRITERS[format]({ scene, id: line.id, index, task, hasTask: named !== undefined }, settings);
  const json = JSON.stringify(row);
  if (settings.keep === undefined) return json;
  return json.slice(0, -1) + line.tail(Object.keys(row).filter((name) => row[name] !== undefined));
}

export function convertChunk({ chunk, settings }: ChunkTask<ConvertSettings>): ChunkResult {
  const lines = new Lines(chunk, settings);
  while (lines.hasMore) lines.handleNext([], (line) => lines.output.addRow(convertLine(line, settings)));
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
