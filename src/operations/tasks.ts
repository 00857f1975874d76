/** Every task that a worker can be given. Each is synchronous: one task in, one result out. */

import type { ParquetTask } from "../io/parquet/write.js";
import { auditChunk } from "./audit/worker.js";
import { checkStates } from "./check-batch/worker.js";
import { convertChunk } from "./convert/worker.js";
import { makeRows } from "./generate/worker.js";
import { labelGiven, readProblems } from "./label/worker.js";
import type { ChunkResult } from "./lines.js";
import { movesChunk } from "./moves/worker.js";
import { promptChunk } from "./prompt/worker.js";
import { checkChunk, solveChunk } from "./search.js";
import { stepChunk } from "./step/worker.js";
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
  /** The one task that waits, since its library is loaded only when needed. */
  writeParquet: async (task: ParquetTask) => (await import("../io/parquet/write.js")).writeParquet(task),
};

export type Tasks = typeof TASKS_BY_NAME;
export type ChunkTaskName = {
  [Name in keyof Tasks]: ReturnType<Tasks[Name]> extends ChunkResult ? Name : never;
}[keyof Tasks];
