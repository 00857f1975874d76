/** The options of the jobs that read rows, checked and with their defaults. They cross threads. */
import { badOption } from "../errors.js";
import { KIND_NAMES } from "../kinds/names.js";
import { DEFAULT_BUDGET, LIMITS } from "../limits.js";
import { oneOf, wholeNumber } from "../options.js";
import type { CheckOptions, KeepOptions, ReadOptions, SearchOptions, SolveOptions } from "../types.js";

export type LineSettings = ReadOptions & KeepOptions;
export type SearchSettings = LineSettings & { budget: number };
export type AnswerSettings = SearchSettings & { witness: boolean; maxSolutions: number };

export function readSettings({ kind, colors }: ReadOptions): ReadOptions {
  return { kind: oneOf("kind", kind, KIND_NAMES), colors: wholeNumber("colors", colors, 1, LIMITS.colors) };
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
  const { kind, colors } = readSettings(options);
  return { kind, colors, keep: keepOf(options.keep), budget: budgetOf(options.budget, usualBudget) };
}

export function answerSettings(options: CheckOptions & SolveOptions & KeepOptions): AnswerSettings {
  const { kind, colors, keep, budget } = searchSettings(options);
  const most = options.maxSolutions === Infinity ? Number.MAX_SAFE_INTEGER : options.maxSolutions;
  const maxSolutions = wholeNumber("maxSolutions", most, 1) ?? 1;
  return { kind, colors, keep, budget, witness: options.witness === true, maxSolutions };
}

export function treeSettings(options: SearchOptions & KeepOptions): SearchSettings {
  return searchSettings(options, Number.MAX_SAFE_INTEGER);
}
