/** How far a trace gets. Only the furthest point counts, so trying costs nothing and repeating gains nothing. */
import type { Puzzle } from "../../kinds/kind.js";
import type { Outcome } from "../../rows/play.js";

export class Progress {
  /** The length of the whole way. From a dead end it starts at the last solvable state, since undoing is no advance. */
  private way: number | undefined;
  private nearest = Infinity;
  private isUnsettled = false;

  constructor(private readonly puzzle: Puzzle) {}

  /** Takes each legal step, up to the first illegal one. */
  add(from: unknown, to: unknown, { solvable, justified }: Outcome): void {
    this.isUnsettled ||= solvable === null;
    if (!solvable) return;
    this.way ??= this.puzzle.remaining(justified ? to : from);
    this.nearest = Math.min(this.nearest, this.puzzle.remaining(to));
  }

  /** `null` when the budget ran out on a trace that never reached a solution. */
  get share(): number | null {
    if (this.nearest === 0) return 1;
    if (this.isUnsettled) return null;
    return this.way ? Math.max(0, this.way - this.nearest) / this.way : 0;
  }
}
