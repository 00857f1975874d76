/** What each thread of the pool runs. */
import { move, transferableSymbol, valueSymbol, workerData } from "piscina";
import { type ErrorCode, FinestepError } from "../errors.js";
import { type JobName, runJob, type TaskOf } from "../jobs/catalogue.js";
import { useKernelModule } from "../kernel/module.js";

export interface Request {
  name: JobName;
  task: unknown;
}

/** An error loses its class and code between threads, so it crosses as data. */
export type Response = { result: unknown } | { code: ErrorCode; message: string };

useKernelModule(workerData);

export default function handle({ name, task }: Request): unknown {
  try {
    const result = runJob(name, task as TaskOf<JobName>);
    if (!("bytes" in result)) return { result };
    return move({ [transferableSymbol]: result.bytes.buffer, [valueSymbol]: { result } } as never);
  } catch (error) {
    if (!(error instanceof FinestepError)) throw error;
    return { code: error.code, message: error.message };
  }
}
