/** The public API. These functions run at once, in this thread; `createPool` has them for many rows. */
import { readRecord } from "./formats/record.js";
import { checkRecord, solveRecord } from "./jobs/answer.js";
import { movesOf } from "./jobs/moves.js";
import { answerSettings, searchSettings, treeSettings } from "./jobs/settings.js";
import { checkStates } from "./jobs/states.js";
import { countRecord } from "./jobs/tree.js";
import type * as types from "./types.js";

export { type ErrorCode, FinestepError } from "./errors.js";
export { createPool, type Pool } from "./pool/pool.js";
export type * from "./types.js";

/** Whether a row's state can still be solved. */
export function check(row: types.InputRow, options: types.CheckOptions = {}): types.CheckResult {
  const settings = answerSettings(options);
  return checkRecord(readRecord(row, settings), settings);
}

/** A solution that continues a row's state, and the number of them up to `maxSolutions`. */
export function solve(row: types.InputRow, options: types.SolveOptions = {}): types.SolveResult {
  const settings = answerSettings(options);
  return solveRecord(readRecord(row, settings), settings);
}

/** Counts the whole search tree below a row's state. It has no budget unless one is given. */
export function tree(row: types.InputRow, options: types.SearchOptions = {}): types.TreeResult {
  const settings = treeSettings(options);
  return countRecord(readRecord(row, settings), settings);
}

/** Every legal move from a row's state, with the state and the label that it leads to. */
export function moves(row: types.InputRow, options: types.SearchOptions = {}): types.Move[] {
  const settings = searchSettings(options);
  return movesOf(readRecord(row, settings), settings);
}

/** Labels states held as numbers: 1 solvable, 0 dead end, -1 rule broken, -2 budget. */
export function checkBatch(batch: types.StateBatch): Int8Array {
  return checkStates({ batch, first: 0 });
}
