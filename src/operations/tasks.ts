/** Every job that a worker can be given. Each is synchronous: one task in, one result out. */

import type { ParquetTask } from "../io/parquet/write.js";
import { auditChunk } from "./audit/worker.js";
import { checkStates } from "./check-batch/worker.js";
import { convertChunk } from "./convert/worker.js";
import { movesChunk, promptChunk, stepChunk } from "./each-row.js";
import { makeRows } from "./generate/worker.js";
import { labelGiven, readProblems } from "./label/worker.js";
import { checkChunk, solveChunk } from "./search.js";
import { nodesChunk, nodesPiece } from "./tree/nodes.js";
import { countChunk, countPiece } from "./tree/worker.js";
import { verifyChunk } from "./verify/worker.js";

export const TASKS_BY_NAME = {
  checkChunk,
  solveChunk,
  checkStates,
  verifyChunk,
  auditChunk,
  convertChunk,
  countChunk,
  countPiece,
  nodesChunk,
  nodesPiece,
  makeRows,
  readProblems,
  labelGiven,
  movesChunk,
  stepChunk,
  promptChunk,
  /** The one job that waits, since its library is loaded only when needed. */
  writeParquet: async (task: ParquetTask) => (await import("../io/parquet/write.js")).writeParquet(task),
};

export type TaskName = keyof typeof TASKS_BY_NAME;
export type TaskOf<Name extends TaskName> = Parameters<(typeof TASKS_BY_NAME)[Name]>[0];
export type ResultOf<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS_BY_NAME)[Name]>>;

export function runTask<Name extends TaskName>(name: Name, task: TaskOf<Name>): ResultOf<Name> {
  return (TASKS_BY_NAME[name] as (task: TaskOf<Name>) => ResultOf<Name>)(task);
}
