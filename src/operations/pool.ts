/** The pool as the library shows it: rows as objects. */

import { parseExact } from "../io/exact-json.js";
import { gaveBigint } from "../io/read/rows.js";
import { sourceOf } from "../io/read/source.js";
import { checkOptions } from "../options/check.js";
import { BATCH, HOOKS, POOL } from "../options/table.js";
import type * as types from "../types.js";
import { checkStateBatch } from "./check-batch/main.js";
import type { Operation } from "./operation.js";
import { batchOptions, OPERATIONS, startOperation } from "./registry.js";
import { emitWarning } from "./run.js";
import { createRunner } from "./runner.js";

type Reading<Options> = Options & types.KeepOptions & types.RunOptions;
type Answers<Result> = AsyncGenerator<types.Answer<Result>, void, undefined>;
type OtherFormat = { format: Exclude<types.Format, "rows"> };
type Rows<Row> = AsyncGenerator<Row, void, undefined>;

/** Worker threads. Rows come in order, and are made only as fast as they are taken. */
export interface Pool {
  readonly threads: number;
  generate(options: types.GenerateOptions & types.RunOptions & OtherFormat): Rows<types.FormattedRow>;
  generate(options: types.GenerateOptions & types.RunOptions): Rows<types.GeneratedRow>;
  label(options: types.LabelOptions & types.RunOptions & OtherFormat): Rows<types.FormattedRow>;
  /** With `from`, an input row that cannot be read gives an error row among the others. */
  label(options: types.LabelOptions & types.RunOptions): Rows<types.LabelRow>;
  check(rows: types.RowSource, options?: Reading<types.CheckOptions>): Answers<types.CheckResult>;
  solve(rows: types.RowSource, options?: Reading<types.SolveOptions>): Answers<types.SolveResult>;
  tree(rows: types.RowSource, options: Reading<types.TreeOptions> & { nodes: true }): Answers<types.TreeNode>;
  tree(rows: types.RowSource, options?: Reading<types.TreeOptions>): Answers<types.TreeResult>;
  verify(rows: types.RowSource, options?: Reading<types.VerifyOptions>): Answers<types.Verdict>;
  annotate(rows: types.RowSource, options?: Reading<types.AnnotateOptions>): Answers<types.Annotation>;
  convert(rows: types.RowSource, options?: Reading<types.ConvertOptions>): Rows<types.FormattedRow>;
  checkBatch(batch: types.StateBatch & types.RunOptions, options?: types.RunOptions): Promise<Int8Array>;
  /** Ends the threads, and any operation that is still running. */
  close(): Promise<void>;
}

/** A whole number that a `number` would change is given as its digits. */
function longNumber(digits: string): number | string {
  return String(Number(digits)) === digits ? Number(digits) : digits;
}

/** Only a caller who gave a bigint gets any back, since `JSON.stringify` throws on them. */
function exactParser(given: types.RowSource): (line: string) => unknown {
  return (line) => parseExact(line, gaveBigint(given) ? BigInt : longNumber);
}

/** Threads start with the first operation, and never keep the process alive while idle. */
export function createPool(given: { threads?: number } = {}): Pool {
  const runner = createRunner(checkOptions("createPool", POOL, given).threads);

  // A generator does nothing until its first row is asked for, so every failure is a rejection.
  async function* rowsOf(operation: Operation, rows: types.RowSource, all: unknown): Rows<never> {
    const table = { ...batchOptions(operation), ...HOOKS };
    const {
      signal,
      onProgress,
      onWarning = emitWarning,
      ...options
    } = checkOptions(operation.name, table, all);
    const hooks = { signal, onProgress, onWarning };
    const batches = startOperation(operation, { runner, options, hooks, source: sourceOf(rows, onWarning) });
    const parse = "keep" in options || operation.carriesColumns ? exactParser(rows) : JSON.parse;
    for await (const { bytes } of batches) {
      const text = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length - 1).toString();
      for (const line of text.split("\n")) {
        // The operation throws at its next batch.
        if (signal?.aborted) break;
        yield parse(line) as never;
      }
    }
  }

  const methods = Object.values(OPERATIONS)
    .filter(({ command }) => command)
    .map((operation) => [
      operation.name,
      operation.takes === "kinds"
        ? (options: unknown) => rowsOf(operation, [], options)
        : (rows: types.RowSource, options: unknown) => rowsOf(operation, rows, options),
    ]);
  return {
    ...(Object.fromEntries(methods) as Pool),
    threads: runner.threads,
    async checkBatch(batch, hooks) {
      const all = checkOptions("checkBatch", { ...BATCH, ...HOOKS }, { ...batch, ...hooks });
      return checkStateBatch(runner, all as types.StateBatch, all);
    },
    close: () => runner.close(),
  };
}
