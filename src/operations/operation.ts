/** What an operation declares. The command line, the library, the pool and both servers follow from it. */
import type { Batch, Source } from "../io/batch.js";
import type { SearchSettings } from "../options/settings.js";
import type { OptionTable } from "../options/table.js";
import type { Runner } from "../pool/runner.js";
import type { RunOptions } from "../types.js";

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
  /** Whether it copies input columns without being asked to. */
  carriesColumns?: boolean;
  /** Completes the checked options, as `searchSettings` does if this is left out. */
  settings?(options: never): SearchSettings;
  /** Loads its tasks, so that a thread loads only those that it runs. */
  worker(): Promise<object>;
  /** Loads the code that hands out its tasks. Without it, each chunk of rows goes to the worker's `answerChunk`. */
  main?(): Promise<{ start(call: Call<never>): AsyncGenerator<Batch> }>;
}
