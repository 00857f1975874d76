/** Runs one task for whoever asked, in another thread or on another machine. */
import { type ErrorCode, FinestepError } from "../errors.js";
import { runTask, type TaskName, type TaskOf } from "./tasks.js";

export interface Request {
  name: TaskName;
  task: unknown;
}

/** An error loses its class and code on the way, so it crosses as data. */
export type Response = { result: object } | { code: ErrorCode; message: string };

export async function respond({ name, task }: Request): Promise<Response> {
  try {
    return { result: await runTask(name, task as TaskOf<TaskName>) };
  } catch (error) {
    if (!(error instanceof FinestepError)) throw error;
    return { code: error.code, message: error.message };
  }
}
