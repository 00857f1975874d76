/** Why rows were counted apart: a spent budget, or the message of an error. */
import { shortened } from "./table.js";
import { placeOf, scalar, type VerdictRow } from "./verdicts.js";

const MAX_CAUSES = 10;
const MAX_CAUSE_LENGTH = 120;

export interface Cause {
  outcome: "unjudged" | "error";
  cause: string;
  rows: number;
  /** The place of the first such row. */
  first: string;
}

export class Causes {
  private readonly causes = new Map<string, Cause>();

  add(row: VerdictRow): void {
    const outcome = row.outcome === "unjudged" ? "unjudged" : "error";
    const given = row.unreadable ?? scalar(row.fields[outcome === "error" ? "error" : "reason"]);
    let cause = shortened(`${given ?? "(none given)"}`, MAX_CAUSE_LENGTH);
    if (this.causes.size >= MAX_CAUSES && !this.causes.has(outcome + cause)) cause = "(other)";
    const known = this.causes.get(outcome + cause);
    if (known) known.rows++;
    else this.causes.set(outcome + cause, { outcome, cause, rows: 1, first: placeOf(row) });
  }

  list(): Cause[] {
    return [...this.causes.values()].sort((a, b) => b.rows - a.rows);
  }
}
