/** `label --from`: how many passes to make over the file, and which rows of them to write. */

import { counted } from "../../counts.js";
import { badOption } from "../../errors.js";
import { type Batch, ownedBytes } from "../../io/batch.js";
import { replayable, sourceOf } from "../../io/read/source.js";
import type { LabelOptions, RowSource } from "../../types.js";
import * as plans from "../generate/options.js";
import { seeded } from "../generate/plan.js";
import { readFingerprints } from "../problems.js";
import type { Run } from "../run.js";
import { USUAL_PAIRS } from "./pairs.js";
import { GivenProblems } from "./passes.js";
import type * as Worker from "./worker.js";

/** The most pairs of one problem that the kernel tells apart. */
const MAX_PAIRS = 1 << 15;
/** A pass whose pairs all lacked a worked reply does not show that none is left, so this many are made. */
const BARREN_PASSES = 8;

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
