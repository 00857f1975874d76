/** One operation under way: its tasks, its progress, its warnings and its end. */

import { setMaxListeners } from "node:events";
import type { FileHandle } from "node:fs/promises";
import { FinestepError } from "../errors.js";
import type { Batch, Chunk } from "../io/batch.js";
import type { Readers, Workers } from "../io/workers.js";
import { inOrder, mostUnderWay, type Step } from "../pool/ordered.js";
import type { Runner } from "../pool/runner.js";
import type { Progress, RunOptions } from "../types.js";
import { KeptNames } from "./kept-names.js";
import type { Call } from "./operation.js";

export type Remote<Worker> = {
  [Name in keyof Worker]: Worker[Name] extends (task: infer Task) => infer Result
    ? (task: Task) => Promise<Result>
    : never;
};

export function emitWarning(message: string): void {
  process.emitWarning(message, "FinestepWarning");
}

/** The threads of a runner that can work on this process's files. */
export function workersOf(runner: Runner): Workers {
  const local = runner.local ?? runner;
  return { threads: local.threads, run: (name, task) => local.run(`files.${name}`, task) };
}

export class Run {
  private readonly ending = new AbortController();
  private readonly progress: Progress = { rows: 0, errors: 0, nodes: 0 };
  private readonly warned = new Set<string>();
  private readonly files: FileHandle[] = [];

  constructor(
    private readonly runner: Runner,
    private readonly options: RunOptions,
  ) {
    const { signal } = options;
    setMaxListeners(0, this.ending.signal, runner.closed);
    signal?.addEventListener("abort", this.abort);
    runner.closed.addEventListener("abort", this.abort);
    if (signal?.aborted || runner.closed.aborted) this.abort();
  }

  private readonly abort = (): void => {
    const { signal } = this.options;
    const message = signal?.aborted ? "the operation was aborted" : "the pool is closed";
    this.ending.abort(new FinestepError("aborted", message, { cause: signal?.reason }));
  };

  get threads(): number {
    return this.runner.threads;
  }

  get taskSize(): Runner["taskSize"] {
    return this.runner.taskSize;
  }

  /** For a source whose chunks go to `overChunks`. Other machines cannot read this one's files. */
  get readers(): Readers | undefined {
    if (this.runner.local) return undefined;
    // Each file has had a step at least, so those before the last few have had all theirs.
    const closeLater = (file: FileHandle): void => {
      this.files.push(file);
      this.closeFiles(mostUnderWay(this.runner.threads) + 1);
    };
    return { ...workersOf(this.runner), closeLater };
  }

  private closeFiles(kept: number): void {
    for (const file of this.files.splice(0, this.files.length - (this.ending.signal.aborted ? 0 : kept)))
      file.close().catch(() => undefined);
  }

  /** The functions that a worker's module exports, as calls that run on the pool. `group` names it in tasks.ts. */
  tasks<Worker>(group: string): Remote<Worker> {
    const { signal } = this.ending;
    const call = (name: string, task: unknown): Promise<unknown> =>
      this.runner.run(`${group}.${name}`, task, signal).catch((error: unknown) => {
        signal.throwIfAborted();
        throw error;
      });
    return new Proxy({} as Remote<Worker>, { get: (_, name: string) => (task: unknown) => call(name, task) });
  }

  inOrder<Result>(steps: AsyncIterable<Step<Result>>): AsyncGenerator<Result> {
    return inOrder(steps, this.runner.threads, this.ending.signal);
  }

  /** Runs one step for each chunk. */
  overChunks<Result>(
    chunks: AsyncIterable<Chunk>,
    stepFor: (chunk: Chunk) => Step<Result>,
  ): AsyncGenerator<Result> {
    async function* steps(): AsyncGenerator<Step<Result>> {
      for await (const chunk of chunks) yield stepFor(chunk);
    }
    return this.inOrder(steps());
  }

  /** Runs a task that may hand back lines on each chunk, and then on those. */
  eachChunk<Result extends { rest: Chunk[] }>(
    chunks: AsyncIterable<Chunk>,
    task: (chunk: Chunk) => Promise<Result>,
  ): AsyncGenerator<Result> {
    const stepFor =
      (chunk: Chunk): Step<Result> =>
      async () => {
        const result = await task(chunk);
        return { result, rest: result.rest.map(stepFor) };
      };
    return this.overChunks(chunks, stepFor);
  }

  report({ rows = 0, errors = 0, nodes = 0 }: Partial<Progress>): void {
    this.progress.rows += rows;
    this.progress.errors += errors;
    this.progress.nodes += nodes;
    this.options.onProgress?.({ ...this.progress });
  }

  /** Gives each warning once. */
  warn(message: string): void {
    if (!this.warned.has(message)) (this.options.onWarning ?? emitWarning)(message);
    this.warned.add(message);
  }

  /** Also stops any task that is still running. */
  end(): void {
    this.options.signal?.removeEventListener("abort", this.abort);
    this.runner.closed.removeEventListener("abort", this.abort);
    this.ending.abort();
    this.closeFiles(0);
  }
}

/** Gives an operation's batches, reports them, and ends its tasks however the caller stops. */
export async function* supervise(
  { runner, hooks }: Call,
  operation: (run: Run) => AsyncIterable<Batch & { nodes?: number }>,
): AsyncGenerator<Batch> {
  const run = new Run(runner, hooks);
  const keptNames = new KeptNames();
  try {
    for await (const batch of operation(run)) {
      keptNames.add(batch.lacking);
      run.report(batch);
      if (batch.rows > 0) yield batch;
    }
    const { fault } = keptNames;
    if (fault && !hooks.isPortion) throw fault;
    if (fault) run.warn(fault.message);
  } finally {
    run.end();
  }
}
