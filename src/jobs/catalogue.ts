/** Every job that a worker can be given. Each is synchronous: one task in, one result out. */

import type { ParquetTask } from "../io/parquet/write.js";
import { checkChunk, solveChunk } from "./answer.js";
import { auditChunk } from "./audit.js";
import { convertChunk } from "./convert/convert.js";
import { movesChunk, promptChunk, stepChunk } from "./each.js";
import { makeRows } from "./make/blocks.js";
import { labelGiven, readProblems } from "./make/given.js";
import { nodesChunk, nodesPiece } from "./nodes.js";
import { checkStates } from "./states.js";
import { countChunk, countPiece } from "./tree.js";
import { verifyChunk } from "./verify/verify.js";

export const JOBS = {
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

export type JobName = keyof typeof JOBS;
export type TaskOf<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[0];
export type ResultOf<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;

export function runJob<Name extends JobName>(name: Name, task: TaskOf<Name>): ResultOf<Name> {
  return (JOBS[name] as (task: TaskOf<Name>) => ResultOf<Name>)(task);
}
