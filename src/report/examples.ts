/** Picks a few wrong replies for each reason, as unlike each other as the first rows allow. */
import { Groups, groupsOf } from "./groups.js";
import { type Row, scalar } from "./verdicts.js";

const PER_REASON = 3;

export class Examples {
  private readonly kept = new Groups<Row[]>(() => []);

  add(row: Row): void {
    if (row.outcome !== "wrong") return;
    const kept = this.kept.at([scalar(row.fields.reason), row.kind, row.task]);
    if (row.record && kept.some(({ record }) => record?.problem === row.record?.problem)) return;
    if (kept.length < PER_REASON) kept.push(row);
    else if (kept.every(({ model }) => model !== row.model)) {
      const repeat = kept.findLastIndex(({ model }, at) => kept.findIndex((one) => one.model === model) < at);
      if (repeat >= 0) kept[repeat] = row;
    }
  }

  /** Within a reason, the kinds and tasks take turns. */
  chosen(): Row[] {
    return groupsOf(this.kept.sorted(), ([[reason]]) => [reason]).flatMap(([, lists]) =>
      lists
        .flatMap(([, rows]) => rows.map((row, turn) => ({ row, turn })))
        .sort((a, b) => a.turn - b.turn)
        .slice(0, PER_REASON)
        .map(({ row }) => row),
    );
  }
}
