/** The failure atlas: which steps of a chain go wrong in themselves. */
import { isFields } from "../kinds/values.js";
import { Counts, type ModelRate, Rates } from "./groups.js";
import { scalar, type Value, type VerdictRow } from "./verdicts.js";

/** Of the `steps` that replies gave, those that were wrong in themselves. */
export type Cell<Name extends string> = Record<"model" | "mode" | Name, Value> &
  Record<"steps" | "errors", number>;

export interface Atlas {
  replies: ({ model: Value } & Record<"rows" | "with_steps" | "inherited", number>)[];
  by_position: Cell<"position">[];
  /** `previous` is `null` for a first step. */
  by_previous: Cell<"previous">[];
  by_length: ModelRate<"length">[];
}

export class ChainBreakdown {
  private readonly replies = new Counts(["model"], ["rows", "with_steps", "inherited"]);
  private readonly byPosition = new Counts(["model", "mode", "position"], ["steps", "errors"]);
  private readonly byPrevious = new Counts(["model", "mode", "previous"], ["steps", "errors"]);
  private readonly byLength = new Rates("length");

  add(row: VerdictRow): void {
    if (!Array.isArray(row.fields.chain_steps)) return;
    const steps = row.fields.chain_steps.filter(isFields);
    const replies = this.replies.at(row.model);
    replies.rows++;
    if (steps.some(({ correct }) => typeof correct === "boolean")) replies.with_steps++;
    this.byLength.add(row, steps.length);
    for (const [index, { mode, correct, follows }] of steps.entries()) {
      if (typeof correct !== "boolean") continue;
      if (!correct && follows) replies.inherited++;
      // An inherited error still counts as a step. Otherwise only slips would be left after a first slip,
      // and late steps would look harder than they are.
      for (const cell of [
        this.byPosition.at(row.model, scalar(mode), index + 1),
        this.byPrevious.at(row.model, scalar(mode), scalar(steps[index - 1]?.mode)),
      ]) {
        cell.steps++;
        if (!correct && !follows) cell.errors++;
      }
    }
  }

  result(): Atlas | undefined {
    const replies = this.replies.list();
    if (replies.length === 0) return undefined;
    return {
      replies,
      by_position: this.byPosition.list(),
      by_previous: this.byPrevious.list(),
      by_length: this.byLength.list(),
    };
  }
}
