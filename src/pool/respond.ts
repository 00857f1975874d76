/** Runs one task for whoever asked, in another thread or on another machine. */
import { type ErrorCode, FinestepError } from "../errors.js";
import { type JobName, runJob, type TaskOf } from "../jobs/catalogue.js";

export interface Request {
  name: JobName;
  task: unknown;
}

/** An error loses its class and code on the way, so it crosses as data. */
export type Response = { result: object } | { code: ErrorCode; message: string };

export async function respond({ name, task }: Request): Promise<Response> {
  try {
    return { result: await runJob(name, task as TaskOf<JobName>) };
  } catch (error) {
    if (!(error instanceof FinestepError)) throw error;
    return { code: error.code, message: error.message };
  }
}
