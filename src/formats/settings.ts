/** The options that choose a format and a prompt, with the checks that involve more than one of them. */
import { badOption } from "../errors.js";
import { oneOf } from "../options/check.js";
import { type PromptSettings, type SearchSettings, searchSettings } from "../options/settings.js";
import { FORMAT, TASKS } from "../options/table.js";
import type { ConvertOptions, Format, FormatOptions, KeepOptions, PromptOptions, Task } from "../types.js";
import { checkTemplate } from "./template.js";

const WITHOUT_PROMPT: readonly Format[] = ["rows", "finereason"];

export type ConvertSettings = SearchSettings &
  Pick<ConvertOptions, "template" | "difficulty" | "thinking"> & {
    tasks: Task[];
    format: Format;
    maxChars: number;
  };

function parseTasks({ task = [] }: FormatOptions): Task[] {
  const names = [task].flat().flatMap((item) => item.trim().split(/[\s,]+/));
  return [...new Set(names.map((name) => oneOf("task", name, TASKS) as Task))];
}

/** `usual` is the format where the options name none. */
export function convertSettings(options: ConvertOptions & KeepOptions, usual: Format): ConvertSettings {
  const { format = usual, template, maxChars, difficulty, thinking } = options;
  const tasks = parseTasks(options);
  checkTemplate(template);
  if (template !== undefined && WITHOUT_PROMPT.includes(format)) {
    throw badOption("template", `the format ${format} has no prompt; choose another, such as chat`);
  }
  if (format === "prm" && tasks.some((task) => task !== "trace")) {
    throw badOption("task", "the format prm holds only traces");
  }
  if (maxChars !== undefined && format !== "sft")
    throw badOption("maxChars", "bounds the replies of the format sft alone");
  if (thinking && format !== "sft") throw badOption("thinking", "shapes the replies of the format sft alone");
  const { kind, colors, map, keep, budget } = searchSettings(options);
  // `eval` finds its saved replies by a hash of these, in this order.
  const reading = { kind, colors, map, keep, budget };
  const settings = {
    ...reading,
    tasks,
    format,
    template,
    difficulty,
    maxChars: maxChars ?? FORMAT.maxChars.default,
  };
  return thinking ? { ...settings, thinking } : settings;
}

export function promptSettings(options: PromptOptions & KeepOptions): PromptSettings {
  checkTemplate(options.template);
  return searchSettings(options);
}
