// All nodes of one depth have placed the same values, so the levels below them can be planned once: which
// value each step places, and which comparisons can be decided by then.
import { MAX_ATOMS, MAX_GRID_SIDE, MAX_NAMED } from "../../abi";
import { Table } from "../../table";
import { Atom, Clues, DIAGONAL, Ends, named, Word } from "./clues";
import { NO_VALUE } from "./drafts";

/** The first value of the first category, which always has the first row. */
const FIXED_VALUE: i32 = 0;
/** Steps count from here. The numbers below stand for the categories before any step. */
export const FIRST_STEP: i32 = MAX_GRID_SIDE;
export const STEP_SLOTS: i32 = FIRST_STEP + 64;

/** An atom, restated as a constraint on the value that a step places. */
@unmanaged
export class Filter {
  /** Byte i holds the rows that are allowed when `known` has row i. */
  relation: u64 = 0;
  known: u8 = 0;
  /** The placed value that needs one of those rows, or `NO_VALUE` for the step's own. */
  tested: i8 = 0;
  /** All ones, or zero. The last says that the rows left after this filter are the nodes of a level. */
  endsTerm: i8 = 0;
  endsGroup: i8 = 0;
  endsLevel: i8 = 0;
}

@unmanaged
export class Step {
  value: i32 = 0;
  /** The last step before it in its category. */
  previous: i32 = 0;
  firstFilter: usize = 0;
  /** The levels of the tree that the steps before it complete. */
  levelsAbove: i32 = 0;
}

export const FILTER_BYTES: usize = 16;
const FILTERS: usize = memory.data(MAX_ATOMS * MAX_NAMED * 16, 16);
const STEPS: usize = memory.data(STEP_SLOTS * offsetof<Step>(), 16);
/** For each category, its last step. */
export const lastSteps = changetype<Table<i32>>(memory.data(MAX_GRID_SIDE * 4, 16));

let nextFilter: usize = 0;

@unmanaged
export class Plan {
  /** The index of a sentinel step, which only marks where the filters and levels end. */
  static end: i32 = 0;

  @inline static step(index: i32): Step {
    return changetype<Step>(STEPS + <usize>index * offsetof<Step>());
  }
}

function addFilter(relation: u64, known: i32, tested: i32, ends: i32): void {
  const filter = changetype<Filter>(nextFilter);
  nextFilter += FILTER_BYTES;
  filter.relation = relation;
  filter.known = <u8>known;
  filter.tested = <i8>tested;
  filter.endsTerm = <i8>-i32(ends !== Ends.Nothing);
  filter.endsGroup = <i8>-i32(ends === Ends.Group);
  filter.endsLevel = 0;
}

function addAtom(atom: Atom, value: i32, isDecided: bool): void {
  const first = atom.first;
  const second = atom.second;
  if (!isDecided) addFilter(u64.MAX_VALUE, FIXED_VALUE, NO_VALUE, atom.ends);
  else if (first !== value) addFilter(atom.relation, first, second === value ? NO_VALUE : second, atom.ends);
  else if (second !== value) addFilter(atom.converse, second, NO_VALUE, atom.ends);
  else addFilter(Word.gather(Word.occupied(atom.relation & DIAGONAL)), FIXED_VALUE, NO_VALUE, atom.ends);
}

/** Adds the groups of a clue that may fail once `filled` is placed, but those `seen` by an earlier step. */
function addFilters(clue: i32, value: i32, filled: u64, seen: u64): void {
  let groupStart = nextFilter;
  let isNew = false;
  let termMayFail = false;
  let groupMayFail = true;
  for (let index = Clues.start(clue); index < Clues.end(clue); index++) {
    const atom = Clues.atom(index);
    const sides = (u64(1) << u64(atom.first)) | (u64(1) << u64(atom.second));
    const isDecided = (sides & ~filled) === 0;
    addAtom(atom, value, isDecided);
    if (isDecided) termMayFail = true;
    if (isDecided && (sides & ~seen) !== 0) isNew = true;
    if (<i32>atom.ends === Ends.Nothing) continue;
    if (!termMayFail) groupMayFail = false;
    termMayFail = false;
    if (<i32>atom.ends === Ends.Term) continue;
    if (isNew && groupMayFail) groupStart = nextFilter;
    nextFilter = groupStart;
    isNew = false;
    groupMayFail = true;
  }
}

/** Plans the clues below a node. The first must place something, and a later one that does not joins the step before it. */
export function makePlan(unapplied: u64, placed: u64): void {
  for (let category = 0; category < MAX_GRID_SIDE; category++) lastSteps.set(category, category);
  nextFilter = FILTERS;
  let index = FIRST_STEP;
  let filled = placed;
  let value = NO_VALUE;
  let levels = 0;
  for (let rest = unapplied; rest !== 0; rest &= rest - 1, levels++) {
    const clue = <i32>ctz(rest);
    let values = named.get(clue) & ~filled;
    if (values === 0) addFilters(clue, value, filled, 0);
    for (let seen: u64 = 0; values !== 0; values &= values - 1, seen = filled) {
      value = <i32>ctz(values);
      filled |= values & -values;
      const step = Plan.step(index);
      step.value = value;
      step.previous = lastSteps.get(value >> 3);
      step.firstFilter = nextFilter;
      step.levelsAbove = levels;
      lastSteps.set(value >> 3, index++);
      addFilters(clue, value, filled, seen);
    }
    changetype<Filter>(nextFilter - FILTER_BYTES).endsLevel = -1;
  }
  Plan.end = index;
  Plan.step(index).firstFilter = nextFilter;
  Plan.step(index).levelsAbove = levels;
}
