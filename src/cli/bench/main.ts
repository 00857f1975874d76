/** `bench`: the throughput of each operation on each kind, in this thread and through the pool. */

import { availableParallelism, cpus } from "node:os";
import { counted, grouped } from "../../counts.js";
import { WRITES } from "../../io/write/name.js";
import { openOutput } from "../../io/write/open.js";
import { KIND_NAMES } from "../../kinds/catalog.js";
import { createInlineRunner, createRunner } from "../../operations/runner.js";
import type { Runner } from "../../pool/runner.js";
import { alignedLines } from "../../report/table.js";
import type { KindName } from "../../types.js";
import { say } from "../failure.js";
import { operationsOf, type Trial } from "./trials.js";

/** For the timed runs that count. Warming up and validating take about as long again. */
const TIMED_SECONDS = 6;
const FIRST_SIZE = 16;
const MAX_GROWTH = 8;

/** Both speeds are in `unit`. */
export interface Speed {
  kind: KindName;
  operation: string;
  unit: string;
  kernel: number;
  pool: number;
}

export interface BenchReport {
  cpu: string;
  cores: number;
  node: string;
  threads: number;
  results: Speed[];
}

/** Grows the work until it takes about `seconds`. The shorter runs start the threads and warm up V8. */
async function speedOf(trial: Trial, runner: Runner, seconds: number): Promise<number> {
  await trial(runner, FIRST_SIZE);
  for (let size = FIRST_SIZE; ; ) {
    const run = await trial(runner, size);
    if (run.seconds >= seconds / 2) {
      run.validate();
      return Math.round(run.units / run.seconds);
    }
    size = 2 * Math.ceil((size * Math.min(MAX_GROWTH, seconds / run.seconds)) / 2);
  }
}

export async function measureSpeeds(threads: number | undefined, seconds: number): Promise<BenchReport> {
  const runner = createRunner(threads);
  const each = seconds / (2 * KIND_NAMES.flatMap(operationsOf).length);
  const results: Speed[] = [];
  try {
    for (const kind of KIND_NAMES) {
      for (const { name, unit, prepare } of operationsOf(kind)) {
        const trial = await prepare(kind, runner);
        const kernel = await speedOf(trial, createInlineRunner(), each);
        results.push({ kind, operation: name, unit, kernel, pool: await speedOf(trial, runner, each) });
      }
    }
  } finally {
    await runner.close();
  }
  const cpu = cpus()[0]?.model.trim() || "unknown processor";
  return { cpu, cores: availableParallelism(), node: process.version, threads: runner.threads, results };
}

/** More digits would be noise. */
function rounded(speed: number): string {
  return grouped(Number(speed.toPrecision(3)));
}

export function formatSpeeds({ cpu, cores, node, threads, results }: BenchReport): string {
  const header = ["kind", "operation", "unit", "kernel, 1 thread", `pool, ${counted(threads, "thread")}`];
  const isFigure = [false, false, false, true, true];
  const rows = results.map((row) => [
    row.kind,
    row.operation,
    row.unit,
    rounded(row.kernel),
    rounded(row.pool),
  ]);
  return [
    `${cpu}, ${counted(cores, "core")}, Node ${node}`,
    "",
    ...alignedLines({ header, rows, isFigure }),
    "",
    "kernel: in this thread, with no workers. pool: through the workers, as the commands run.",
    "Both include reading and writing rows as bytes, and leave out start-up and the disk.",
  ].join("\n");
}

export async function runBench({ json, threads }: { json: boolean; threads?: number }): Promise<void> {
  const output = await openOutput(undefined, [], WRITES.rows);
  if (process.stderr.isTTY) say("measuring, which takes about ten seconds");
  const report = await measureSpeeds(threads, TIMED_SECONDS);
  await output.write(Buffer.from(`${json ? JSON.stringify(report) : formatSpeeds(report)}\n`));
  await output.finish();
}
