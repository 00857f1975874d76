// The module's exports. The build copies their types to src/kernel/abi.ts.
import { Param, param, Reply } from "./abi";
import { problemRandom } from "./perform";
import { sampleRandom } from "./random";
import { Question } from "./rows/answer";
import { Block, blockRandom, writeBlock } from "./rows/block";
import { Search } from "./search/search";
import { Out } from "./text/output";

export { AFFIX, AFFIX_BYTES, CHUNK, CHUNK_BYTES, PARAMS, TEXT, TEXT_BYTES } from "./abi";
export { run } from "./kinds/registry";
export { removeRows, rowAddress } from "./rows/block";
export { gatherColumn, scanRows } from "./rows/columns";
export { answerLines, countLines } from "./rows/lines";
export { WALK } from "./search/walk";
export { copyText, escapeText } from "./text/escape";

export function outputStart(): usize {
  return Out.start;
}

export function outputEnd(): usize {
  return Out.at;
}

/** Moves the end of the output, with room for `room` bytes after it. */
export function seekOutput(at: usize, room: usize): void {
  Out.at = at;
  Out.reserve(room);
}

export function ask(reply: Reply, wanted: f64, budget: f64): void {
  Question.reply = reply;
  Question.wanted = <i64>wanted;
  Question.budget = <i64>budget;
}

export function line(): f64 {
  return param(Param.Line);
}

export function solutionCount(): f64 {
  return <f64>Search.count;
}

export function nodesLeft(): f64 {
  return <f64>Search.nodesLeft;
}

export function work(): f64 {
  return <f64>Search.work;
}

export function seedProblem(key: f64, stream: f64, index: f64): void {
  problemRandom.seed(<u64>key, <u64>stream * 3, <u64>index);
}

export function seedSamples(key: f64, stream: f64, index: f64): void {
  sampleRandom.seed(<u64>key, <u64>stream * 3 + 1, <u64>index);
}

/** A number below `bound` that depends only on the arguments. */
export function draw(key: f64, stream: f64, index: f64, bound: i32): i32 {
  seedProblem(key, stream, index);
  return problemRandom.below(bound);
}

export function beginBlock(key: f64, index: f64): void {
  blockRandom.seed(<u64>key, 2, <u64>index);
  Block.rows = 0;
  Block.begun++;
}

/** Starts a row whose kind and problem JavaScript has appended, and whose next members it is about to. */
export function beginWrittenRow(head: usize, kindLength: usize): void {
  Block.endHead(head, kindLength);
  Block.beginRow();
}

export function endWrittenRow(): void {
  Block.writeDifficulty();
  Block.endRow();
}

export function blockRows(): i32 {
  return Block.rows;
}

export function endBlock(kept: i32, from: i32, to: i32, firstId: f64, firstPair: f64): usize {
  return writeBlock(kept, from, to, <i64>firstId, <i64>firstPair);
}
