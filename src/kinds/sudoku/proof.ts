/** The deductions of a Sudoku: a cell with one digit left, and a digit with one place in a row, column or box. */
import type { ProofStep } from "../../types.js";
import { listed, trialText } from "../phrases.js";
import { firstPlace } from "../places.js";
import type { Deducer, Deduction } from "../proof.js";
import { codeAt, ZERO } from "../values.js";
import { type Board, UNIT_NAMES } from "./board.js";
import type { Sudoku } from "./puzzle.js";

/** It is about `digit` in `unit`, or about `cell` where `unit` is `NONE`. */
interface Step extends Deduction {
  cell: number;
  digit: number;
  unit: number;
  /** Its place among the steps that stand, from 1. */
  time: number;
}

const NONE = -1;
const SLOTS = 10;

function step(cell: number, digit: number, unit: number): Step {
  return { isMove: cell !== NONE && digit > 0, cell, digit, unit, time: 0 };
}

function lowestDigit(mask: number): number {
  return 31 - Math.clz32(mask & -mask);
}

function digitsIn(mask: number): number[] {
  const digits: number[] = [];
  for (let rest = mask; rest !== 0; rest &= rest - 1) digits.push(lowestDigit(rest));
  return digits;
}

/** The digits of each mask as text, kept since most sentences hold three of them. */
const DIGIT_LISTS = new Array<string | undefined>(1 << SLOTS);

export class SudokuDeducer implements Deducer<Step> {
  readonly solvedText = "Every cell is filled, and no digit repeats in a row, column or box.";
  private readonly board: Board;
  private readonly allDigits: number;
  private readonly first: number;
  private readonly digits: number[];
  /** The step that filled each cell, unless the state had it. */
  private readonly made: (Step | undefined)[];
  /** A mask of digits for each unit, and the cell of each of those digits. */
  private readonly used: number[];
  private readonly holders: number[];
  /** As of the last call of `clashes`: each cell's candidates, and each unit's digits that have one place. */
  private readonly candidates: number[];
  private readonly singles: number[];
  private time = 0;

  constructor(
    private readonly puzzle: Sudoku,
    state: string,
  ) {
    this.board = puzzle.board;
    const { side } = this.board;
    this.allDigits = (2 << side) - 2;
    this.digits = new Array<number>(state.length).fill(0);
    this.candidates = this.digits.slice();
    this.made = new Array<Step | undefined>(state.length);
    this.used = new Array<number>(3 * side).fill(0);
    this.singles = this.used.slice();
    this.holders = new Array<number>(3 * side * SLOTS);
    for (let cell = 0; cell < state.length; cell++) {
      const digit = codeAt(state, cell) - ZERO;
      if (digit > 0) this.toggle(cell, digit);
    }
    this.first = firstPlace(this.digits);
  }

  clashes(): Step[] {
    const { digits, candidates, used } = this;
    const clashes: Step[] = [];
    for (let cell = 0; cell < digits.length; cell++) {
      candidates[cell] = digits[cell] ? 0 : this.open(cell);
      if (!digits[cell] && !candidates[cell]) clashes.push(step(cell, 0, NONE));
    }
    for (let unit = 0; unit < used.length; unit++) {
      let once = 0;
      let twice = 0;
      for (const cell of this.board.members[unit]) {
        twice |= once & candidates[cell];
        once |= candidates[cell];
      }
      this.singles[unit] = once & ~twice;
      const lost = this.allDigits & ~(once | used[unit]);
      if (lost) clashes.push(step(NONE, lowestDigit(lost), unit));
    }
    return clashes;
  }

  forced(): Step[] {
    const { candidates, singles } = this;
    const round: Step[] = [];
    for (let turn = 0; turn < candidates.length; turn++) {
      const cell = (this.first + turn) % candidates.length;
      const open = candidates[cell];
      if (open === 0) continue;
      if ((open & (open - 1)) === 0) round.push(step(cell, lowestDigit(open), NONE));
      else {
        const unit = this.board.units[cell].find((one) => open & singles[one]);
        if (unit !== undefined) round.push(step(cell, lowestDigit(open & singles[unit]), unit));
      }
    }
    return round;
  }

  options(): Step[] {
    let best: number[] = [];
    let place = NONE;
    for (let cell = 0; cell < this.candidates.length && best.length !== 2; cell++) {
      const open = digitsIn(this.candidates[cell]);
      if (open.length > 0 && (place === NONE || open.length < best.length)) [place, best] = [cell, open];
    }
    return best.map((digit) => step(place, digit, NONE));
  }

  take(move: Step): boolean {
    if (this.digits[move.cell] || !((this.open(move.cell) >> move.digit) & 1)) return false;
    this.toggle(move.cell, move.digit);
    this.made[move.cell] = move;
    move.time = ++this.time;
    return true;
  }

  undo({ cell, digit }: Step): void {
    this.toggle(cell, digit);
    this.made[cell] = undefined;
    this.time--;
  }

  needs({ cell, digit, unit }: Step): Step[] {
    const needs: Step[] = [];
    const add = (reason: number): void => {
      const made = reason === NONE ? undefined : this.made[reason];
      if (made) needs.push(made);
    };
    if (unit === NONE) {
      for (let other = 1; other <= this.board.side; other++)
        if (other !== digit) add(this.earliestBlocker(cell, other));
    } else {
      for (const other of this.board.members[unit])
        if (other !== cell) add(this.earliestBlocker(other, digit));
    }
    return needs;
  }

  write({ isMove, cell, digit, unit }: Step): ProofStep {
    if (isMove)
      return { type: "forced", move: this.puzzle.moveText(cell, digit), text: this.why(cell, digit, unit) };
    const text =
      unit === NONE
        ? `No digit is left for ${this.puzzle.cellName(cell)}: ${this.seenFrom(cell)}.`
        : `No place is left for ${digit} in ${this.unitName(unit)}${this.blockers(unit, digit, NONE)}.`;
    return { type: "clash", move: null, text };
  }

  writeGuess(options: readonly Step[], index: number): ProofStep {
    const { cell, digit } = options[index];
    const digits = options.map((option) => option.digit);
    const text = trialText("this cell", digits, index, this.seenFrom(cell));
    return { type: "guess", move: this.puzzle.moveText(cell, digit), text };
  }

  private open(cell: number): number {
    const units = this.board.units[cell];
    return this.allDigits & ~(this.used[units[0]] | this.used[units[1]] | this.used[units[2]]);
  }

  private toggle(cell: number, digit: number): void {
    this.digits[cell] ^= digit;
    for (const unit of this.board.units[cell]) {
      this.used[unit] ^= 1 << digit;
      this.holders[unit * SLOTS + digit] = cell;
    }
  }

  private holder(unit: number, digit: number): number {
    return (this.used[unit] >> digit) & 1 ? this.holders[unit * SLOTS + digit] : NONE;
  }

  /** The cell, maybe this one, whose filling first kept a digit out of this cell. */
  private earliestBlocker(cell: number, digit: number): number {
    let blocker = this.digits[cell] ? cell : NONE;
    for (const unit of this.board.units[cell]) {
      const other = this.holder(unit, digit);
      if (other === NONE) continue;
      if (blocker === NONE || (this.made[other]?.time ?? 0) < (this.made[blocker]?.time ?? 0))
        blocker = other;
    }
    return blocker;
  }

  private why(cell: number, digit: number, unit: number): string {
    const full = this.board.units[cell].find((one) => (this.used[one] | (1 << digit)) === this.allDigits);
    if (full !== undefined) return `The only digit missing from ${this.unitName(full)}.`;
    if (unit === NONE) return `The only digit left: ${this.seenFrom(cell)}.`;
    return `The only place for ${digit} in ${this.unitName(unit)}${this.blockers(unit, digit, cell)}.`;
  }

  /** A box goes by its corners, since the prompt does not number the boxes. */
  private unitName(unit: number): string {
    const { side, members } = this.board;
    if (unit < 2 * side) return `${UNIT_NAMES[unit < side ? 0 : 1]} ${(unit % side) + 1}`;
    return `box ${this.puzzle.cellName(members[unit][0])}-${this.puzzle.cellName(members[unit][side - 1])}`;
  }

  /** The digits that a cell sees, each named once. */
  private seenFrom(cell: number): string {
    let text = "";
    let named = 0;
    for (let which = 0; which < 3; which++) {
      const fresh = this.used[this.board.units[cell][which]] & ~named;
      if (fresh === 0) continue;
      DIGIT_LISTS[fresh] ??= digitsIn(fresh).join(" ");
      text += `${named ? ", its" : "its"} ${UNIT_NAMES[which]}${named ? "" : " has"} ${DIGIT_LISTS[fresh]}`;
      named |= fresh;
    }
    return text;
  }

  /** The cells that keep a digit out of a unit's empty cells, other than `cell`. */
  private blockers(unit: number, digit: number, cell: number): string {
    const cells: number[] = [];
    for (const other of this.board.members[unit]) {
      if (other === cell || this.digits[other]) continue;
      let blocker = NONE;
      for (const one of this.board.units[other]) {
        const holder = this.holder(one, digit);
        if (holder !== NONE && !cells.includes(blocker)) blocker = holder;
      }
      if (!cells.includes(blocker)) cells.push(blocker);
    }
    const names = cells.map((one) => this.puzzle.cellName(one));
    return `, given the ${digit}${names.length > 1 ? "s" : ""} in ${listed(names, "and")}`;
  }
}
