/** The options of the jobs that read rows, checked and with their defaults. They cross threads. */
import { badOption } from "../errors.js";
import { checkTemplate } from "../formats/template.js";
import { KIND_NAMES } from "../kinds/names.js";
import { DEFAULT_BUDGET, LIMITS } from "../limits.js";
import { oneOf, wholeNumber } from "../options.js";
import { checkMap } from "../rows/map.js";
import type {
  CheckOptions,
  ConvertOptions,
  Format,
  FormatOptions,
  KeepOptions,
  PromptOptions,
  ReadOptions,
  SearchOptions,
  SolveOptions,
  Task,
  VerifyOptions,
} from "../types.js";

export const TASKS: readonly Task[] = ["solve", "check", "transition", "trace"];
const FORMATS: readonly Format[] = ["rows", "finereason", "reasoning-gym", "chat", "sft", "verl", "prm"];
const WITHOUT_PROMPT: readonly Format[] = ["rows", "finereason"];
const DEFAULT_MAX_CHARS = 8000;

export type LineSettings = ReadOptions & KeepOptions;
export type SearchSettings = LineSettings & { budget: number };
export type AnswerSettings = SearchSettings & { witness: boolean; maxSolutions: number };

export type VerifySettings = SearchSettings &
  Pick<VerifyOptions, "task"> &
  Record<"thinking" | "strict" | "requireProgress", boolean>;
export type ConvertSettings = SearchSettings &
  Pick<ConvertOptions, "template" | "difficulty"> & { tasks: Task[]; format: Format; maxChars: number };

export type PromptSettings = SearchSettings & Pick<PromptOptions, "task" | "template" | "turn">;

export function readSettings({ kind, colors, map }: ReadOptions): ReadOptions {
  return {
    kind: oneOf("kind", kind, KIND_NAMES),
    colors: wholeNumber("colors", colors, 1, LIMITS.colors),
    map: checkMap(map),
  };
}

export function budgetOf(budget: unknown, usual = DEFAULT_BUDGET): number {
  return budget === Infinity ? Number.MAX_SAFE_INTEGER : (wholeNumber("budget", budget, 1) ?? usual);
}

function keepOf(keep: unknown): KeepOptions["keep"] {
  if (keep === undefined || keep === null || keep === "all") return keep ?? undefined;
  if (Array.isArray(keep) && keep.every((name) => typeof name === "string")) return [...new Set(keep)];
  throw badOption("keep", 'expected a list of column names, or "all"');
}

export function searchSettings(options: SearchOptions & KeepOptions, usualBudget?: number): SearchSettings {
  const { kind, colors, map } = readSettings(options);
  return { kind, colors, map, keep: keepOf(options.keep), budget: budgetOf(options.budget, usualBudget) };
}

export function answerSettings(options: CheckOptions & SolveOptions & KeepOptions): AnswerSettings {
  const { kind, colors, map, keep, budget } = searchSettings(options);
  const most = options.maxSolutions === Infinity ? Number.MAX_SAFE_INTEGER : options.maxSolutions;
  const maxSolutions = wholeNumber("maxSolutions", most, 1) ?? 1;
  return { kind, colors, map, keep, budget, witness: options.witness === true, maxSolutions };
}

export function treeSettings(options: SearchOptions & KeepOptions): SearchSettings {
  return searchSettings(options, Number.MAX_SAFE_INTEGER);
}

export function verifySettings(options: VerifyOptions & KeepOptions): VerifySettings {
  const { kind, colors, map, keep, budget } = searchSettings(options);
  const { thinking, strict, requireProgress } = options;
  const task = oneOf("task", options.task, TASKS);
  return {
    kind,
    colors,
    map,
    keep,
    budget,
    task,
    thinking: !!thinking,
    strict: !!strict,
    requireProgress: !!requireProgress,
  };
}

function tasksOf({ task }: FormatOptions): Task[] {
  const items: unknown[] = [task ?? []].flat();
  const names = items.flatMap((item) =>
    typeof item === "string" ? item.trim().split(/[\s,]+/) : [item ?? ""],
  );
  return [...new Set(names.map((name) => oneOf("task", name, TASKS) as Task))];
}

/** `usual` is the format where the options name none. */
export function convertSettings(options: ConvertOptions & KeepOptions, usual: Format): ConvertSettings {
  const template = checkTemplate(options.template);
  const format = oneOf("format", options.format, FORMATS) ?? usual;
  const tasks = tasksOf(options);
  if (template !== undefined && WITHOUT_PROMPT.includes(format)) {
    throw badOption("template", `the format ${format} has no prompt; choose another, such as chat`);
  }
  if (format === "prm" && tasks.some((task) => task !== "trace")) {
    throw badOption("task", "the format prm holds only traces");
  }
  const maxChars = wholeNumber("maxChars", options.maxChars, 1);
  if (maxChars !== undefined && format !== "sft")
    throw badOption("maxChars", "bounds the replies of the format sft alone");
  const difficulty = wholeNumber("difficulty", options.difficulty, 1, 5);
  return {
    ...searchSettings(options),
    tasks,
    format,
    template,
    difficulty,
    maxChars: maxChars ?? DEFAULT_MAX_CHARS,
  };
}

export function promptSettings(options: PromptOptions & KeepOptions): PromptSettings {
  const task = oneOf("task", options.task, TASKS);
  return { ...searchSettings(options), task, template: checkTemplate(options.template), turn: options.turn };
}
