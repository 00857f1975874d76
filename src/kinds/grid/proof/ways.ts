/** What one clue allows when taken alone. A way gives each value that it names an open row, and makes it true. */
import { categoryOf, valueAt } from "../condition.js";
import type { Grid } from "../puzzle.js";
import { NONE } from "../table.js";

/** For each value, a bit for each row that is open to it. */
export type Open = Uint8Array;

/** A proof may make this many comparisons, which take about a second. */
const MAX_WORK = 30_000_000;

export class OutOfWork extends Error {}

export function rowsIn(bits: number): number[] {
  const rows: number[] = [];
  for (let row = 0; bits >> row !== 0; row++) if ((bits >> row) & 1) rows.push(row);
  return rows;
}

export function countRows(bits: number): number {
  return bits === 0 ? 0 : 1 + countRows(bits & (bits - 1));
}

export class Ways {
  readonly allRows: number;
  private readonly blank: Int8Array;
  /** The last way found, as the row of each value. */
  private readonly way: Int8Array;
  /** For each category, the rows that the way has used. */
  private readonly taken: Uint8Array;
  private readonly comparisons: number[];
  private work = 0;

  constructor(readonly puzzle: Grid) {
    this.allRows = (1 << puzzle.rows) - 1;
    this.blank = puzzle.rowsOf(puzzle.start);
    this.way = new Int8Array(valueAt(puzzle.width, 0));
    this.taken = new Uint8Array(puzzle.width);
    this.comparisons = puzzle.problem.clues.map(({ condition }) => condition.flat(2).length);
  }

  spend(work: number): void {
    this.work += work;
    if (this.work > MAX_WORK) throw new OutOfWork();
  }

  exists(clue: number, open: Open): boolean {
    this.way.set(this.blank);
    this.taken.fill(0);
    const values = this.puzzle.named[clue].toSorted((a, b) => countRows(open[a]) - countRows(open[b]));
    return this.complete([clue], open, values, 0);
  }

  /** Gives the open rows without those that no way uses, or undefined when there is no way. */
  narrow(clue: number, open: Open): Open | undefined {
    if (!this.exists(clue, open)) return undefined;
    const values = this.puzzle.named[clue];
    const [used, trial] = [open.slice(), open.slice()];
    for (const value of values) used[value] = 1 << this.way[value];
    for (const value of values) {
      for (const row of rowsIn(open[value] & ~used[value])) {
        trial[value] = 1 << row;
        if (this.exists(clue, trial)) for (const one of values) used[one] |= 1 << this.way[one];
      }
      trial[value] = used[value];
    }
    return used;
  }

  /** Opens these rows to a value again, unless that gives the clue a way. Says whether it did. */
  reopen(clue: number, open: Open, value: number, rows: number): boolean {
    const before = open[value];
    open[value] = rows & ~before;
    const isHarmless = !this.exists(clue, open);
    open[value] = isHarmless ? before | rows : before;
    return isHarmless;
  }

  private complete(clue: [number], open: Open, values: number[], index: number): boolean {
    this.spend(this.comparisons[clue[0]]);
    if (this.puzzle.falseClue(clue, this.way) !== undefined) return false;
    if (index === values.length) return true;
    const value = values[index];
    const category = categoryOf(value);
    for (let rest = open[value] & ~this.taken[category]; rest !== 0; rest &= rest - 1) {
      const bit = rest & -rest;
      this.way[value] = 31 - Math.clz32(bit);
      this.taken[category] ^= bit;
      if (this.complete(clue, open, values, index + 1)) return true;
      this.taken[category] ^= bit;
    }
    this.way[value] = NONE;
    return false;
  }
}
