/** Parts a run into stages, each a run of rows with one difficulty and one size for each kind. */

import { badOption } from "../../errors.js";
import { kindNamed } from "../../kinds/registry.js";
import type { Shape } from "../../kinds/sizes.js";
import { GENERATE, HIGHEST_DIFFICULTY } from "../../options/table.js";
import type { GenerateOptions } from "../../types.js";
import type { Share } from "./options.js";

export interface Level {
  difficulty: number;
  shares: (Share & Shape)[];
}

export interface Stage extends Level {
  firstRow: number;
  count: number;
}

function planLevels(options: GenerateOptions, shares: readonly Share[]): Level[] {
  const { curriculum, difficulty: chosen } = options;
  const sizes = { ...options, kind: undefined };
  const atDifficulty = (difficulty: number): Level => ({
    difficulty,
    shares: shares.map((share) => ({ ...share, ...kindNamed(share.kind).sizing.shape(sizes, difficulty) })),
  });
  if (curriculum === "difficulty") {
    if (chosen === 1)
      throw badOption("curriculum", "rises from difficulty 1 to --difficulty, so that must be higher");
    return Array.from({ length: chosen ?? HIGHEST_DIFFICULTY }, (_, index) => atDifficulty(index + 1));
  }
  const difficulty = chosen ?? GENERATE.difficulty.default;
  if (curriculum === undefined) return [atDifficulty(difficulty)];
  const lengths = shares.map(({ kind }) => kindNamed(kind).sizing.lengths(sizes, difficulty));
  const count = Math.max(...lengths.map(({ length }) => length));
  return Array.from({ length: count }, (_, level) => ({
    difficulty,
    shares: shares.map((share, index) => ({
      ...share,
      ...lengths[index][Math.floor((level * lengths[index].length) / count)],
    })),
  }));
}

/** `unit` is the rows that stay together. Too few rows for all levels still go from the first level to the last. */
export function planStages(
  options: GenerateOptions,
  shares: readonly Share[],
  count: number,
  unit: number,
): Stage[] {
  const all = planLevels(options, shares);
  const units = Math.ceil(count / unit);
  const used = Math.max(1, Math.min(all.length, units));
  const edge = (stage: number): number => Math.min(count, unit * Math.floor((units * stage) / used));
  return Array.from({ length: used }, (_, stage) => ({
    ...all[Math.round((stage * (all.length - 1)) / Math.max(1, used - 1))],
    firstRow: edge(stage),
    count: edge(stage + 1) - edge(stage),
  }));
}
