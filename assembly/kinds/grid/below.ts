// Counts a small subtree by its plan, on one table, with no moves to write down and no nodes to copy.
import { Below } from "../../search/below";
import { Table } from "../../table";
import { Clues, copyTable, named, TABLE_BYTES } from "./clues";
import { freeRows } from "./moves";
import { FILTER_BYTES, FIRST_STEP, Filter, lastSteps, makePlan, Plan, STEP_SLOTS } from "./plan";

/** No level of a subtree has more nodes than there are ways to complete its table. */
const MAX_COMPLETIONS: i32 = 1 << 18;

const table = changetype<Table<u8>>(memory.data(TABLE_BYTES, 16));
/** For each step, the rows that its category has free after it, and those that its value has yet to take. */
const free = changetype<Table<i32>>(memory.data(STEP_SLOTS * 4, 16));
const untried = changetype<Table<i32>>(memory.data(STEP_SLOTS * 4, 16));

/** The clues that the plan is for. */
let planned: u64 = 0;

export function forgetPlan(): void {
  planned = 0;
}

/** After the last clue any value fits any cell, so each cell multiplies the nodes by the values left. */
function countCells(): void {
  let width = 1;
  for (let row = 0; row < Clues.rows; row++) {
    for (let category = 1; category < Clues.categories; category++) {
      const left = free.get(lastSteps.get(category)) >> row;
      if ((left & 1) === 0) continue;
      width *= popcnt(left);
      Below.nodes += width;
      Below.solvable += width;
    }
  }
  Below.solutions += width;
}

function followPlan(): void {
  let nodes = 0;
  /** The steps before this one lead to a solution, and their nodes have been counted as solvable. */
  let proven = FIRST_STEP;
  const end = Plan.end;
  for (let index = FIRST_STEP; ; index++) {
    let rows = 0;
    if (index === end) {
      Below.solvable += Plan.step(end).levelsAbove - Plan.step(proven).levelsAbove;
      proven = end;
      countCells();
    } else {
      rows = free.get(Plan.step(index).previous);
      let byTerms = 0;
      let byAtoms = -1;
      const last = Plan.step(index + 1).firstFilter;
      for (let at = Plan.step(index).firstFilter; at < last; at += FILTER_BYTES) {
        const filter = changetype<Filter>(at);
        const allowed = <i32>(filter.relation >> u64(ctz(<i32>table.get(filter.known)) * 8));
        const holds = -i32((allowed & table.get(filter.tested & 63)) !== 0);
        byAtoms &= select<i32>(allowed, holds, filter.tested < 0);
        byTerms |= byAtoms & filter.endsTerm;
        byAtoms |= filter.endsTerm;
        rows &= byTerms | ~(<i32>filter.endsGroup);
        byTerms &= ~(<i32>filter.endsGroup);
        nodes += popcnt(rows & filter.endsLevel);
      }
    }
    while (rows === 0 && index > FIRST_STEP) rows = untried.get(--index);
    if (rows === 0) break;
    const step = Plan.step(index);
    proven = min(proven, index);
    untried.set(index, rows & (rows - 1));
    table.set(step.value, <u8>(rows & -rows));
    free.set(index, free.get(step.previous) ^ (rows & -rows));
  }
  Below.nodes += nodes;
}

/** Fills `Below` for a node whose applied clues have placed all their values. False leaves the node to the walk. */
export function countSmallTree(placed: Table<u8>, unapplied: u64, filled: u64): bool {
  if (unapplied === 0 || (named.get(<i32>ctz(unapplied)) & ~filled) === 0) return false;
  let completions = 1;
  for (let category = 1; category < Clues.categories; category++) {
    free.set(category, freeRows(placed, category * 8));
    for (let left = popcnt(free.get(category)); left > 1; left--) {
      completions *= left;
      if (completions > MAX_COMPLETIONS) return false;
    }
  }
  if (planned !== unapplied) makePlan(unapplied, filled);
  planned = unapplied;
  copyTable(placed, table);
  Below.set(0, 0, 0);
  followPlan();
  return true;
}
