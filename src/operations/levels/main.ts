/** `levels`: for each kind, the ladder that a curriculum climbs, as options of `generate` or `label`. */

import { badOption } from "../../errors.js";
import { type Batch, BatchWriter } from "../../io/batch.js";
import { KIND_NAMES } from "../../kinds/catalog.js";
import { kindNamed, requireTask } from "../../kinds/registry.js";
import { snakeCase } from "../../options/check.js";
import type { GenerateOptions } from "../../types.js";
import { outputOf, parseShares } from "../generate/options.js";
import type { Call } from "../operation.js";

export async function* start({ options }: Call<GenerateOptions>): AsyncGenerator<Batch> {
  const shares = parseShares(options.kind);
  if (shares.length === 0) throw badOption("kind", `name at least one of ${KIND_NAMES.join(", ")}`);
  const { tasks } = outputOf(options);
  const hasDeadEnds = tasks.some((task) => task === "check" || task === "transition");
  const sizes = { ...options, kind: undefined };
  const output = new BatchWriter();
  for (const share of shares) {
    const kind = kindNamed(share.kind);
    for (const task of tasks) requireTask(kind, task, badOption);
    // A given size or difficulty makes some levels equal, and each is kept once.
    const levels = new Map<string, object>();
    for (const rung of kind.sizing.ladder(sizes, hasDeadEnds)) {
      const level = { ...rung, difficulty: options.difficulty ?? rung.difficulty };
      kind.sizing.shape({ ...sizes, ...level }, level.difficulty);
      const named = Object.entries(level).map(([name, value]) => [snakeCase(name), value]);
      levels.set(JSON.stringify(level), Object.fromEntries(named));
    }
    const operation = hasDeadEnds ? "label" : "generate";
    output.addRow(JSON.stringify({ ...share, operation, levels: [...levels.values()] }));
  }
  yield output.finish();
}
