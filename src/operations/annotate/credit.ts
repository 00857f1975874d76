/**
 * Step credit. The way to a solution is a number of equal steps, and each is paid once: to the first sound claim that
 * takes it, divided by the tries that it took. So a list of every option earns little. A hedge, which would have
 * excused an error, counts as one more try.
 * An error's penalty depends only on the errors before it, so nothing that follows can dilute it.
 */
import type { Claim } from "../../types.js";

/** Each share is a multiple of this, so that their sums are exact and never pass 1. */
const GRAIN = 2 ** -40;

function share(parts: number): number {
  return Math.floor(1 / parts / GRAIN) * GRAIN;
}

export class Credit {
  /** The number of steps from the start to a solution. */
  way = 0;
  private readonly paid = new Set<number>();
  /** For each step, the claims that tried it and were not paid. */
  private readonly tries: (Set<string> | undefined)[] = [];
  private readonly said = new Set<string>();
  private readonly gains = new Map<Claim, number>();
  private readonly errors = new Map<Claim, readonly string[]>();

  get isPaidUp(): boolean {
    return this.way > 0 && this.paid.size === this.way;
  }

  /** Notes a claim that tries some steps and fails. `key` is equal for claims that say the same. */
  miss(key: string, steps: readonly number[]): void {
    this.said.add(key);
    for (const step of steps) {
      if (this.paid.has(step)) continue;
      this.tries[step] ??= new Set();
      this.tries[step].add(key);
    }
  }

  /** Notes a sound claim after which some steps have been taken. A repeat leaves them to the next new claim. */
  reach(claim: Claim, key: string, steps: readonly number[], isHedged = false): void {
    const isRepeat = this.said.has(key);
    const open = steps.filter((step) => !this.paid.has(step));
    this.miss(key, isHedged ? open : []);
    if (isRepeat) return;
    let gain = 0;
    for (const step of open) {
      this.paid.add(step);
      gain += share(this.way * (1 + (this.tries[step]?.size ?? 0)));
    }
    this.gains.set(claim, gain);
  }

  /** Notes what would make a claim an error. */
  fault(claim: Claim, causes: readonly string[]): void {
    this.errors.set(claim, causes);
  }

  /** Gives each claim its credit. The nth error with a new cause costs 1 / (n × (n + 1)). */
  assign(claims: readonly Claim[], isError: (claim: Claim) => boolean): void {
    const charged = new Set<string>();
    let count = 0;
    for (const claim of claims) {
      claim.credit = this.gains.get(claim) ?? 0;
      const causes = this.errors.get(claim);
      if (!causes || !isError(claim) || causes.every((cause) => charged.has(cause))) continue;
      for (const cause of causes) charged.add(cause);
      count++;
      claim.credit = -share(count * (count + 1));
    }
  }
}
