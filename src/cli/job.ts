/** Runs one operation from its first batch to its closing summary. */
import { STANDARD_INPUT } from "../formats/input/files.js";
import type { Batch } from "../jobs/batch.js";
import { createRunner, inlineRunner, type Runner } from "../pool/runner.js";
import type { RunOptions } from "../types.js";
import { EXIT, UsageError, warn } from "./failure.js";
import { Meter } from "./meter.js";
import { openOutput } from "./output.js";

export interface JobOptions {
  output?: string;
  threads?: number;
}

export interface Job extends JobOptions {
  /** The paths that it reads, which the output must not overwrite. */
  inputs: readonly string[];
  /** The rows to expect, when that is known. */
  total?: number;
  /** One small problem is done sooner than a worker starts. */
  inThisThread?: boolean;
  start(runner: Runner, hooks: RunOptions): AsyncIterator<Batch>;
}

export async function runJob(job: Job): Promise<void> {
  if (job.inputs.filter((path) => path === STANDARD_INPUT).length > 1) {
    throw new UsageError("standard input can be read only once");
  }
  const meter = new Meter();
  // An output file has a signal handler, which a long search in this thread would keep from running.
  const isInline = job.inThisThread && job.threads === undefined && job.output === undefined;
  const runner = isInline ? inlineRunner() : createRunner(job.threads);
  const output = await openOutput(job.output, job.inputs);
  // Rows that scroll past on the same terminal would tear the bar.
  if (process.stderr.isTTY && !output.isTerminal) await meter.showBar(job.total);
  const batches = job.start(runner, {
    onProgress: (progress) => meter.update(progress),
    onWarning: warn,
  });
  try {
    // `for await` would close the batches after a failed write, and so wait for an input that may never speak.
    for (let step = await batches.next(); !step.done; step = await batches.next()) {
      await output.write(step.value.bytes);
    }
    await output.finish();
  } finally {
    meter.hideBar();
  }
  meter.summarise(runner.threads);
  process.exitCode = meter.errors > 0 ? EXIT.rowErrors : EXIT.handled;
  await runner.close();
}
