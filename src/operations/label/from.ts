/** `label --from` on a runner. Blocks are runs of problems, so no byte depends on how the input was read. */

import { counted } from "../../counts.js";
import { badOption } from "../../errors.js";
import type { Source } from "../../io/batch.js";
import { type Batch, ownedBytes } from "../../io/batch.js";
import { replayable, sourceOf } from "../../io/read/source.js";
import { LABEL } from "../../options/table.js";
import type { Step } from "../../pool/ordered.js";
import type { LabelOptions, ReadOptions, RowSource } from "../../types.js";
import { admits } from "../generate/filter.js";
import * as plans from "../generate/options.js";
import { pairFilter } from "../generate/options.js";
import { type Filter, seeded } from "../generate/plan.js";
import { readEntries, readFingerprints } from "../problems.js";
import type { Run } from "../run.js";
import { settleLookahead } from "./depth.js";
import type { Given, GivenBlock, GivenRows } from "./given.js";
import { USUAL_PAIRS } from "./pairs.js";
import type * as Worker from "./worker.js";

const BLOCK_PAIRS = 512;
const BLOCK_PROBLEMS = 64;
const BLOCK_BYTES = 4 << 20;
/** The most pairs of one problem that the kernel tells apart. */
const MAX_PAIRS = 1 << 15;
/** A problem that comes again within so many characters of problems is labelled once. */
const REMEMBERED_TEXT = 8 << 20;

/** A pass whose pairs all lacked a worked reply does not show that none is left, so this many are made. */
const BARREN_PASSES = 8;

/** The default depth of dead ends is settled on so many problems. */
const PROBED_PROBLEMS = 1024;

type Group = Pick<GivenBlock, "firstProblem" | "problems"> & { errors: string[] };
type Common = Pick<GivenBlock, "key" | "idPrefix" | "sampling" | "split" | "output" | "difficulty">;
type Labelled = { task: GivenBlock; batch: GivenRows; errors: string[] };

/** Remembers the latest problems, in flat memory. */
class Recent {
  private newer = new Set<string>();
  private older = new Set<string>();
  private length = 0;

  isNew(problem: string): boolean {
    if (this.newer.has(problem) || this.older.has(problem)) return false;
    if (this.length > REMEMBERED_TEXT) [this.older, this.newer, this.length] = [this.newer, new Set(), 0];
    this.newer.add(problem);
    this.length += problem.length;
    return true;
  }
}

class GivenProblems {
  /** Blocks are numbered on through all passes. */
  private blocks = 0;
  private readonly minLookaheads: GivenBlock["minLookaheads"] = {};

  constructor(
    private readonly run: Run,
    private readonly source: Source,
    private readonly settings: ReadOptions,
    private readonly filter: Filter,
    private readonly common: Common,
  ) {}

  get hint(): string {
    const isDeep = Object.values(this.minLookaheads).some((rounds) => rounds > 0);
    return isDeep ? "; --lookahead 0.. also takes dead ends that show sooner" : "";
  }

  /** Counts up to `enough`. */
  async count(enough: number): Promise<number> {
    let count = 0;
    for await (const { problems } of this.groups(1)) {
      count += problems.length;
      if (count >= enough) return enough;
    }
    return count;
  }

  /** One pass over the blocks that start at a problem from `first` to `end`. */
  label(skip: number, take: number, first = 0, end = Infinity): AsyncGenerator<Labelled> {
    return this.run.inOrder(this.steps(skip, take, first, end));
  }

  private async *steps(
    skip: number,
    take: number,
    first: number,
    end: number,
  ): AsyncGenerator<Step<Labelled>> {
    for await (const { errors, ...group } of this.withDepths(this.groups(take))) {
      const task = {
        ...this.common,
        ...group,
        minLookaheads: this.minLookaheads,
        block: this.blocks++,
        skip,
        take,
      };
      if (group.firstProblem >= end) return;
      if (group.firstProblem < first) continue;
      yield async () => ({
        result: { task, errors, batch: await this.run.tasks<typeof Worker>("label").labelGiven(task) },
      });
    }
  }

  /** Holds back the groups from a kind's first problem on, until there are enough to settle its default depth. */
  private async *withDepths(groups: AsyncIterable<Group>): AsyncGenerator<Group> {
    const held: Group[] = [];
    const isNew = ({ kind }: Given): boolean => !(kind in this.minLookaheads);
    let problems = 0;
    for await (const group of groups) {
      if (held.length === 0 && !group.problems.some(isNew)) yield group;
      else {
        held.push(group);
        problems += group.problems.length + group.errors.length;
        if (problems < PROBED_PROBLEMS) continue;
        await this.settleDepths(held.flatMap((one) => one.problems).filter(isNew));
        yield* held.splice(0);
        problems = 0;
      }
    }
    await this.settleDepths(held.flatMap((one) => one.problems).filter(isNew));
    yield* held;
  }

  private async settleDepths(all: Given[]): Promise<void> {
    const { key, sampling, split, difficulty = LABEL.difficulty.default } = this.common;
    const { probeGiven } = this.run.tasks<typeof Worker>("label");
    for (const kind of new Set(all.map((given) => given.kind))) {
      const problems = all.filter((given) => given.kind === kind);
      const hasPairs = async (minLookahead: number): Promise<boolean> =>
        (await probeGiven({ problems, key, filter: pairFilter(sampling, minLookahead, split) })).hasPairs;
      this.minLookaheads[kind] = await settleLookahead(this.run, sampling, kind, difficulty, hasPairs);
    }
  }

  private async *groups(take: number): AsyncGenerator<Group> {
    const recent = new Recent();
    const most = Math.min(BLOCK_PROBLEMS, Math.ceil(BLOCK_PAIRS / take));
    const isWanted = (given: Given): boolean =>
      admits(this.filter, given.fingerprint) && recent.isNew(given.problem);
    let group: Group = { firstProblem: 0, problems: [], errors: [] };
    let bytes = 0;
    for await (const entries of readEntries(this.run, this.source, this.settings)) {
      for (const entry of entries) {
        if (typeof entry === "string") group.errors.push(entry);
        else if (isWanted(entry)) {
          group.problems.push(entry);
          bytes += 2 * take * entry.problem.length;
        }
        if (group.problems.length < most && group.errors.length < BLOCK_PAIRS && bytes < BLOCK_BYTES)
          continue;
        yield group;
        group = { firstProblem: group.firstProblem + group.problems.length, problems: [], errors: [] };
        bytes = 0;
      }
    }
    yield group;
  }
}

function errorBatch(errors: string[]): Batch {
  return {
    bytes: ownedBytes(errors.map((row) => `${row}\n`).join("")),
    rows: errors.length,
    errors: errors.length,
  };
}

/** Without a count, each problem is visited once, and a shard is a run of problems. */
async function* labelAll(
  run: Run,
  given: GivenProblems,
  take: number,
  shard: plans.Shard,
): AsyncGenerator<Batch> {
  const [first, end] = shard.of > 1 ? plans.shardRange(shard, await given.count(Infinity)) : [0, Infinity];
  let rows = 0;
  for await (const { batch, errors } of given.label(
    0,
    take,
    first,
    shard.index + 1 < shard.of ? end : Infinity,
  )) {
    rows += batch.rows;
    if (batch.leftOut) run.warn(`some pairs of states were left out: ${batch.leftOut}`);
    yield* [errorBatch(errors), batch];
  }
  if (rows === 0 && shard.of === 1)
    run.warn(`found no pair of states that meets these options in any problem of the input${given.hint}`);
}

/**
 * With a count, passes go on until it is reached, each after the pairs of those before. A shard is a run
 * of rows, and has to label all that comes before it to know where it starts.
 */
async function* labelUpTo(
  run: Run,
  given: GivenProblems,
  count: number,
  chosen: number | undefined,
  shard: plans.Shard,
): AsyncGenerator<Batch> {
  const [first, end] = plans.shardRange(shard, count);
  const problems = await given.count(count);
  let made = 0;
  let leftOut: string | undefined;
  for (let skip = 0, barren = 0; made < end && skip < (chosen ?? MAX_PAIRS); ) {
    const even = Math.ceil((count - made) / 2 / Math.max(problems, 1));
    const take = Math.min(chosen ?? Math.max(even, Math.ceil(skip / 4)), MAX_PAIRS - skip);
    const before = made;
    for await (const { task, batch, errors } of given.label(skip, take)) {
      if (skip === 0 && made >= first) yield errorBatch(errors);
      const kept = Math.min(batch.rows, count - made);
      const cut = { kept, from: Math.max(0, first - made), to: Math.min(kept, end - made) };
      if (cut.to - cut.from === batch.rows) yield batch;
      else if (cut.from < cut.to) yield await run.tasks<typeof Worker>("label").labelGiven({ ...task, cut });
      made += kept;
      leftOut ??= batch.leftOut;
      if (made >= end) return;
    }
    skip += take;
    barren = made > before ? 0 : barren + 1;
    if (barren >= (leftOut ? BARREN_PASSES : 1)) break;
  }
  if (made < end)
    run.warn(
      `found only ${counted(made, "row")} that meet these options in the input's problems${leftOut ? `; others were left out: ${leftOut}` : given.hint}`,
    );
}

export async function* labelFrom(
  run: Run,
  from: RowSource,
  options: LabelOptions,
  sampling: plans.Sampling,
): AsyncGenerator<Batch> {
  plans.refuseSizes(options);
  const shares = plans.parseShares(options.kind);
  if (shares.length > 1)
    throw badOption("from", "takes its kinds from the file; name one at most, for bare problems");
  const { count, colors, map, difficulty } = options;
  const split = options.split === "all" ? undefined : options.split;
  const settings = { kind: shares[0]?.kind, colors, map };
  const shard = plans.parseShard(options.shard);
  const common = {
    ...(await seeded(options.seed, count, "from")),
    split,
    sampling,
    output: plans.outputOf(options),
    difficulty,
  };
  const filter = {
    split,
    excluded: await readFingerprints(run, options.exclude, settings),
  };
  const chosen = sampling.pairsPerProblem && Math.min(sampling.pairsPerProblem, MAX_PAIRS);

  const source = sourceOf(from, (message) => run.warn(message));
  const replay = count !== undefined || shard.of > 1 ? await replayable(source, settings) : undefined;
  const given = new GivenProblems(run, replay?.source ?? source, settings, filter, common);
  try {
    yield* count === undefined
      ? labelAll(run, given, chosen ?? USUAL_PAIRS, shard)
      : labelUpTo(run, given, count, chosen, shard);
  } finally {
    await replay?.dispose();
  }
}
