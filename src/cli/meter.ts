/** Progress, warnings and the closing summary, all on standard error. */
import type { SingleBar } from "cli-progress";
import { counted } from "../counts.js";
import type { Progress } from "../types.js";
import { say } from "./failure.js";

/** A slow run would round to 0 or 1. */
function rateOf(perSecond: number, unit: string): string {
  const isSlow = perSecond > 0 && perSecond < 10;
  return `${isSlow ? `${perSecond.toPrecision(2)} ${unit}s` : counted(Math.round(perSecond), unit)}/s`;
}

export class Meter {
  errors = 0;
  /** Follows the count of rows in the bar. */
  note = "";
  private rows = 0;
  private nodes = 0;
  private readonly startedAt = performance.now();
  private bar: SingleBar | undefined;

  async showBar(total: number | undefined): Promise<void> {
    const { default: progress } = await import("cli-progress");
    this.bar = new progress.SingleBar({
      format: total ? "[{bar}] {percentage}% {done}, {eta_formatted} left" : "{done}, {duration_formatted}",
      barsize: 24,
      clearOnComplete: true,
      // Leaves the terminal's modes alone, so that there is nothing to restore after a signal.
      linewrap: true,
    });
    this.bar.start(total ?? 0, 0, { done: this.done() });
  }

  hideBar(): void {
    this.bar?.stop();
  }

  update({ rows, errors, nodes }: Progress): void {
    [this.rows, this.errors, this.nodes] = [rows, errors, nodes];
    this.bar?.update(rows, { done: this.done() + this.note });
  }

  summarise(threads: number): void {
    const seconds = (performance.now() - this.startedAt) / 1000;
    const [amount, unit] = this.nodes > 0 ? [this.nodes, "node"] : [this.rows, "row"];
    const speed = `${rateOf(amount / seconds, unit)} on ${counted(threads, "thread")}`;
    const errors = this.errors > 0 ? `; ${counted(this.errors, "row")} had errors` : "";
    say(`${this.done()} in ${seconds.toFixed(2)} s (${speed})${errors}`);
  }

  private done(): string {
    return counted(this.rows, "row") + (this.nodes > 0 ? `, ${counted(this.nodes, "node")}` : "");
  }
}
