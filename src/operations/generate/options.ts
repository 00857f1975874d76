/** The options of `generate` and `label` that are written as text, or depend on one another. */

import { badOption, quote } from "../../errors.js";
import { type ConvertSettings, convertSettings } from "../../formats/settings.js";
import { MAX_DEPTH, MAX_HORIZON, MAX_LOOKAHEAD, SplitId } from "../../kernel/abi.js";
import type { PairFilter } from "../../kernel/block.js";
import { KIND_NAMES, SIZES } from "../../kinds/catalog.js";
import { oneOf, range } from "../../options/check.js";
import { LABEL, SPLITS, TASKS } from "../../options/table.js";
import type { GenerateOptions, KindName, LabelOptions, Split } from "../../types.js";

export interface Share {
  kind: KindName;
  weight: number;
}

export interface Sampling extends Omit<PairFilter, "lookaheads" | "split"> {
  /** The user's range. Without one, the difficulty decides. */
  lookaheads: PairFilter["lookaheads"] | undefined;
  /** The most pairs from one problem, if the user chose. */
  pairsPerProblem: number | undefined;
  broken: number;
}

export interface Shard {
  index: number;
  of: number;
}

export function parseShares(kind: GenerateOptions["kind"] = []): Share[] {
  const shares = [kind]
    .flat()
    .flatMap((item) => item.trim().split(/[\s,]+/))
    .map(parseShare);
  const twice = shares.find((one, index) => shares.findIndex(({ kind }) => kind === one.kind) !== index);
  if (twice)
    throw badOption("kind", `names ${twice.kind} twice; give it a weight instead, as in ${twice.kind}:2`);
  return shares;
}

function parseShare(item: string): Share {
  const [name, weight = "1", extra] = item.split(":");
  const kind = oneOf("kind", name, KIND_NAMES) as KindName;
  if (extra === undefined && Number(weight) > 0 && Number.isFinite(Number(weight)))
    return { kind, weight: Number(weight) };
  throw badOption("kind", `the weight in ${quote(item)} must be a number above 0`);
}

export function parseShard(shard = "0/1"): Shard {
  const match = /^(\d{1,9})\/(\d{1,9})$/.exec(shard.trim());
  if (match && Number(match[1]) < Number(match[2])) return { index: Number(match[1]), of: Number(match[2]) };
  throw badOption("shard", `expected I/N with I from 0 to N-1, not ${quote(shard)}`);
}

/** The part of `total` things that a shard takes, as its first and its end. */
export function shardRange({ index, of }: Shard, total: number): [number, number] {
  const edge = (part: number): number => Number((BigInt(total) * BigInt(part)) / BigInt(of));
  return [edge(index), edge(index + 1)];
}

/** How the rows are to be written. */
export function outputOf(options: GenerateOptions): ConvertSettings {
  return convertSettings({ ...options, kind: undefined, colors: undefined, map: undefined }, "rows");
}

/** The tasks as the kernel numbers them. */
export function taskNumbers({ tasks }: ConvertSettings): number[] {
  return tasks.map((task) => TASKS.indexOf(task));
}

export function planSampling(options: LabelOptions): Sampling {
  const { tasks, format, budget } = outputOf(options);
  // These formats show a state as a task would, and FineReason's rows serve both of its tasks.
  const implied =
    format === "finereason" ? ["transition"] : format === "rows" || format === "prm" ? [] : ["check"];
  const asked: readonly string[] = tasks.length > 0 ? tasks : implied;
  const { perProblem, broken = LABEL.broken.default } = options;
  const [minDepth, maxDepth] = range("depth", options.depth);
  const [minHorizon, maxHorizon] = range("horizon", options.horizon);
  if (maxDepth < 1) throw badOption("depth", "pairs start at depth 1, since a problem has only one start");
  if (minHorizon > MAX_HORIZON) throw badOption("horizon", `is counted only up to ${MAX_HORIZON}`);
  const lookaheads = range("lookahead", options.lookahead).map((end) => Math.min(end, MAX_LOOKAHEAD));
  return {
    pairsPerProblem: perProblem === undefined ? undefined : Math.floor(perProblem / 2),
    depths: [Math.min(Math.max(1, minDepth), MAX_DEPTH), Math.min(maxDepth, MAX_DEPTH)],
    horizons: [minHorizon, Math.min(maxHorizon, MAX_HORIZON)],
    broken,
    budget,
    lookaheads: options.lookahead === undefined ? undefined : [lookaheads[0], lookaheads[1]],
    treeOrder: options.order === "tree",
    deadChild: asked.includes("check") || asked.includes("transition"),
    ancestors: asked.includes("transition") || format === "finereason",
  };
}

export function refuseSizes(options: GenerateOptions): void {
  const given = Object.keys(options).find((name) => name in SIZES || name === "curriculum");
  if (given) throw badOption(given, "shapes new problems, so it does not go with --from");
}

/** What the kernel asks of one kind's pairs. `minLookahead` counts only where the user gave no range. */
export function pairFilter(sampling: Sampling, minLookahead: number, split: Split | undefined): PairFilter {
  const { lookaheads = [minLookahead, MAX_LOOKAHEAD] } = sampling;
  return { ...sampling, lookaheads, split: split ? SPLITS.indexOf(split) : SplitId.All };
}
