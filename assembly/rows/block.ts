import { MAX_BLOCK_ROWS, Param, param, Status } from "../abi";
import { mix, Random } from "../random";
import { Rules } from "../search/rules";
import { Table } from "../table";
import { Char } from "../text/input";
import { Out } from "../text/output";
import { Affix, writeKindAndProblem, writeSolution } from "./fields";

/** A row as two pieces of the output: the problem, which rows share, and the rest. */
@unmanaged
class Row {
  head: usize = 0;
  headLength: usize = 0;
  tail: usize = 0;
  tailLength: usize = 0;
}

const ROWS: usize = memory.data(MAX_BLOCK_ROWS * offsetof<Row>(), 16);
const order = changetype<Table<i32>>(memory.data(MAX_BLOCK_ROWS * 4, 16));

/** Makes the random choices of a block: the order of its rows, and which of them break a rule. */
export const blockRandom = changetype<Random>(memory.data(8, 8));

function row(index: i32): Row {
  return changetype<Row>(ROWS + <usize>index * offsetof<Row>());
}

/** Where a `Row` is, so that JavaScript can read it before the block ends. */
export function rowAddress(index: i32): usize {
  return changetype<usize>(row(index));
}

/** The index of the row that `writeBlock` has put in a place. */
export function placedRow(place: i32): i32 {
  return order.get(place);
}

export function removeRows(first: i32, count: i32): void {
  Block.rows -= count;
  memory.copy(rowAddress(first), rowAddress(first + count), <usize>(Block.rows - first) * offsetof<Row>());
}

/** The rows of `generate` or `label` that are made together and then shuffled. */
@unmanaged
export class Block {
  /** Counts the blocks begun, so that a sampler can tell when another starts. */
  static begun: i32 = 0;
  static rows: i32 = 0;
  static head: usize = 0;
  static headLength: usize = 0;
  static tail: usize = 0;

  static beginRow(): void {
    Out.reserve();
    Block.tail = Out.at;
  }

  static endRow(): void {
    const added = row(Block.rows++);
    added.head = Block.head;
    added.headLength = Block.headLength;
    added.tail = Block.tail;
    added.tailLength = Out.at - Block.tail;
  }

  static writeDifficulty(): void {
    Out.text(',"difficulty":');
    Out.small(<u32>param(Param.Difficulty));
  }
}

/** Writes the current problem, for the rows that follow to share. */
export function beginProblem<R extends Rules>(rules: R): void {
  Out.reserve();
  Block.head = Out.at;
  writeKindAndProblem<R>(rules);
  Block.headLength = Out.at - Block.head;
}

/** Adds the row of a problem that `generate` has just made, whose witness is its answer. */
export function addProblem<R extends Rules>(rules: R): void {
  beginProblem<R>(rules);
  Block.beginRow();
  Out.text(',"answer":');
  writeSolution<R>(rules, Status.Solvable);
  Block.writeDifficulty();
  Block.endRow();
}

/**
 * Deals the tasks to problems or pairs in turn. Each round starts at a random task, so that no task correlates
 * with depth.
 */
function writeTask(unit: i64, tasks: i32, count: i64): void {
  const turn = <i32>((unit + <i64>(mix(unit / count) >> 32)) % count);
  const task = (tasks >> (2 * turn)) & 3;
  if (task === 0) Out.text(',"task":"solve"');
  else if (task === 1) Out.text(',"task":"check"');
  else if (task === 2) Out.text(',"task":"transition"');
  else Out.text(',"task":"trace"');
}

/**
 * Keeps the first `kept` rows made, shuffles them, and writes those from `from` to `to`. Ids count on
 * from `firstId` after the shuffle, so they tell nothing. Rows were made two by two if `firstPair` is
 * not negative. Gives where the text starts.
 */
export function writeBlock(kept: i32, from: i32, to: i32, firstId: i64, firstPair: i64): usize {
  for (let index = 0; index < kept; index++) order.set(index, index);
  blockRandom.shuffle(order, 0, kept);
  const start = Out.at;
  const tasks = <i32>param(Param.Tasks);
  const taskCount = <i64>param(Param.TaskCount);
  Affix.begin();
  for (let place = from; place < to; place++) {
    const index = order.get(place);
    const made = row(index);
    Out.reserve(made.tailLength);
    Out.text('{"id":"');
    Affix.write();
    Out.number(firstId + place);
    if (firstPair >= 0) {
      Out.text('","pair":"');
      Affix.write();
      Out.text("p");
      Out.number(firstPair + (index >> 1));
    }
    Out.byte(Char.Quote);
    Out.bytes(made.head, made.headLength);
    Out.bytes(made.tail, made.tailLength);
    if (taskCount > 0)
      writeTask(firstPair >= 0 ? firstPair + (index >> 1) : firstId + index, tasks, taskCount);
    Out.text("}\n");
  }
  return start;
}
