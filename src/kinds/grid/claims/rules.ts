/** Tells whether a claim about a grid clashes with the claims that stand, or makes a clue false with them. */
import { range } from "../../lists.js";
import { type Atom, categoryOf } from "../condition.js";
import type { Grid } from "../puzzle.js";
import { NONE, type Table } from "../table.js";
import { type Link, VALUES } from "./facts.js";

const ALONE = range(VALUES);
const OWN_CATEGORY = ALONE.map((value) => 1 << categoryOf(value));

const pinned = new WeakMap<Grid, boolean>();

/** The values that a table and some links put together, directly or through others. */
class Groups {
  private readonly leaders = ALONE.slice();
  /** For each leader, a bit for each category in its group. */
  private readonly categories = OWN_CATEGORY.slice();
  private readonly denials: Link[] = [];
  /** How often two groups have been made one. */
  merges = 0;

  constructor({ width }: Grid, { cells }: Table, links: readonly Link[]) {
    for (let cell = 0; cell < cells.length; cell++)
      if (cells[cell] !== NONE) this.join(Math.floor(cell / width), cells[cell]);
    for (const link of links) this.add(link);
  }

  add(link: Link): void {
    if (link.together) this.join(link.first, link.second);
    else this.denials.push(link);
  }

  /** The row of each value, or `NONE`. */
  rows(): Int8Array {
    const rows = new Int8Array(VALUES).fill(NONE);
    for (const value of ALONE) if (categoryOf(this.leader(value)) === 0) rows[value] = this.leader(value);
    return rows;
  }

  joins(one: number, other: number): boolean {
    return this.leader(one) === this.leader(other);
  }

  /** Whether two values are in different groups that cannot be made one. */
  parts(one: number, other: number): boolean {
    if (this.joins(one, other)) return false;
    if (this.categories[this.leader(one)] & this.categories[this.leader(other)]) return true;
    const bridges = (from: number, to: number): boolean => this.joins(from, one) && this.joins(to, other);
    return this.denials.some(({ first, second }) => bridges(first, second) || bridges(second, first));
  }

  /** The least value of a group, which names its row if it has one. */
  private leader(value: number): number {
    let leader = value;
    while (this.leaders[leader] !== leader) leader = this.leaders[leader];
    return leader;
  }

  private join(one: number, other: number): void {
    const first = this.leader(one);
    const second = this.leader(other);
    if (first !== second) this.merges++;
    this.leaders[Math.max(first, second)] = Math.min(first, second);
    this.categories[Math.min(first, second)] = this.categories[first] | this.categories[second];
  }
}

function pinsValue({ first, second, comparison, offset }: Atom): boolean {
  return comparison === "=" && offset === undefined && categoryOf(Math.min(first, second)) === 0;
}

/**
 * Whether the conditions only spell out a solution, one cell each. The writer of a reply then saw other clues, so
 * to differ from these is to be wrong, but not to break a rule.
 */
function isPinned({ problem: { clues }, rows, width }: Grid): boolean {
  return (
    clues.length === rows * (width - 1) &&
    clues.every(({ condition }) => condition.every((terms) => terms.every((atoms) => atoms.every(pinsValue))))
  );
}

/** A clue about two values that go together can be false before either has a row. */
function falseClues(puzzle: Grid, clues: readonly number[], groups: Groups): number[] {
  const rows = groups.rows();
  const denies = ({ first, second, comparison, offset }: Atom): boolean =>
    offset === undefined && (comparison === "=" ? groups.parts(first, second) : groups.joins(first, second));
  return clues.filter(
    (clue) =>
      puzzle.falseClue([clue], rows) !== undefined ||
      puzzle.problem.clues[clue].condition.some((terms) => terms.every((atoms) => atoms.some(denies))),
  );
}

/** A link between two values that have no row yet counts too, since it will fill a cell. */
export function remaining(puzzle: Grid, start: Table, links: readonly Link[]): number {
  return Math.max(0, puzzle.rows * (puzzle.width - 1) - new Groups(puzzle, start, links).merges);
}

export function breaksRule(puzzle: Grid, start: Table, fact: Link, standing: readonly Link[]): boolean {
  const groups = new Groups(puzzle, start, standing);
  const { first, second, together } = fact;
  if (together ? groups.parts(first, second) : groups.joins(first, second)) return true;
  if (!pinned.has(puzzle)) pinned.set(puzzle, isPinned(puzzle));
  if (pinned.get(puzzle)) return false;
  groups.add(fact);
  // From a state, as in a move, to contradict a clue that is not yet applied is a dead end and breaks no rule.
  const isBlank = start.applied.length === 0 && puzzle.remaining(start) === puzzle.remaining(puzzle.start);
  const broken = falseClues(puzzle, isBlank ? puzzle.allClues : start.applied, groups);
  if (broken.length === 0) return false;
  // A fact is not blamed for a clue that is false without it.
  return falseClues(puzzle, broken, new Groups(puzzle, start, standing)).length < broken.length;
}
