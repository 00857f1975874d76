/** The figures of one group of rows. */
import { Baseline } from "./baseline.js";
import { Questions } from "./questions.js";
import { type Interval, intervalOver, passAt, ratio } from "./statistics.js";
import { isJudged, type VerdictRow } from "./verdicts.js";

export interface Figures {
  rows: number;
  right: number;
  wrong: number;
  unjudged: number;
  errors: number;
  accuracy: number | null;
  interval: Interval | null;
  baseline: number | null;
  reward: number | null;
  reward_baseline: number | null;
  pass_at: Record<string, number>;
  precision?: number | null;
  recall?: number | null;
  f1?: number | null;
}

export class Tally {
  private readonly outcomes = { right: 0, wrong: 0, unjudged: 0, errors: 0 };
  private readonly questions = new Questions();
  private readonly baseline = new Baseline();
  private readonly rewards = { rows: 0, paid: 0 };
  /** Of `check` verdicts. Unsolvable is the positive class. */
  private alarms: { true: number; false: number; missed: number } | undefined;

  add(row: VerdictRow): void {
    this.outcomes[row.outcome]++;
    if (row.task === "check") this.addCheck(row);
    if (!isJudged(row)) return;
    this.questions.add(row.question, row.outcome === "right");
    this.baseline.add(row);
    const { reward } = row.fields;
    if (typeof reward !== "number") return;
    this.rewards.rows++;
    this.rewards.paid += reward;
  }

  get isSampled(): boolean {
    return this.questions.isSampled;
  }

  figures(): Figures {
    const { right, wrong, unjudged, errors } = this.outcomes;
    const samples = this.questions.samples();
    const baseline = this.baseline.figures(right + wrong);
    const { alarms } = this;
    const accuracy = ratio(right, right + wrong);
    const passes = passAt(samples);
    // With as many samples for each question, the two are one figure, and accuracy is never estimated.
    if (accuracy !== null && samples.every((alike) => alike.samples === samples[0].samples))
      passes[1] = accuracy;
    return {
      rows: right + wrong + unjudged + errors,
      ...this.outcomes,
      accuracy,
      interval: intervalOver(samples, accuracy),
      baseline: baseline.accuracy,
      reward: ratio(this.rewards.paid, this.rewards.rows),
      reward_baseline: baseline.reward,
      pass_at: passes,
      ...(alarms && {
        precision: ratio(alarms.true, alarms.true + alarms.false),
        recall: ratio(alarms.true, alarms.true + alarms.missed),
        f1: ratio(2 * alarms.true, 2 * alarms.true + alarms.false + alarms.missed),
      }),
    };
  }

  /** A reply without a choice misses an unsolvable state, and raises no false alarm. */
  private addCheck(row: VerdictRow): void {
    this.alarms ??= { true: 0, false: 0, missed: 0 };
    if (!isJudged(row)) return;
    const { solvable, answer, reason } = row.fields;
    if (solvable === false) this.alarms[row.outcome === "right" ? "true" : "missed"]++;
    else if (solvable === true && (answer === "B" || reason === "wrong_label")) this.alarms.false++;
  }
}
