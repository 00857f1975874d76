/** The public API. These functions run at once, in this thread; `createPool` has them for many rows. */

import { annotateRecord } from "./operations/annotate/worker.js";
import { checkStates } from "./operations/check-batch/worker.js";
import { listMoves } from "./operations/moves/worker.js";
import { promptFor } from "./operations/prompt/worker.js";
import { OPERATIONS, settingsFor } from "./operations/registry.js";
import { checkRecord, solveRecord } from "./operations/search.js";
import { countRecord } from "./operations/tree/count.js";
import { playStep } from "./operations/verify/trace.js";
import { verifyRecord } from "./operations/verify/worker.js";
import { checkOptions } from "./options/check.js";
import type { SearchSettings } from "./options/settings.js";
import { BATCH, SEARCH } from "./options/table.js";
import { Position } from "./rows/position.js";
import type { PuzzleRecord } from "./rows/record.js";
import { readRecord } from "./rows/record.js";
import type * as types from "./types.js";

export { type ErrorCode, FinestepError } from "./errors.js";
export { createPool, type Pool } from "./operations/pool.js";
export type * from "./types.js";

function answer<Result>(
  name: keyof typeof OPERATIONS,
  work: (record: PuzzleRecord, settings: SearchSettings) => Result,
  row: unknown,
  options: object,
): Result {
  // Only the pool lists the nodes of a tree.
  const table = name === "tree" ? SEARCH : OPERATIONS[name].options;
  const settings = settingsFor(OPERATIONS[name], checkOptions(name, table, options));
  return work(readRecord(row, settings), settings);
}

/** Whether a row's state can still be solved. */
export function check(row: types.InputRow, options: types.CheckOptions = {}): types.CheckResult {
  return answer("check", checkRecord, row, options);
}

/** A solution that continues a row's state, and the number of them up to `maxSolutions`. */
export function solve(row: types.InputRow, options: types.SolveOptions = {}): types.SolveResult {
  return answer("solve", solveRecord, row, options);
}

/** Counts the whole search tree below a row's state. It has no budget unless one is given. */
export function tree(row: types.InputRow, options: types.SearchOptions = {}): types.TreeResult {
  return answer("tree", countRecord, row, options);
}

/** Every legal move from a row's state, with the state and the label that it leads to. */
export function moves(row: types.InputRow, options: types.SearchOptions = {}): types.Move[] {
  return answer("moves", listMoves, row, options);
}

/** Labels states held as numbers: 1 solvable, 0 dead end, -1 rule broken, -2 budget. */
export function checkBatch(batch: types.StateBatch): Int8Array {
  return checkStates({ batch: checkOptions("checkBatch", BATCH, batch) as types.StateBatch, first: 0 });
}

/** Judges a model's reply. A row with a `completions` list gets a verdict for each. */
export function verify(
  row: object & { completions: readonly unknown[] },
  options?: types.VerifyOptions,
): types.Verdict[];
export function verify(row: object, options?: types.VerifyOptions): types.Verdict;
export function verify(row: object, options: types.VerifyOptions = {}): types.Verdict | types.Verdict[] {
  return answer("verify", verifyRecord, row, options);
}

/** Judges a reply as `verify` does, and labels each claim that its text makes, its reasoning included. */
export function annotate(
  row: object & { completions: readonly unknown[] },
  options?: types.AnnotateOptions,
): types.Annotation[];
export function annotate(row: object, options?: types.AnnotateOptions): types.Annotation;
export function annotate(
  row: object,
  options: types.AnnotateOptions = {},
): types.Annotation | types.Annotation[] {
  return answer("annotate", annotateRecord, row, options);
}

/** Plays one move, or `undo`. The result's `row` feeds the next step. */
export function step(row: types.InputRow, move: string, options: types.SearchOptions = {}): types.StepResult {
  return answer("step", (record, settings) => playStep(new Position(record, settings), move), row, options);
}

/** The text that asks a model for a row's task, or with `turn` for one move. */
export function prompt(row: types.InputRow, options: types.PromptOptions = {}): string {
  return answer("prompt", promptFor, row, options);
}
