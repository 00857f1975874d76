/** `convert --format prm` on a rollout, which labels the model's own words in place of a trace of ours. */
import { holdsReply } from "../../formats/carried.js";
import type { ConvertSettings } from "../../formats/settings.js";
import { makeExample, WRITERS } from "../../formats/writers.js";
import { readReplies } from "../annotate/reading.js";
import { labelOwnSteps } from "../annotate/stepwise.js";
import type { Line, Lines } from "../lines.js";

/** Writes a row for each of the line's replies. Gives false, and writes nothing, for any other line or format. */
export function convertRollout(line: Line, settings: ConvertSettings, { output }: Lines): boolean {
  if (settings.format !== "prm" || !holdsReply(line.record.fields)) return false;
  const { record, id, number } = line;
  const { prompt } = record.fields;
  const readings = readReplies(record, { ...settings, task: settings.tasks[0] });
  const context = { id, index: number - 1, task: readings[0].verdict.task, isShown: true };
  // Unlike prm, the format chat keeps the row's own task.
  const example = makeExample(record, context, { ...settings, format: "chat" });
  const asked = typeof prompt === "string" && settings.template === undefined ? prompt : example.prompt();
  for (const reading of readings) {
    try {
      const row = WRITERS.prm({
        ...example,
        prompt: () => asked,
        labelledSteps: () => labelOwnSteps(reading),
      });
      Object.assign(row, { verbatim: true, sample: reading.verdict.sample });
      const written = Object.keys(row).filter((name) => row[name] !== undefined);
      output.addRow(JSON.stringify(row).slice(0, -1) + line.tail(written));
    } catch (error) {
      output.addError(line.errorRow(error, []));
    }
  }
  return true;
}
