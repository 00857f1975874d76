/** Where tasks run: on a pool of threads, or in this one. */

import { setMaxListeners } from "node:events";
import { availableParallelism } from "node:os";
import type { Piscina } from "piscina";
import { FinestepError } from "../errors.js";
import type { Chunk } from "../io/batch.js";
import { causeOf } from "../io/errors.js";
import { kernelModule } from "../kernel/module.js";
import { LIMITS } from "../limits.js";
import type { FindTask } from "./task.js";
import { type Request, type Response, respond, unwrap } from "./task.js";

export interface Runner {
  readonly threads: number;
  /** How much one task should make, where that can be chosen. */
  readonly taskSize: { milliseconds: number; bytes: number };
  /** Fires when the runner is closed. */
  readonly closed: AbortSignal;
  /** Runs the tasks that need this process's files, if this one runs tasks elsewhere. */
  readonly local?: Runner;
  /** A `chunk` or `pieces` in the task are given away. The signal ends the task even inside a kernel. */
  run<Result>(name: string, task: unknown, signal?: AbortSignal): Promise<Result>;
  close(): Promise<void>;
}

/** Workers make little garbage that lives long, and V8's default would let each grow by 48 MB. */
const YOUNG_GENERATION_MB = 12;

/**
 * Piscina first tries to `require` a worker, and Node aborts the process if one is ended while it loads an ES module
 * that way. The bundle's worker is CommonJS, and needs `require` for the Parquet packages.
 */
const WORKER_FLAGS = import.meta.url.endsWith("/pool/runner.js") ? ["--no-experimental-require-module"] : [];

const TASK_SIZE = { milliseconds: 100, bytes: 4 << 20 };

/** Piscina lets the tasks that have a signal go first, so every task gets one. */
const NEVER = new AbortController().signal;
setMaxListeners(0, NEVER);

/**
 * Piscina builds a new view of every worker for each task, which V8 keeps until a full collection, so the heap
 * grew with the rows. A view holds only getters, so the first one can serve for good. No option of Piscina's does this.
 */
function keepView(view: object): void {
  const key = Object.getOwnPropertySymbols(view).find(({ description }) =>
    description?.endsWith("kWorkerData"),
  );
  if (key) Object.defineProperty(Reflect.get(view, key), "interface", { value: view });
}

async function startPool(worker: URL, threads: number): Promise<Piscina<Request, Response>> {
  const { Piscina } = await import("piscina");
  const pool = new Piscina<Request, Response>({
    filename: worker.href,
    minThreads: threads,
    maxThreads: threads,
    workerData: kernelModule(),
    recordTiming: false,
    resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
    // The host's flags, such as `--input-type`, may not suit a worker.
    execArgv: WORKER_FLAGS,
  });
  // A worker that fails while idle is replaced, and one that fails at work rejects its task.
  pool.on("error", () => undefined);
  pool.on("workerCreate", keepView);
  return pool;
}

/** `worker` is a module that exports a `taskHandler`. */
export function threadRunner(
  worker: URL,
  threads = Math.min(availableParallelism(), LIMITS.threads),
): Runner {
  const closing = new AbortController();
  let started: Promise<Piscina<Request, Response>> | undefined;
  return {
    threads,
    taskSize: TASK_SIZE,
    closed: closing.signal,
    async run(name, task, signal = NEVER) {
      closing.signal.throwIfAborted();
      started ??= startPool(worker, threads);
      const { chunk, pieces = chunk ? [chunk.bytes] : [] } = task as { chunk?: Chunk; pieces?: Uint8Array[] };
      const options = { signal, transferList: pieces.map(({ buffer }) => buffer) };
      const response = await (await started).run({ name, task }, options as never).catch((error: unknown) => {
        throw new FinestepError("internal", `a worker failed: ${causeOf(error)}`, { cause: error });
      });
      return unwrap<never>(response);
    },
    async close() {
      closing.abort();
      await (await started)?.destroy();
    },
  };
}

export function inlineRunner(find: FindTask): Runner {
  const closing = new AbortController();
  return {
    threads: 1,
    taskSize: TASK_SIZE,
    closed: closing.signal,
    run: (name, task) => respond(find, { name, task }).then(unwrap<never>),
    close: async () => closing.abort(),
  };
}
