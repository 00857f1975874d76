import { MAX_BLOCK_ROWS, Param, param, Slot, Status } from "../abi";
import { mix, Random } from "../random";
import { Rules } from "../search/rules";
import { Table } from "../table";
import { Char } from "../text/input";
import { Out } from "../text/output";
import { Affix, writeKindAndProblem, writeSolution } from "./fields";

const ROW_BYTES: i32 = Slot.Count * 4;
const ROWS: usize = memory.data(MAX_BLOCK_ROWS * ROW_BYTES, 16);
/** The slots before `Slot.Tail`, for the current problem. */
const shared = changetype<Table<usize>>(memory.data(Slot.Tail * 4, 16));
const order = changetype<Table<i32>>(memory.data(MAX_BLOCK_ROWS * 4, 16));

/** Makes the random choices of a block: the order of its rows, and which of them break a rule. */
export const blockRandom = changetype<Random>(memory.data(8, 8));

/** Where a row's slots are, so that JavaScript can read them. */
export function rowAddress(index: i32): usize {
  return ROWS + <usize>(index * ROW_BYTES);
}

function row(index: i32): Table<usize> {
  return changetype<Table<usize>>(rowAddress(index));
}

export function removeRows(first: i32, count: i32): void {
  Block.rows -= count;
  memory.copy(rowAddress(first), rowAddress(first + count), <usize>((Block.rows - first) * ROW_BYTES));
}

/** The rows of `generate` or `label` that are made together and then shuffled. */
@unmanaged
export class Block {
  /** Counts the blocks begun, so that a sampler can tell when another starts. */
  static begun: i32 = 0;
  static rows: i32 = 0;

  /** Takes what was written from `head` on as the kind and the problem of the next rows. */
  static endHead(head: usize, kindLength: usize): void {
    const kind = head + <usize>',"kind":"'.length;
    shared.set(Slot.Head, head);
    shared.set(Slot.Head + 1, Out.at);
    shared.set(Slot.Kind, kind);
    shared.set(Slot.Kind + 1, kind + kindLength);
    shared.set(Slot.Problem, kind + kindLength + <usize>'","problem":"'.length);
    shared.set(Slot.Problem + 1, Out.at - 1);
  }

  static beginRow(): void {
    Out.reserve();
    for (let slot = 0; slot < Slot.Line; slot++) Block.note(slot, slot < Slot.Tail ? shared.get(slot) : 0);
    Block.note(Slot.Tail, Out.at);
  }

  /** Sets a slot of the row under way. */
  @inline static note(slot: i32, value: usize): void {
    row(Block.rows).set(slot, value);
  }

  static endRow(): void {
    Block.note(Slot.Tail + 1, Out.at);
    Block.rows++;
  }

  static writeDifficulty(): void {
    Out.text(',"difficulty":');
    Out.small(<u32>param(Param.Difficulty));
  }
}

/** Writes the current problem, for the rows that follow to share. */
export function beginProblem<R extends Rules>(rules: R): void {
  Out.reserve();
  const head = Out.at;
  writeKindAndProblem<R>(rules);
  Block.endHead(head, rules.name().length);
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
function writeTask(unit: i64, tasks: i32, count: i64): i32 {
  const turn = <i32>((unit + <i64>(mix(unit / count) >> 32)) % count);
  const task = (tasks >> (2 * turn)) & 3;
  if (task === 0) Out.text(',"task":"solve"');
  else if (task === 1) Out.text(',"task":"check"');
  else if (task === 2) Out.text(',"task":"transition"');
  else Out.text(',"task":"trace"');
  return task;
}

/**
 * Keeps the first `kept` rows made, shuffles them, and writes those from `from` to `to`. Ids count on
 * from `firstId` after the shuffle, so they tell nothing. Rows were made two by two if `firstPair` is
 * not negative. Gives where the text starts.
 */
export function writeBlock(kept: i32, from: i32, to: i32, firstId: i64, firstPair: i64): usize {
  for (let index = 0; index < kept; index++) order.set(index, index);
  blockRandom.shuffle(order, 0, kept);
  for (let place = 0; place < kept; place++) row(order.get(place)).set(Slot.Place, place);
  const start = Out.at;
  const tasks = <i32>param(Param.Tasks);
  const taskCount = <i64>param(Param.TaskCount);
  Affix.begin();
  for (let place = from; place < to; place++) {
    const index = order.get(place);
    const made = row(index);
    const tailLength = made.get(Slot.Tail + 1) - made.get(Slot.Tail);
    Out.reserve(tailLength);
    made.set(Slot.Line, Out.at);
    Out.text('{"id":"');
    made.set(Slot.Id, Out.at);
    Affix.write();
    Out.number(firstId + place);
    made.set(Slot.Id + 1, Out.at);
    if (firstPair >= 0) {
      Out.text('","pair":"');
      Affix.write();
      Out.text("p");
      Out.number(firstPair + (index >> 1));
    }
    Out.byte(Char.Quote);
    Out.bytes(made.get(Slot.Head), made.get(Slot.Head + 1) - made.get(Slot.Head));
    Out.bytes(made.get(Slot.Tail), tailLength);
    const unit = firstPair >= 0 ? firstPair + (index >> 1) : firstId + index;
    if (taskCount > 0) made.set(Slot.Task, writeTask(unit, tasks, taskCount));
    made.set(Slot.Line + 1, Out.at);
    Out.text("}\n");
  }
  return start;
}
