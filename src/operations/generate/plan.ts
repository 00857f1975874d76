/** What `generate` and `label` are to make, in a form that crosses threads. */

import { badOption } from "../../errors.js";
import type { ConvertSettings } from "../../formats/settings.js";
import { threadKernel } from "../../kernel/kernel.js";
import { KIND_NAMES } from "../../kinds/catalog.js";
import { kindNamed, requireSearch, requireTask } from "../../kinds/registry.js";
import type { Shape } from "../../kinds/sizes.js";
import { GENERATE } from "../../options/table.js";
import type { GenerateOptions, Split } from "../../types.js";
import { planStages, type Stage } from "./curriculum.js";
import type { Share } from "./options.js";
import { outputOf, parseShares, type Sampling } from "./options.js";

const BLOCK_ROWS = 256;
/** Rows of large problems come in smaller blocks, of about this size. */
const BLOCK_BYTES = 1 << 20;

/** A space this small is gone through in one seeded order, so that nothing repeats until it is used up. */
export function isSmallSpace(candidates: number): boolean {
  return candidates > 0 && candidates <= 2 ** 22;
}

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

/** One kind's part in a stage. */
export interface PlannedShare extends Share, Shape {
  split: Split | undefined;
  /** The default depth of its dead ends, once `label` has settled that. */
  minLookahead: number;
}

/** One stage of a run. Its blocks are numbered from 0. */
export interface Plan extends Seeded, Stage, Pick<Filter, "excluded"> {
  shares: PlannedShare[];
  /** Tells a worker whether what it has kept from an earlier task belongs to this run. */
  run: string;
  blockRows: number;
  output: ConvertSettings;
  /** Set for `label`. */
  sampling?: Sampling;
}

/**
 * `context` holds the options that should give unrelated streams under one seed. Without a seed the count stands in
 * for it, so that a small test set is no part of a larger training set.
 */
export async function seeded(
  seed: GenerateOptions["seed"],
  count: number | undefined,
  context: unknown,
): Promise<Seeded> {
  const { default: seedrandom } = await import("seedrandom");
  // Its key holds 256 bytes and folds longer text, so it is given a digest.
  const { createHash } = await import("node:crypto");
  const digest = createHash("sha256")
    .update(JSON.stringify([context, seed === undefined ? { count } : String(seed)]))
    .digest("hex");
  const key = Math.floor(seedrandom(digest)() * 2 ** 53);
  return { key, idPrefix: `${(key % 36 ** 7).toString(36).padStart(7, "0")}-` };
}

/** Independent runs in a small space would share most of their problems, so there a run takes `train` unless told otherwise. */
function splitFor({ split }: GenerateOptions, { kind, sizes }: Share & Shape): Split | undefined {
  if (split !== undefined) return split === "all" ? undefined : split;
  const { search } = kindNamed(kind);
  if (!search) return undefined;
  const kernel = threadKernel();
  kernel.select(search.kernelId, sizes);
  return isSmallSpace(kernel.space()) ? "train" : undefined;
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
  const output = outputOf(options);
  for (const { kind } of output.format === "prm" ? [] : shares)
    for (const task of output.tasks) requireTask(kindNamed(kind), task, badOption);
  const plans = planStages(options, shares, count, sampling ? 2 : 1).map(async (stage, index) => {
    const { difficulty } = stage;
    const pairsInBlock = Math.floor(
      BLOCK_BYTES / 2 / Math.max(...stage.shares.map(({ textBytes }) => textBytes)),
    );
    const planned = stage.shares.map((share) => ({
      ...share,
      split: splitFor(options, share),
      minLookahead: 0,
    }));
    const context = [
      planned.map(({ kind, sizes, seedSizes, split }) => [kind, seedSizes ?? sizes, split]),
      difficulty,
      sampling !== undefined,
    ];
    return {
      ...stage,
      ...(await seeded(
        options.seed,
        count,
        options.curriculum ? [...context, options.curriculum, index] : context,
      )),
      run: crypto.randomUUID(),
      blockRows: Math.min(BLOCK_ROWS, 2 * Math.max(1, pairsInBlock)),
      shares: planned,
      output,
      sampling,
    };
  });
  return Promise.all(plans);
}
