/** Picks a few wrong replies for each reason. It keeps only early rows, and prefers those that differ. */
import { Groups, groupsOf } from "./groups.js";
import { sum } from "./statistics.js";
import { scalar, type VerdictRow } from "./verdicts.js";

const PER_REASON = 3;

/** Likeness to the examples of earlier reasons only breaks ties. */
const TIE_BREAK_DIVISOR = 1000;

function likeness(row: VerdictRow, others: readonly VerdictRow[]): number {
  return sum(
    others,
    ({ kind, task, model }) =>
      (kind === row.kind ? 4 : 0) + (task === row.task ? 2 : 0) + (model === row.model ? 1 : 0),
  );
}

export class Examples {
  private readonly kept = new Groups<VerdictRow[]>(() => []);

  add(row: VerdictRow): void {
    if (row.outcome !== "wrong") return;
    const kept = this.kept.at([scalar(row.fields.reason), row.kind, row.task]);
    if (row.record && kept.some(({ record }) => record?.problem === row.record?.problem)) return;
    if (kept.length < PER_REASON) kept.push(row);
    else if (kept.every(({ model }) => model !== row.model)) {
      const repeat = kept.findLastIndex(({ model }, at) => kept.findIndex((one) => one.model === model) < at);
      if (repeat >= 0) kept[repeat] = row;
    }
  }

  /** Each pick is of the kind, and then the task and model, that have been shown least. */
  chosen(): VerdictRow[] {
    const chosen: VerdictRow[] = [];
    for (const [, lists] of groupsOf(this.kept.sorted(), ([[reason]]) => [reason])) {
      const left = lists.flatMap(([, rows]) => rows);
      const picked: VerdictRow[] = [];
      const similarity = (row: VerdictRow): number =>
        likeness(row, picked) + likeness(row, chosen) / TIE_BREAK_DIVISOR;
      while (picked.length < PER_REASON && left.length > 0)
        picked.push(...left.sort((a, b) => similarity(a) - similarity(b)).splice(0, 1));
      chosen.push(...picked);
    }
    return chosen;
  }
}
