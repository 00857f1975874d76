/** Writes the blocks of `generate` and `label` in their format. */

import { FinestepError } from "../../errors.js";
import { type Byproducts, MadeExample } from "../../formats/made-example.js";
import type { ConvertSettings } from "../../formats/settings.js";
import { WRITERS } from "../../formats/writers.js";
import type { Block, Cut } from "../../kernel/block.js";
import type { Steps } from "../../kinds/series.js";
import { WorkedReplies } from "./replies.js";

export class BlockWriter {
  /** Only for a format that has worked replies. */
  readonly replies: WorkedReplies | undefined;
  /** Whether the kernel's rows are already in the format. */
  private readonly isPlain: boolean;
  /** For the block under way, by the keys of its rows. */
  private readonly byproducts = new Map<number, Byproducts>();

  constructor(
    private readonly block: Block,
    private readonly settings: ConvertSettings,
  ) {
    this.isPlain = settings.format === "rows" && !settings.tasks.includes("trace");
    if (settings.format === "sft")
      this.replies = new WorkedReplies(block, settings, (row) => this.byproductsOf(row));
  }

  /** Keeps the problem of the block's last row, so that its text need not be read again. */
  keepSteps(steps: Steps): void {
    if (!this.isPlain) this.byproductsOf(this.block.rows - 1).steps = steps;
  }

  /** Ends the block. The first row that is written has the index `first` in the run. */
  end(cut: Cut, first: number): Uint8Array {
    const { block, settings, byproducts } = this;
    if (this.isPlain) return block.end(cut);
    const write = WRITERS[settings.format];
    try {
      return block.end(cut, (row) =>
        write(new MadeExample(row, first + row.place, byproducts.get(row.key), settings)),
      );
    } catch (error) {
      if (!(error instanceof FinestepError) || error.code !== "bad_row") throw error;
      throw new FinestepError(
        "no_problem",
        `a row cannot be written as ${settings.format}: ${error.message}`,
      );
    } finally {
      byproducts.clear();
    }
  }

  private byproductsOf(row: number): Byproducts {
    const key = this.block.key(row);
    const byproducts = this.byproducts.get(key) ?? {};
    this.byproducts.set(key, byproducts);
    return byproducts;
  }
}
