/** The running counts of an evaluation. */
import type { Turn } from "./turn.js";
import type { Outcome } from "./verdict.js";

export class Tally {
  rows = 0;
  right = 0;
  judged = 0;
  errors = 0;
  /** The errors that another run may mend. */
  failedRequests = 0;
  /** The replies that an earlier run had saved. Their tokens count too. */
  reused = 0;
  promptTokens = 0;
  completionTokens = 0;

  addTurn({ promptTokens, completionTokens }: Turn, wasSaved: boolean): void {
    this.promptTokens += promptTokens ?? 0;
    this.completionTokens += completionTokens ?? 0;
    if (wasSaved) this.reused++;
  }

  addRow({ correct }: Outcome): void {
    this.rows++;
    if (correct === undefined) this.errors++;
    if (typeof correct === "boolean") this.judged++;
    if (correct) this.right++;
  }
}
