/** The pool as the library shows it: rows as objects. */

import type { Batch } from "../io/batch.js";
import { parseExact } from "../io/exact-json.js";
import { gaveBigint } from "../io/read/rows.js";
import { sourceOf } from "../io/read/source.js";
import { createRunner } from "../pool/runner.js";
import type * as types from "../types.js";
import { checkRows, checkStateBatch, convertRows, type Operation, solveRows, verifyRows } from "./chunks.js";
import { generateRows, labelRows } from "./generate/main.js";
import { emitWarning } from "./run.js";
import { treeRows } from "./tree/main.js";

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

/** Starts the operation only when the first row is asked for, so that every failure is a rejection. */
async function* objectsOf<Row>(
  start: () => AsyncIterable<Batch>,
  signal: AbortSignal | undefined,
  parse: (line: string) => unknown = JSON.parse,
): Rows<Row> {
  for await (const { bytes } of start()) {
    const text = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length - 1).toString();
    for (const line of text.split("\n")) {
      // The operation throws at its next batch.
      if (signal?.aborted) break;
      yield parse(line) as Row;
    }
  }
}

/** Threads start with the first operation, and never keep the process alive while idle. */
export function createPool({ threads }: { threads?: number } = {}): Pool {
  const runner = createRunner(threads);
  const reading =
    (operation: Operation<object>) =>
    <Row>(rows: types.RowSource, options: Reading<object> = {}): Rows<Row> =>
      objectsOf(
        () => operation(runner, sourceOf(rows, options.onWarning ?? emitWarning), options),
        options.signal,
        options.keep !== undefined || operation === convertRows ? exactParser(rows) : JSON.parse,
      );
  return {
    threads: runner.threads,
    generate: (options: types.GenerateOptions & types.RunOptions = {}) =>
      objectsOf<never>(() => generateRows(runner, options), options.signal),
    label: (options: types.LabelOptions & types.RunOptions = {}) =>
      objectsOf<never>(() => labelRows(runner, options), options.signal),
    check: reading(checkRows),
    solve: reading(solveRows),
    tree: reading(treeRows),
    verify: reading(verifyRows),
    convert: reading(convertRows),
    checkBatch: (batch, options) => checkStateBatch(runner, batch, { ...batch, ...options }),
    close: () => runner.close(),
  };
}
