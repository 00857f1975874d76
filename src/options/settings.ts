/** Checked options with their defaults, as they cross to a worker. */
import { DEFAULT_BUDGET } from "../limits.js";
import type {
  CheckOptions,
  KeepOptions,
  PromptOptions,
  ReadOptions,
  SearchOptions,
  SolveOptions,
  VerifyOptions,
} from "../types.js";

export type Settings<Options> = Options & KeepOptions & { budget: number };
export type LineSettings = ReadOptions & KeepOptions;
export type SearchSettings = Settings<SearchOptions>;
export type AnswerSettings = Settings<CheckOptions & SolveOptions>;
export type VerifySettings = Settings<VerifyOptions>;
export type PromptSettings = Settings<PromptOptions>;

/** The kernel takes no infinity. */
export function finite(limit: number): number {
  return Math.min(limit, Number.MAX_SAFE_INTEGER);
}

export function searchSettings<Options extends SearchOptions & KeepOptions>(
  options: Options,
  usualBudget = DEFAULT_BUDGET,
): Settings<Options> {
  const { keep, map, budget = usualBudget } = options;
  return {
    ...options,
    map: map && Object.keys(map).length > 0 ? { ...map } : undefined,
    keep: Array.isArray(keep) ? [...new Set(keep)] : keep,
    budget: finite(budget),
  };
}
