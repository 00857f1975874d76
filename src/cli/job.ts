/** Runs one operation from its first batch to its closing summary. */

import { statSync } from "node:fs";
import { counted } from "../counts.js";
import { badOption, UsageError } from "../errors.js";
import type { Batch } from "../io/batch.js";
import { STANDARD_INPUT } from "../io/read/files.js";
import { THIS_THREAD } from "../io/workers.js";
import { WRITES, type Writes } from "../io/write/name.js";
import { type Containers, isFolder, openOutput } from "../io/write/open.js";
import type { Recipe } from "../io/write/parts.js";
import type { Hooks } from "../operations/operation.js";
import { workersOf } from "../operations/run.js";
import { createInlineRunner, createRelayRunner, createRunner } from "../operations/runner.js";
import { JOB, type Values } from "../options/table.js";
import type { Runner } from "../pool/runner.js";
import type { KeepOptions, RunOptions } from "../types.js";
import { EXIT, say, warn } from "./failure.js";
import { Meter } from "./meter.js";
import { optionFiles } from "./options.js";

export type JobOptions = Values<typeof JOB>;

export interface Job extends JobOptions {
  /** The paths that it reads, which the output must not overwrite. */
  inputs: readonly string[];
  /** The rows to expect, when that is known. */
  total?: number;
  /** One small problem is done sooner than a worker starts. */
  inThisThread?: boolean;
  /** What it writes, if not rows. */
  writes?: Writes;
  /** The input columns that its rows may carry. */
  keep?: KeepOptions["keep"];
  /** What decides its rows. A job without this writes text, not rows. */
  recipe?: Omit<Recipe, "partRows">;
  columns?: Containers["columns"];
  start(runner: Runner, hooks: Hooks): AsyncIterator<Batch>;
}

async function recipeOf({ partRows }: Job, recipe: NonNullable<Job["recipe"]>): Promise<Recipe> {
  const { checksumOf } = await import("../io/manifest.js");
  const { exclude } = recipe.options;
  // A resumed run skips its finished parts, so only a checksum can show that this file has changed.
  const isFile = typeof exclude === "string" && statSync(exclude, { throwIfNoEntry: false })?.isFile();
  return {
    ...recipe,
    options: {
      ...recipe.options,
      exclude: isFile ? `sha256:${await checksumOf(exclude, THIS_THREAD)}` : exclude,
    },
    partRows: partRows ?? JOB.partRows.default,
    skipsKept: recipe.skipsKept && (exclude === undefined || isFile === true),
  };
}

async function chooseRunner({ relay, threads, inThisThread, output }: Job): Promise<Runner> {
  if (relay !== undefined) return createRelayRunner(relay);
  // An output file has a signal handler, which a long search in this thread would keep from running.
  return inThisThread && threads === undefined && output === undefined
    ? createInlineRunner()
    : createRunner(threads);
}

export async function runJob(job: Job): Promise<void> {
  if (job.inputs.filter((path) => path === STANDARD_INPUT).length > 1) {
    throw new UsageError("standard input can be read only once");
  }
  const meter = new Meter();
  const runner = await chooseRunner(job);
  const { recipe } = job;
  if (job.partRows !== undefined && !isFolder(job.output))
    throw badOption("partRows", "needs -o with a name that ends in /");
  const output = await openOutput(
    job.output,
    [...job.inputs, ...optionFiles],
    job.writes ?? WRITES.rows,
    recipe && {
      workers: workersOf(runner),
      keep: job.keep,
      columns: job.columns,
      recipe: () => recipeOf(job, recipe),
    },
  );
  const { kept = 0 } = output;
  if (kept > 0) say(`keeping the ${counted(kept, "row")} of an earlier run`);
  // Rows that scroll past on the same terminal would tear the bar.
  if (process.stderr.isTTY && !output.isTerminal) await meter.showBar(job.total && job.total - kept);
  const hooks: RunOptions = { onProgress: (progress) => meter.update(progress), onWarning: warn };
  const batches = job.start(runner, { ...hooks, skipRows: kept });
  try {
    // `for await` would close the batches after a failed write, and so wait for an input that may never speak.
    for (let step = await batches.next(); !step.done; step = await batches.next())
      await output.write(step.value.bytes, step.value);
    await output.finish();
  } catch (error) {
    await output.salvage?.();
    throw error;
  } finally {
    meter.hideBar();
  }
  meter.summarise(runner.threads);
  process.exitCode = meter.errors > 0 ? EXIT.rowErrors : EXIT.handled;
  await runner.close();
}
