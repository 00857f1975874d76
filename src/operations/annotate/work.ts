import { LIMITS } from "../../limits.js";

/** Counts what one reply has cost. It counts work and not time, so that every machine stops at the same claim. */
export class Work {
  searches = 0;
  /** Each is about one look at one fact. */
  comparisons = 0;

  get isSpent(): boolean {
    return this.searches >= LIMITS.claimSearches || this.comparisons >= LIMITS.claimComparisons;
  }
}
