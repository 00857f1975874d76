/** What an operation declares. The command line, the library, the pool and both servers follow from it. */
import type { Batch, Source } from "../io/batch.js";
import type { SearchSettings } from "../options/settings.js";
import type { OptionTable } from "../options/table.js";
import type { RunOptions } from "../types.js";
import type { Runner } from "./runner.js";
import type { ChunkTaskName } from "./tasks.js";

export interface Hooks extends RunOptions {
  /** The rows may be only some of the caller's, as a request's are. A kept column that they lack is then a warning. */
  isPortion?: boolean;
  /** The rows that an earlier run has written. */
  skipRows?: number;
}

/** One use of an operation. Its options have been checked. */
export interface Call<Options = object> {
  runner: Runner;
  options: Options;
  hooks: Hooks;
  /** The input, for an operation that reads rows. */
  source: Source;
}

export type Start<Options> = (call: Call<Options>) => AsyncGenerator<Batch>;

/** The task that answers each line of a chunk, for an operation that needs no more than that. */
export interface RowByRow {
  task: ChunkTaskName;
  settings(options: never): SearchSettings;
}

export interface Operation {
  name: string;
  /** `kinds` to make rows of, or rows to read: only `files`, or `problems`, of which a command also takes one inline. */
  takes: "kinds" | "problems" | "files";
  /** Besides `keep`, which every operation that reads rows has. */
  options: OptionTable;
  /** Without this, it is no command. */
  command?: { summary: string; examples: readonly string[] };
  /** A value for each column that only some of its rows have, since all Parquet parts must have the same ones. */
  columns?: Readonly<Record<string, unknown>>;
  /** Its work, or a function that loads it, so that a command loads only its own. */
  work: RowByRow | (() => Promise<Start<never>>);
}
