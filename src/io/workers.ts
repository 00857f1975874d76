/** The threads that share the work on files. */
import type { FileHandle } from "node:fs/promises";
import type * as tasks from "./tasks.js";

type Tasks = typeof tasks;

export interface Workers {
  threads: number;
  run<Name extends keyof Tasks>(
    name: Name,
    task: Parameters<Tasks[Name]>[0],
  ): Promise<Awaited<ReturnType<Tasks[Name]>>>;
}

/** The workers of a run that reads rows. */
export interface Readers extends Workers {
  /** Closes a file once no task can be reading it. */
  closeLater(file: FileHandle): void;
}

/** For a command that has no pool. */
export const THIS_THREAD: Workers = {
  threads: 1,
  run: async (name, task) => (await import("./tasks.js"))[name](task as never) as never,
};
