/** A task as it crosses to another thread or machine, and its result as it comes back. */
import { type ErrorCode, FinestepError } from "../errors.js";

/** Functions by name. Each takes one task, and gives one result. */
export type TaskTable = Record<string, (task: never) => unknown>;

export interface Request {
  name: string;
  task: unknown;
}

/** An error loses its class and code on the way, so it crosses as data. */
export type Response = { result: object } | { code: ErrorCode; message: string };

export async function respond(tasks: TaskTable, { name, task }: Request): Promise<Response> {
  try {
    return { result: (await tasks[name](task as never)) as object };
  } catch (error) {
    if (!(error instanceof FinestepError)) throw error;
    return { code: error.code, message: error.message };
  }
}

export function unwrap<Result>(response: Response): Result {
  if ("result" in response) return response.result as Result;
  throw new FinestepError(response.code, response.message);
}
