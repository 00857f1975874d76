/** Writes the worked replies of `sft` while a block is filled, so that a row without one can be drawn again. */

import { counted } from "../../counts.js";
import { FinestepError, isRowError } from "../../errors.js";
import type { ConvertSettings } from "../../formats/settings.js";
import { makeExample } from "../../formats/writers.js";
import type { Block } from "../../kernel/block.js";
import type { Range } from "../../kernel/output.js";
import { readRecord } from "../../rows/record.js";
import type { Task } from "../../types.js";

/** After so many rows in a row without a reply, the options are taken to allow none. */
const MAX_MISSES = 200;

type Replies = Partial<Record<Task, Range>>;

export class WorkedReplies {
  /** By the keys of the block's rows. */
  private readonly written = new Map<number, Replies>();
  /** A problem of a small space is tried first, and added again if it has its replies. */
  private last: { problem: string; replies: Replies } | undefined;
  private misses = 0;
  /** Why the latest row that was taken out had no reply. */
  lastFailure: string | undefined;

  constructor(
    private readonly block: Block,
    private readonly settings: ConvertSettings,
  ) {}

  /** Takes the block's last problem out again unless it has its replies, and says whether it stays. */
  keepsProblem(): boolean {
    const last = this.block.rows - 1;
    const stays = this.write([last]);
    if (!stays) this.block.removeProblem(last);
    this.requireHope();
    return stays;
  }

  /** Throws if so many rows in a row had no reply that drawing more is hopeless. */
  requireHope(): void {
    if (this.misses < MAX_MISSES) return;
    const tries = counted(this.misses, "attempt");
    throw new FinestepError(
      "no_problem",
      `gave up after ${tries} to write a row as sft: ${this.lastFailure}`,
    );
  }

  /** Takes out the pairs from a row on that lack a reply. Both rows go, so the labels stay balanced. */
  keepPairs(first: number): void {
    for (let row = first; row < this.block.rows; ) {
      if (this.write([row, row + 1])) row += 2;
      else this.block.removePair(row);
    }
  }

  /** The reply of a row that has stayed, as the inside of a JSON string. */
  find(key: number, task: Task): Range {
    return this.written.get(key)?.[task] as Range;
  }

  /** Forgets a block that has ended. */
  clear(): void {
    this.written.clear();
    this.last = undefined;
  }

  /** Tasks are dealt only when the block is shuffled, so a row needs a reply for each of them. */
  private write(rows: readonly number[]): boolean {
    try {
      for (const row of rows) this.written.set(this.block.key(row), this.repliesTo(row));
    } catch (error) {
      if (!isRowError(error)) throw error;
      this.misses++;
      this.lastFailure = error.message;
      return false;
    }
    this.misses = 0;
    return true;
  }

  private repliesTo(row: number): Replies {
    const { block, settings } = this;
    const record = readRecord(block.row(row), settings);
    const { problem, state } = record;
    if (state === undefined && problem === this.last?.problem) return this.last.replies;
    const replies: Replies = {};
    for (const task of settings.tasks.length > 0 ? settings.tasks : [undefined]) {
      const example = makeExample(record, { id: undefined, index: 0, task, isShown: false }, settings);
      replies[example.task] = block.output.keep(example.workedReply());
    }
    this.last = { problem, replies };
    return replies;
  }
}
