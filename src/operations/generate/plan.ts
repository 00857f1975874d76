/** What `generate` and `label` are to make, in a form that crosses threads. */

import { badOption } from "../../errors.js";
import type { ConvertSettings } from "../../formats/settings.js";
import { SplitId } from "../../kernel/abi.js";
import { KIND_NAMES } from "../../kinds/catalog.js";
import { kindNamed, requireSearch, requireTask } from "../../kinds/registry.js";
import { GENERATE, SPLITS } from "../../options/table.js";
import type { GenerateOptions, Split } from "../../types.js";
import { planStages, type Stage } from "./curriculum.js";
import { outputOf, parseShares, type Sampling } from "./options.js";

const DEFAULT_SEED = "0";
const BLOCK_ROWS = 256;
/** Rows of large problems come in smaller blocks, of about this size. */
const BLOCK_BYTES = 1 << 20;

/** Which problems may be used. */
export interface Filter {
  split: Split | undefined;
  /** Sorted fingerprints. */
  excluded: Float64Array;
}

export interface Seeded {
  key: number;
  /** Starts every id, and differs between seeds. */
  idPrefix: string;
}

/** One stage of a run. Its blocks are numbered from 0. */
export interface Plan extends Seeded, Filter, Stage {
  /** Tells a worker whether what it has kept from an earlier task belongs to this run. */
  run: string;
  blockRows: number;
  output: ConvertSettings;
  /** Set for `label`. */
  sampling?: Sampling;
}

/** `context` holds the options that should give unrelated streams under one seed. */
export async function seeded({ seed }: GenerateOptions, context: unknown): Promise<Seeded> {
  const { default: seedrandom } = await import("seedrandom");
  // Its key holds 256 bytes and folds longer text, so it is given a digest.
  const { createHash } = await import("node:crypto");
  const digest = createHash("sha256")
    .update(JSON.stringify([context, String(seed ?? DEFAULT_SEED)]))
    .digest("hex");
  const key = Math.floor(seedrandom(digest)() * 2 ** 53);
  return { key, idPrefix: `${(key % 36 ** 7).toString(36).padStart(7, "0")}-` };
}

/** A plan for each stage, in order. */
export async function makePlans(
  options: GenerateOptions,
  sampling: Sampling | undefined,
): Promise<Omit<Plan, "excluded">[]> {
  const shares = parseShares(options.kind);
  if (shares.length === 0) throw badOption("kind", `name at least one of ${KIND_NAMES.join(", ")}`);
  if (sampling) for (const { kind } of shares) requireSearch(kindNamed(kind), badOption);
  const { count = GENERATE.count.default } = options;
  const split = options.split === "all" ? undefined : options.split;
  const output = outputOf(options);
  for (const { kind } of output.format === "prm" ? [] : shares)
    for (const task of output.tasks) requireTask(kindNamed(kind), task, badOption);
  const plans = planStages(options, shares, count, sampling ? 2 : 1).map(async (stage, index) => {
    const { difficulty } = stage;
    const pairsInBlock = Math.floor(
      BLOCK_BYTES / 2 / Math.max(...stage.shares.map(({ textBytes }) => textBytes)),
    );
    const context = [
      stage.shares.map(({ kind, sizes, seedSizes }) => [kind, seedSizes ?? sizes]),
      difficulty,
      split,
      sampling !== undefined,
    ];
    return {
      ...stage,
      ...(await seeded(options, options.curriculum ? [...context, options.curriculum, index] : context)),
      run: crypto.randomUUID(),
      blockRows: Math.min(BLOCK_ROWS, 2 * Math.max(1, pairsInBlock)),
      split,
      output,
      sampling: sampling && { ...sampling, split: split ? SPLITS.indexOf(split) : SplitId.All },
    };
  });
  return Promise.all(plans);
}
