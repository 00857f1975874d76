/** A solver's pencil marks: the rows still open to each value, and the fact that struck each of the others. */
import { range } from "../../lists.js";
import { categoryOf, valueAt } from "../condition.js";
import { NONE, type Table } from "../table.js";
import { countRows, type Open, rowsIn, type Ways } from "./ways.js";

/** What is known at one moment. A fact keeps its moment, so that only those in the proof are ever explained. */
export interface Moment {
  open: Open;
  /** The row of each placed value, or `NONE`. */
  rows: Int8Array;
  /** For each `slotOf` a value and a row, what struck it, or what placed it there. The state itself has no entry. */
  causes: (Fact | undefined)[];
}

interface Spot {
  value: number;
  row: number;
  at: Moment;
}

export type Exclusion = Spot & { type: "excluded"; isMove: false; clue: number };
export type Placing = Spot & { type: "onlyRow" | "onlyValue" | "guess"; isMove: true };
export type Clash = { isMove: false; at: Moment } & (
  | { type: "noValue"; category: number; row: number }
  /** A clue has no way left. If that shows as a value without a row, `value` names it. */
  | { type: "noWay"; clue: number; value?: number }
);
export type Fact = Exclusion | Placing | Clash;

export function slotOf(value: number, row: number): number {
  return value * 8 + row;
}

/** What a table shows by itself. */
export function momentOf({ puzzle, allRows }: Ways, rows: Int8Array): Moment {
  const open = new Uint8Array(rows.length);
  for (let category = 0; category < puzzle.width; category++) {
    const values = range(puzzle.rows, valueAt(category, 0));
    for (const value of values) if (rows[value] !== NONE) open[value] = 1 << rows[value];
    const free = values.reduce((bits, value) => bits & ~open[value], allRows);
    for (const value of values) open[value] ||= free;
  }
  return { open, rows, causes: new Array(slotOf(rows.length, 0)) };
}

function countMarks({ open }: Moment): number {
  return open.reduce((sum, rows) => sum + countRows(rows), 0);
}

/** The last row that a clue has struck from a value, if any has. */
export function lastExclusion({ open, causes }: Moment, value: number): Exclusion | undefined {
  const strikes = rowsIn(255 & ~open[value]).flatMap((row) => {
    const cause = causes[slotOf(value, row)];
    return cause?.type === "excluded" ? [cause] : [];
  });
  return strikes.sort((a, b) => countMarks(a.at) - countMarks(b.at))[0];
}

export class Notes {
  private constructor(
    private readonly ways: Ways,
    /** The values of each category. */
    private readonly values: number[][],
    private readonly applied: readonly number[],
    private readonly now: Moment,
    /** The open rows as the clues last saw them. A clue has nothing to add until those of its values change. */
    private seen?: Open,
  ) {}

  static of(ways: Ways, table: Table): Notes {
    const { puzzle } = ways;
    const values = range(puzzle.width).map((category) => range(puzzle.rows, valueAt(category, 0)));
    return new Notes(ways, values, table.applied, momentOf(ways, puzzle.rowsOf(table)));
  }

  get rows(): Int8Array {
    return this.now.rows;
  }

  /** Lets the clues strike rows, round after round, until a move is forced, they run out, or something clashes. */
  strikeUntilSingle(): Clash | undefined {
    let clash = this.findClash();
    while (!clash && this.now.open.some((rows, value) => rows !== this.seen?.[value])) {
      clash = this.strikeByClues() ?? this.findClash();
      if (this.singles().length > 0) break;
    }
    return clash;
  }

  /** The values with one row left, and the cells with one value left. */
  singles(): Placing[] {
    const at = this.moment();
    const singles: Placing[] = [];
    for (const values of this.values) {
      const { shared } = this.coverage(values);
      for (const value of values) {
        if (at.rows[value] !== NONE) continue;
        const type = countRows(at.open[value]) === 1 ? "onlyRow" : "onlyValue";
        for (const row of rowsIn(at.open[value] & (type === "onlyRow" ? -1 : ~shared)))
          singles.push({ type, isMove: true, value, row, at });
      }
    }
    return singles;
  }

  /** Gives a guess for each open row of a value that has fewest, and none for a full table. */
  guesses(): Placing[] {
    const at = this.moment();
    const unplaced = this.values.flat().filter((value) => at.rows[value] === NONE);
    const fewest = Math.min(...unplaced.map((value) => countRows(at.open[value])));
    let best = { guesses: [] as Placing[], marks: Infinity };
    for (const value of unplaced.filter((one) => countRows(at.open[one]) === fewest)) {
      const guesses = rowsIn(at.open[value]).map(
        (row): Placing => ({ type: "guess", isMove: true, value, row, at }),
      );
      // The value whose cases leave least open gives the shortest proof. Which of them is right plays no part in this.
      const marks = guesses.reduce((sum, guess) => sum + (this.after(guess)?.marksAfterRound() ?? 0), 0);
      if (marks < best.marks) best = { guesses, marks };
      if (marks === 0) break;
    }
    return best.guesses;
  }

  /** Gives other notes, in which a move has been made, unless it is ruled out. */
  after(placing: Placing): Notes | undefined {
    const { value, row } = placing;
    if (((this.now.open[value] >> row) & 1) === 0) return undefined;
    // A move may not make an applied clue false, and one may have been applied before all its values were placed.
    const clue = this.ways.puzzle.falseClue(this.applied, this.now.rows.with(value, row));
    const at = this.moment();
    if (clue !== undefined) {
      this.strike(value, row, { type: "excluded", isMove: false, clue, value, row, at });
      return undefined;
    }
    const next = new Notes(
      this.ways,
      this.values,
      this.applied,
      { ...at, causes: at.causes.slice() },
      this.seen,
    );
    for (const other of rowsIn(at.open[value])) if (other !== row) next.strike(value, other, placing);
    for (const other of this.values[categoryOf(value)]) if (other !== value) next.strike(other, row, placing);
    next.now.rows[value] = row;
    next.now.causes[slotOf(value, row)] = placing;
    return next;
  }

  /** Counts the rows beyond one for each value that a round leaves open. A clash leaves none, like a solution. */
  private marksAfterRound(): number {
    if (this.findClash() ?? this.strikeByClues()) return 0;
    const next = this.singles().reduce((notes: Notes, single) => notes.after(single) ?? notes, this);
    return next.findClash() ? 0 : countMarks(next.now) - this.values.flat().length;
  }

  private moment(): Moment {
    const { open, rows, causes } = this.now;
    this.ways.spend(open.length);
    return { open: open.slice(), rows: rows.slice(), causes };
  }

  private strike(value: number, row: number, cause: Fact): void {
    if (((this.now.open[value] >> row) & 1) === 0) return;
    this.now.open[value] ^= 1 << row;
    this.now.causes[slotOf(value, row)] = cause;
  }

  private strikeByClues(): Clash | undefined {
    const { seen } = this;
    const at = this.moment();
    this.seen = at.open;
    for (const [clue, values] of this.ways.puzzle.named.entries()) {
      if (seen && values.every((value) => seen[value] === at.open[value])) continue;
      const used = this.ways.narrow(clue, at.open);
      if (!used) return { type: "noWay", isMove: false, clue, at };
      for (const value of values) {
        for (const row of rowsIn(at.open[value] & ~used[value]))
          this.strike(value, row, { type: "excluded", isMove: false, clue, value, row, at });
      }
    }
    return undefined;
  }

  /** The rows that are open to any of these values, and those open to several. */
  private coverage(values: readonly number[]): { covered: number; shared: number } {
    let [covered, shared] = [0, 0];
    for (const value of values) {
      shared |= covered & this.now.open[value];
      covered |= this.now.open[value];
    }
    return { covered, shared };
  }

  private findClash(): Clash | undefined {
    for (const [category, values] of this.values.entries()) {
      const value = values.find((one) => this.now.open[one] === 0);
      if (value !== undefined) {
        // A category has as many empty cells as values to place, so only a clue can leave one without a row.
        const { clue, at } = lastExclusion(this.now, value) as Exclusion;
        // Other values may have lost their last row since, and those would explain anything.
        const then = { ...at, open: at.open.with(value, 0), causes: this.now.causes };
        return { type: "noWay", isMove: false, clue, value, at: then };
      }
      const [row] = rowsIn(this.ways.allRows & ~this.coverage(values).covered);
      if (row !== undefined) return { type: "noValue", isMove: false, category, row, at: this.moment() };
    }
    return undefined;
  }
}
