/** The public API. These functions run at once, in this thread; `createPool` has them for many rows. */

import { promptSettings } from "./formats/settings.js";
import { checkStates } from "./operations/check-batch/worker.js";
import { movesOf } from "./operations/moves/worker.js";
import { promptFor } from "./operations/prompt/worker.js";
import { checkRecord, solveRecord } from "./operations/search.js";
import { countRecord } from "./operations/tree/worker.js";
import { playStep } from "./operations/verify/trace.js";
import { verifyRecord } from "./operations/verify/worker.js";
import { checkOptions } from "./options/check.js";
import { searchSettings } from "./options/settings.js";
import * as table from "./options/table.js";
import { Position } from "./rows/position.js";
import { readRecord } from "./rows/record.js";
import type * as types from "./types.js";

export { type ErrorCode, FinestepError } from "./errors.js";
export { createPool, type Pool } from "./operations/pool.js";
export type * from "./types.js";

/** Whether a row's state can still be solved. */
export function check(row: types.InputRow, options: types.CheckOptions = {}): types.CheckResult {
  const settings = searchSettings(checkOptions("check", table.CHECK, options));
  return checkRecord(readRecord(row, settings), settings);
}

/** A solution that continues a row's state, and the number of them up to `maxSolutions`. */
export function solve(row: types.InputRow, options: types.SolveOptions = {}): types.SolveResult {
  const settings = searchSettings(checkOptions("solve", table.SOLVE, options));
  return solveRecord(readRecord(row, settings), settings);
}

/** Counts the whole search tree below a row's state. It has no budget unless one is given. */
export function tree(row: types.InputRow, options: types.SearchOptions = {}): types.TreeResult {
  const settings = searchSettings(checkOptions("tree", table.SEARCH, options), Infinity);
  return countRecord(readRecord(row, settings), settings);
}

/** Every legal move from a row's state, with the state and the label that it leads to. */
export function moves(row: types.InputRow, options: types.SearchOptions = {}): types.Move[] {
  const settings = searchSettings(checkOptions("moves", table.SEARCH, options));
  return movesOf(readRecord(row, settings), settings);
}

/** Labels states held as numbers: 1 solvable, 0 dead end, -1 rule broken, -2 budget. */
export function checkBatch(batch: types.StateBatch): Int8Array {
  return checkStates({ batch: checkOptions("checkBatch", table.BATCH, batch) as types.StateBatch, first: 0 });
}

/** Judges a model's reply. A row with a `completions` list gets a verdict for each. */
export function verify(
  row: object & { completions: readonly unknown[] },
  options?: types.VerifyOptions,
): types.Verdict[];
export function verify(row: object, options?: types.VerifyOptions): types.Verdict;
export function verify(row: object, options: types.VerifyOptions = {}): types.Verdict | types.Verdict[] {
  const settings = searchSettings(checkOptions("verify", table.VERIFY, options));
  return verifyRecord(readRecord(row, settings), settings);
}

/** Plays one move, or `undo`. The result's `row` feeds the next step. */
export function step(row: types.InputRow, move: string, options: types.SearchOptions = {}): types.StepResult {
  const settings = searchSettings(checkOptions("step", table.SEARCH, options));
  return playStep(new Position(readRecord(row, settings), settings), move);
}

/** The text that asks a model for a row's task, or with `turn` for one move. */
export function prompt(row: types.InputRow, options: types.PromptOptions = {}): string {
  const settings = promptSettings(checkOptions("prompt", table.PROMPT, options));
  return promptFor(readRecord(row, settings), settings);
}
