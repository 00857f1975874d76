/** Works out, for each notation, whether a reply counts from 0 or from 1 and whether it names the column first. */
import { EMPTY } from "../board.js";
import type { CellName, Coordinate, Entry, Notation } from "./draft.js";

interface Frame {
  base: number;
  isSwapped: boolean;
}

const USUAL: Frame = { base: 1, isSwapped: false };
const FRAMES: readonly Frame[] = [
  USUAL,
  { base: 0, isSwapped: false },
  { base: 1, isSwapped: true },
  { base: 0, isSwapped: true },
];

/** The points that each frame starts with. Only a bare pair can be swapped, and code counts from 0. */
const PRIORS: Record<Exclude<Notation, "ordinal">, readonly number[]> = {
  short: [0, -8],
  named: [0, -6],
  pair: [0, -3, -3, -5],
  index: [-2, 0],
};
/** A frame loses this for each given that it would overwrite, and wins 1 for each digit that it finds in place. */
const CLASH = 2;
/** The lead that a frame needs over all others. */
const MARGIN = 2;

export class Numbering {
  /** For each notation, a mask of the numbers that it has used. */
  private readonly used = { short: 0, named: 0, pair: 0, index: 0, ordinal: 0 };
  /** Each placement once, since a loop is no more evidence than its first round. A digit of 0 calls a cell empty. */
  private readonly entries = new Map<string, Entry>();
  private readonly frames: Partial<Record<Notation, Frame>> = { ordinal: USUAL };

  constructor(
    private readonly givens: string,
    private readonly side: number,
  ) {}

  noteNumber({ number, notation }: Coordinate): void {
    this.used[notation] |= 1 << number;
  }

  noteEntry(entry: Entry): void {
    const { row, column, digit } = entry;
    this.entries.set(`${row.notation}${row.number}${column.notation}${column.number}${digit}`, entry);
  }

  /** `grid` is the reply's own latest picture of the board. The solution is never consulted. */
  settle(grid: string, saysFromZero: boolean): void {
    const mayBeFromZero = saysFromZero || Object.values(this.used).some((mask) => mask & 1);
    for (const notation of Object.keys(PRIORS) as (keyof typeof PRIORS)[]) {
      const used = this.used[notation];
      if (used === 0) continue;
      const priors = PRIORS[notation];
      const [best, second] = priors
        .map((prior, index) => {
          const frame = FRAMES[index];
          const isOffBoard = (used >> (frame.base === 0 ? this.side : 0)) & 1;
          const start = mayBeFromZero && frame.base === 0 ? Math.max(prior, priors[index - 1]) : prior;
          return { frame, points: isOffBoard ? -Infinity : start + this.fit(notation, frame, grid) };
        })
        .sort((one, other) => other.points - one.points);
      if (best.points - second.points >= MARGIN) this.frames[notation] = best.frame;
    }
  }

  /** The cell's index, or nothing when its notation is in doubt or it is off the board. */
  cell(name: CellName): number | undefined {
    return this.locate(name, this.frames[name.row.notation], this.frames[name.column.notation]);
  }

  private locate({ row, column }: CellName, ofRow?: Frame, ofColumn?: Frame): number | undefined {
    if (!ofRow || !ofColumn) return undefined;
    const [first, second] = [row.number - ofRow.base, column.number - ofColumn.base];
    if (Math.min(first, second) < 0 || Math.max(first, second) >= this.side) return undefined;
    return ofRow.isSwapped ? second * this.side + first : first * this.side + second;
  }

  private fit(notation: Notation, frame: Frame, grid: string): number {
    let points = 0;
    for (const entry of this.entries.values()) {
      const [ofRow, ofColumn] = [entry.row, entry.column].map((at) =>
        at.notation === notation ? frame : USUAL,
      );
      if (entry.row.notation !== notation && entry.column.notation !== notation) continue;
      const cell = this.locate(entry, ofRow, ofColumn);
      if (cell === undefined) continue;
      const digit = String(entry.digit);
      if (this.givens[cell] === EMPTY) points += Number(grid[cell] === digit);
      else points += this.givens[cell] === digit ? 1 : -CLASH;
    }
    return points;
  }
}
