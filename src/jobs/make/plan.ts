/** The options of `generate` and `label`, checked and turned into a plan that crosses threads. */
import { badOption, quote } from "../../errors.js";
import { MAX_DEPTH, MAX_HORIZON } from "../../kernel/abi.js";
import type { Shape } from "../../kinds/kind.js";
import { KIND_NAMES } from "../../kinds/names.js";
import { kindNamed } from "../../kinds/registry.js";
import { oneOf, range, share, wholeNumber } from "../../options.js";
import type { GenerateOptions, KindName, LabelOptions, Split } from "../../types.js";
import { budgetOf, type ConvertSettings, convertSettings, readSettings } from "../settings.js";

export const DEFAULT_DIFFICULTY = 3;
const DEFAULT_COUNT = 100;
const DEFAULT_SEED = "0";
const SPLITS: readonly Split[] = ["train", "validation", "test"];
const SIZE_OPTIONS = ["size", "vertices", "density", "numbers", "target"] as const;

export const BLOCK_ROWS = 256;
/** Rows of large problems come in smaller blocks, of about this size. */
const BLOCK_BYTES = 1 << 20;

export interface Share {
  kind: KindName;
  weight: number;
}

/** What `label` asks of a pair. */
export interface Sampling {
  /** The most pairs from one problem, if the user chose. */
  pairsPerProblem: number | undefined;
  depths: [number, number];
  horizons: [number, number];
  broken: number;
  budget: number;
  /** Whether to leave out the dead ends that a glance shows. */
  skipBlocked: boolean;
  /** Whether rows get a dead child, and their ancestors. */
  deadChild: boolean;
  ancestors: boolean;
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

export interface Plan extends Seeded, Filter {
  /** Tells a worker whether what it has kept from an earlier task belongs to this run. */
  run: string;
  count: number;
  blockRows: number;
  difficulty: number;
  shares: (Share & Shape)[];
  output: ConvertSettings;
  /** Set for `label`. */
  sampling?: Sampling;
}

export interface Shard {
  index: number;
  of: number;
}

export function sharesOf(kind: unknown): Share[] {
  const items: unknown[] = kind === undefined || kind === null ? [] : [kind].flat();
  const shares = items
    .flatMap((item) => (typeof item === "string" ? item.trim().split(/[\s,]+/) : [item]))
    .map(shareOf);
  const twice = shares.find((one, index) => shares.findIndex(({ kind }) => kind === one.kind) !== index);
  if (twice)
    throw badOption("kind", `names ${twice.kind} twice; give it a weight instead, as in ${twice.kind}:2`);
  return shares;
}

function shareOf(item: unknown): Share {
  const [name, weight = "1", extra] = typeof item === "string" ? item.split(":") : [item ?? ""];
  const kind = oneOf("kind", name, KIND_NAMES) as KindName;
  if (extra === undefined && Number(weight) > 0 && Number.isFinite(Number(weight)))
    return { kind, weight: Number(weight) };
  throw badOption("kind", `the weight in ${quote(item)} must be a number above 0`);
}

export function shardOf(shard: unknown): Shard {
  if (shard === undefined || shard === null) return { index: 0, of: 1 };
  const match = /^(\d{1,9})\/(\d{1,9})$/.exec(String(shard).trim());
  if (match && Number(match[1]) < Number(match[2])) return { index: Number(match[1]), of: Number(match[2]) };
  throw badOption("shard", `expected I/N with I from 0 to N-1, not ${quote(shard)}`);
}

/** The part of `total` things that a shard takes, as its first and its end. */
export function shardRange({ index, of }: Shard, total: number): [number, number] {
  const edge = (part: number): number => Number((BigInt(total) * BigInt(part)) / BigInt(of));
  return [edge(index), edge(index + 1)];
}

export function difficultyOf({ difficulty }: GenerateOptions): number | undefined {
  return wholeNumber("difficulty", difficulty, 1, 5);
}

export function splitOf({ split }: GenerateOptions): Split | undefined {
  return oneOf("split", split, SPLITS);
}

/** How the rows are to be written. */
export function outputOf(options: GenerateOptions): ConvertSettings {
  return convertSettings({ ...options, kind: undefined, colors: undefined }, "rows");
}

export function samplingOf(options: LabelOptions): Sampling {
  const { tasks, format } = outputOf(options);
  // These formats show a state as a task would, and FineReason's rows serve both of its tasks.
  const implied =
    format === "finereason" ? ["transition"] : format === "rows" || format === "prm" ? [] : ["check"];
  const asked: readonly string[] = tasks.length > 0 ? tasks : implied;
  const perProblem = wholeNumber("perProblem", options.perProblem, 2);
  const [minDepth, maxDepth] = range("depth", options.depth);
  const [minHorizon, maxHorizon] = range("horizon", options.horizon);
  if (maxDepth < 1) throw badOption("depth", "pairs start at depth 1, since a problem has only one start");
  if (minHorizon > MAX_HORIZON) throw badOption("horizon", `is counted only up to ${MAX_HORIZON}`);
  return {
    pairsPerProblem: perProblem === undefined ? undefined : Math.floor(perProblem / 2),
    depths: [Math.min(Math.max(1, minDepth), MAX_DEPTH), Math.min(maxDepth, MAX_DEPTH)],
    horizons: [minHorizon, Math.min(maxHorizon, MAX_HORIZON)],
    broken: share("broken", options.broken) ?? 0,
    budget: budgetOf(options.budget),
    skipBlocked: (difficultyOf(options) ?? DEFAULT_DIFFICULTY) > 1,
    deadChild: asked.includes("check") || asked.includes("transition"),
    ancestors: asked.includes("transition") || format === "finereason",
  };
}

/** `context` holds the options that should give unrelated streams under one seed. */
export async function seeded({ seed }: GenerateOptions, context: unknown): Promise<Seeded> {
  if (seed !== undefined && seed !== null && typeof seed !== "string" && typeof seed !== "number") {
    throw badOption("seed", `expected text or a number, not ${quote(seed)}`);
  }
  const { default: seedrandom } = await import("seedrandom");
  // Its key holds 256 bytes and folds longer text, so it is given a digest.
  const { createHash } = await import("node:crypto");
  const digest = createHash("sha256")
    .update(JSON.stringify([context, String(seed ?? DEFAULT_SEED)]))
    .digest("hex");
  const key = Math.floor(seedrandom(digest)() * 2 ** 53);
  return { key, idPrefix: `${(key % 36 ** 7).toString(36).padStart(7, "0")}-` };
}

export function refuseSizes(options: GenerateOptions): void {
  const given = SIZE_OPTIONS.find((name) => options[name] !== undefined);
  if (given) throw badOption(given, "sets the size of new problems, so it does not go with --from");
}

export async function planOf(
  options: GenerateOptions,
  sampling: Sampling | undefined,
): Promise<Omit<Plan, "excluded">> {
  const difficulty = difficultyOf(options) ?? DEFAULT_DIFFICULTY;
  const sizes = { ...options, kind: undefined, colors: readSettings({ colors: options.colors }).colors };
  const shares = sharesOf(options.kind).map((one) => ({
    ...one,
    ...kindNamed(one.kind).shape(sizes, difficulty),
  }));
  if (shares.length === 0) throw badOption("kind", `name at least one of ${KIND_NAMES.join(", ")}`);
  const split = splitOf(options);
  const count = wholeNumber("count", options.count, 0, 1e12) ?? DEFAULT_COUNT;
  const pairsInBlock = Math.floor(BLOCK_BYTES / 2 / Math.max(...shares.map(({ textBytes }) => textBytes)));
  const context = [shares.map(({ kind, sizes }) => [kind, sizes]), difficulty, split, sampling !== undefined];
  return {
    ...(await seeded(options, context)),
    run: crypto.randomUUID(),
    count,
    blockRows: Math.min(BLOCK_ROWS, 2 * Math.max(1, pairsInBlock)),
    difficulty,
    shares,
    split,
    output: outputOf(options),
    sampling,
  };
}
