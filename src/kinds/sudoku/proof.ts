/** The deductions of a Sudoku: a cell with one digit left, and a digit with one place in a row, column or box. */
import type { ProofStep } from "../../types.js";
import { range } from "../lists.js";
import { trialText } from "../phrases.js";
import { firstPlace } from "../places.js";
import type { Deducer, Deduction } from "../proof.js";
import { codeAt, ZERO } from "../values.js";
import { UNIT_NAMES } from "./board.js";
import type { Sudoku } from "./puzzle.js";

/** It is about `digit` in `unit`, or about `cell` where `unit` is `NONE`. */
interface Step extends Deduction {
  cell: number;
  digit: number;
  unit: number;
}

const NONE = -1;
const SLOTS = 10;

function step(cell: number, digit: number, unit: number): Step {
  return { isMove: cell !== NONE && digit > 0, cell, digit, unit };
}

function lowestDigit(mask: number): number {
  return 31 - Math.clz32(mask & -mask);
}

function digitsIn(mask: number): number[] {
  const digits: number[] = [];
  for (let rest = mask; rest !== 0; rest &= rest - 1) digits.push(lowestDigit(rest));
  return digits;
}

const GIVEN = range(2 * SLOTS).map((key) => [", given the ", key >> 1, key & 1 ? "s" : "", " in "].join(""));
const FIRST_UNITS = UNIT_NAMES.map((name) => ["its", name, "has "].join(" "));
const LATER_UNITS = UNIT_NAMES.map((name) => [", its", name, ""].join(" "));
/** The digits of each mask as text, kept since most sentences hold three of them. */
const DIGIT_LISTS = new Array<string | undefined>(1 << SLOTS);

/** A board's lists, flat, and the phrases that only it decides. */
interface Tables {
  /** The three units of each cell, and the cells of each unit. */
  units: Uint8Array;
  members: Uint8Array;
  unitNames: string[];
  /** For each cell and digit, its move. For each unit, the sentence on its last digit. */
  moves: string[];
  lastDigits: string[];
  /** For each unit and digit, how the sentence on its only place starts. */
  onlyPlaces: string[];
}

const TABLES: Tables[] = [];

/** The phrases are joined, since a concatenated string is walked piece by piece at every use. */
function makeTables(puzzle: Sudoku): Tables {
  const { side, units, members, names } = puzzle.board;
  // A box goes by its corners, since the prompt does not number the boxes.
  const unitNames = members.map((cells, unit) =>
    (unit < 2 * side
      ? [UNIT_NAMES[unit < side ? 0 : 1], " ", (unit % side) + 1]
      : ["box ", names[cells[0]], "-", names[cells[side - 1]]]
    ).join(""),
  );
  return {
    units: Uint8Array.from(units.flat()),
    members: Uint8Array.from(members.flat()),
    unitNames,
    moves: range(names.length * SLOTS).map((move) => puzzle.moveText(Math.floor(move / SLOTS), move % SLOTS)),
    lastDigits: unitNames.map((name) => ["The only digit missing from ", name, "."].join("")),
    onlyPlaces: range(members.length * SLOTS).map((key) =>
      ["The only place for", key % SLOTS, "in", unitNames[Math.floor(key / SLOTS)]].join(" "),
    ),
  };
}

export class SudokuDeducer implements Deducer<Step> {
  readonly solvedText = "Every cell is filled, and no digit repeats in a row, column or box.";
  private readonly side: number;
  private readonly tables: Tables;
  private readonly units: Uint8Array;
  private readonly allDigits: number;
  private readonly first: number;
  private readonly digits: number[];
  /** The step that filled each cell, unless the state had it. */
  private readonly made: (Step | undefined)[];
  /** That step's place among those that stand, from 1, or else 0. */
  private readonly times: number[];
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
    const { side } = puzzle.board;
    this.side = side;
    TABLES[side] ??= makeTables(puzzle);
    this.tables = TABLES[side];
    this.units = this.tables.units;
    this.allDigits = (2 << side) - 2;
    this.digits = new Array<number>(state.length).fill(0);
    this.candidates = this.digits.slice();
    this.times = this.digits.slice();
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
    const { digits, candidates, used, side } = this;
    const { members } = this.tables;
    const clashes: Step[] = [];
    for (let cell = 0; cell < digits.length; cell++) {
      // It is 0 for a filled cell. Whether a cell is filled is too random to branch on.
      const isEmpty = (digits[cell] - 1) >> 31;
      const open = this.open(cell) & isEmpty;
      candidates[cell] = open;
      if ((open | ~isEmpty) === 0) clashes.push(step(cell, 0, NONE));
    }
    for (let unit = 0, at = 0; unit < used.length; unit++) {
      let once = 0;
      let twice = 0;
      for (const end = at + side; at < end; at++) {
        const open = candidates[members[at]];
        twice |= once & open;
        once |= open;
      }
      this.singles[unit] = once & ~twice;
      const lost = this.allDigits & ~(once | used[unit]);
      if (lost) clashes.push(step(NONE, lowestDigit(lost), unit));
    }
    return clashes;
  }

  forced(): Step[] {
    const { candidates, singles, units } = this;
    const round: Step[] = [];
    for (let left = candidates.length, cell = this.first; left > 0; left--, cell++) {
      if (cell === candidates.length) cell = 0;
      const open = candidates[cell];
      if (open === 0) continue;
      let at = 3 * cell;
      if ((open & (open - 1)) === 0) round.push(step(cell, lowestDigit(open), NONE));
      else if (open & (singles[units[at]] | singles[units[at + 1]] | singles[units[at + 2]])) {
        while (!(open & singles[units[at]])) at++;
        round.push(step(cell, lowestDigit(open & singles[units[at]]), units[at]));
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
    this.times[move.cell] = ++this.time;
    return true;
  }

  undo({ cell, digit }: Step): void {
    this.toggle(cell, digit);
    this.made[cell] = undefined;
    this.times[cell] = 0;
    this.time--;
  }

  needs({ cell, digit, unit }: Step): Step[] {
    const needs: Step[] = [];
    const { side, times } = this;
    for (let turn = 0; turn < side; turn++) {
      const place = unit === NONE ? cell : this.tables.members[unit * side + turn];
      const other = unit === NONE ? turn + 1 : digit;
      if (place === cell && other === digit) continue;
      const reason = this.earliestBlocker(place, other);
      if (reason !== NONE && times[reason] > 0) needs.push(this.made[reason] as Step);
    }
    return needs;
  }

  write({ isMove, cell, digit, unit }: Step): ProofStep {
    if (isMove)
      return {
        type: "forced",
        move: this.tables.moves[cell * SLOTS + digit],
        text: this.why(cell, digit, unit),
      };
    const text =
      unit === NONE
        ? `No digit is left for ${this.puzzle.cellName(cell)}: ${this.seenFrom(cell)}.`
        : `No place is left for ${digit} in ${this.tables.unitNames[unit]}${this.blockers(unit, digit, NONE)}.`;
    return { type: "clash", move: null, text };
  }

  writeGuess(options: readonly Step[], index: number): ProofStep {
    const { cell, digit } = options[index];
    const digits = options.map((option) => option.digit);
    const text = trialText("this cell", digits, index, this.seenFrom(cell));
    return { type: "guess", move: this.tables.moves[cell * SLOTS + digit], text };
  }

  private open(cell: number): number {
    const { units, used } = this;
    return this.allDigits & ~(used[units[3 * cell]] | used[units[3 * cell + 1]] | used[units[3 * cell + 2]]);
  }

  private toggle(cell: number, digit: number): void {
    this.digits[cell] ^= digit;
    for (let at = 3 * cell; at < 3 * cell + 3; at++) {
      const unit = this.units[at];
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
    for (let at = 3 * cell; at < 3 * cell + 3; at++) {
      const other = this.holder(this.units[at], digit);
      if (other !== NONE && (blocker === NONE || this.times[other] < this.times[blocker])) blocker = other;
    }
    return blocker;
  }

  private why(cell: number, digit: number, unit: number): string {
    for (let at = 3 * cell; at < 3 * cell + 3; at++)
      if ((this.used[this.units[at]] | (1 << digit)) === this.allDigits)
        return this.tables.lastDigits[this.units[at]];
    if (unit === NONE) return `The only digit left: ${this.seenFrom(cell)}.`;
    return `${this.tables.onlyPlaces[unit * SLOTS + digit]}${this.blockers(unit, digit, cell)}.`;
  }

  /** The digits that a cell sees, each named once. */
  private seenFrom(cell: number): string {
    let text = "";
    let named = 0;
    for (let which = 0; which < 3; which++) {
      const fresh = this.used[this.units[3 * cell + which]] & ~named;
      if (fresh === 0) continue;
      DIGIT_LISTS[fresh] ??= digitsIn(fresh).join(" ");
      text += (named ? LATER_UNITS : FIRST_UNITS)[which] + DIGIT_LISTS[fresh];
      named |= fresh;
    }
    return text;
  }

  /** The cells that keep a digit out of a unit's empty cells, other than `cell`. */
  private blockers(unit: number, digit: number, cell: number): string {
    const { side, units } = this;
    const cells: number[] = [];
    for (let member = unit * side; member < (unit + 1) * side; member++) {
      const other = this.tables.members[member];
      if (other === cell || this.digits[other]) continue;
      let blocker = NONE;
      let isNamed = false;
      for (let at = 3 * other; at < 3 * other + 3 && !isNamed; at++) {
        const holder = this.holder(units[at], digit);
        if (holder === NONE) continue;
        blocker = holder;
        for (let index = 0; index < cells.length; index++) if (cells[index] === holder) isNamed = true;
      }
      if (!isNamed) cells.push(blocker);
    }
    const { names } = this.puzzle.board;
    let text = GIVEN[2 * digit + Number(cells.length > 1)] + names[cells[0]];
    for (let index = 1; index < cells.length; index++)
      text += (index + 1 < cells.length ? ", " : " and ") + names[cells[index]];
    return text;
  }
}
