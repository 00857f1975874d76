/**
 * A thread that unpacks Parquet within a cap on its memory. The library traps on some damaged files and when it meets
 * the cap, which would end a host's process, and it never hands memory back. A thread can be thrown away.
 */

import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { FinestepError } from "../../errors.js";
import { badInput, causeOf } from "../errors.js";
import type { Calls, Reply } from "./worker.js";

/** The second path is relative to the bundle in dist/bin/. */
const WORKER = import.meta.url.endsWith("/parquet/decoder.js") ? "worker.js" : "../io/parquet/worker.js";
/** How long a thread waits for the next file of a folder. */
const IDLE_MS = 1000;

/** The library gave up without a reason, when it had this much memory. */
export class Trap extends Error {
  constructor(readonly heldBytes: number) {
    super("it cannot be unpacked");
  }
}

const idle = new Map<Decoder, NodeJS.Timeout>();

export class Decoder {
  private readonly worker: Worker;
  private isReusable = true;

  private constructor(readonly capBytes: number) {
    const resourceLimits = { maxYoungGenerationSizeMb: 3 };
    // The host's flags, such as `--input-type`, may not suit a worker.
    this.worker = new Worker(new URL(WORKER, import.meta.url), {
      workerData: capBytes,
      execArgv: [],
      resourceLimits,
    });
  }

  static take(capBytes: number): Decoder {
    for (const [decoder, timer] of idle) {
      clearTimeout(timer);
      idle.delete(decoder);
      if (decoder.capBytes === capBytes) return decoder;
      void decoder.end();
    }
    return new Decoder(capBytes);
  }

  /** Calls must not overlap. The thread keeps the process alive only while one is under way. */
  async call<Name extends keyof Calls>(
    name: Name,
    ...[task]: Parameters<Calls[Name]>
  ): Promise<Awaited<ReturnType<Calls[Name]>>> {
    this.isReusable = false;
    this.worker.ref();
    this.worker.postMessage({ name, task });
    const [reply]: Reply[] = await once(this.worker, "message").catch((error: unknown) => {
      throw new FinestepError("internal", `a worker failed: ${causeOf(error)}`, { cause: error });
    });
    this.worker.unref();
    if ("fault" in reply && reply.isRefusal) throw badInput(reply.fault);
    if ("fault" in reply)
      throw reply.trappedAt === undefined ? new Error(reply.fault) : new Trap(reply.trappedAt);
    this.isReusable = true;
    return reply.result as Awaited<ReturnType<Calls[Name]>>;
  }

  /** Ends the thread and frees its memory. */
  async end(): Promise<void> {
    await this.worker.terminate();
  }

  /** Keeps the thread for the next file, unless a call has failed in it. */
  async release(): Promise<void> {
    if (!this.isReusable) return this.end();
    const timer = setTimeout(() => {
      idle.delete(this);
      void this.end();
    }, IDLE_MS);
    idle.set(this, timer.unref());
  }
}
