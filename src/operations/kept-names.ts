/** A name in `keep` that no row has is nearly always mistyped, and would give a column of nulls. */
import { badOption, type FinestepError, quote } from "../errors.js";

/** Narrows down the names that every row so far has lacked. */
export class KeptNames {
  /** Nothing until there has been a row. */
  lacking: readonly string[] | undefined;

  /** Takes the names that one row lacks, or every row of a task. */
  add(lacking: readonly string[] | undefined): void {
    if (lacking) this.lacking = this.lacking?.filter((name) => lacking.includes(name)) ?? lacking;
  }

  get areFound(): boolean {
    return this.lacking?.length === 0;
  }

  get fault(): FinestepError | undefined {
    if (!this.lacking?.length) return undefined;
    return badOption("keep", `no row has a column ${this.lacking.map(quote).join(" or ")}`);
  }
}
