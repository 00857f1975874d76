// Learns a clause from a conflict: resolves back to the first unique implication point (Marques-Silva and
// Sakallah, 1999), then drops the literals that the others imply (Sorensson and Biere, 2009).
import { Table } from "../../../../table";
import { Meter } from "../meter";
import { bump } from "./activity";
import { Clauses, draft, END, slots } from "./clauses";
import { levels, MAX_VARIABLES, NEGATED, NO_REASON, reasons, Trail, trail } from "./trail";

const enum Mark {
  None,
  /** In the clause, or implied by it. */
  Covered,
  Needed,
}

const MAX_MINIMIZE_DEPTH: i32 = 64;
const STEPS_PER_LITERAL: i32 = 6;

const marks = changetype<Table<u8>>(memory.data(MAX_VARIABLES, 16));
const marked = changetype<Table<i32>>(memory.data(MAX_VARIABLES * 4, 16));
const levelInClause = changetype<Table<bool>>(memory.data(MAX_VARIABLES + 1, 16));
let markedCount = 0;

/**
 * Drafts the clause, with the literal that it forces first and the latest of the others second.
 * Gives its glue (literal block distance): the number of levels among its literals.
 */
export function analyze(conflict: i32): i32 {
  resolve(conflict);
  let glue = 1;
  for (let index = 1; index < Clauses.draftSize; index++) {
    const level = levels.get(draft.get(index) >> 1);
    glue += i32(!levelInClause.get(level));
    levelInClause.set(level, true);
  }
  minimize();
  while (markedCount > 0) {
    const variable = marked.get(--markedCount);
    marks.set(variable, <u8>Mark.None);
    levelInClause.set(levels.get(variable), false);
  }
  return glue;
}

function mark(variable: i32, value: Mark): void {
  marks.set(variable, <u8>value);
  marked.set(markedCount++, variable);
}

function resolve(conflict: i32): void {
  Clauses.draftSize = 1;
  let unresolved = 0;
  let index = Trail.length;
  let clause = conflict;
  do {
    Clauses.touch(clause);
    for (let at = clause; slots.get(at) !== END; at++) {
      Meter.charge(STEPS_PER_LITERAL);
      const variable = slots.get(at) >> 1;
      if (marks.get(variable) !== Mark.None || levels.get(variable) === 0) continue;
      mark(variable, Mark.Covered);
      bump(variable);
      if (levels.get(variable) === Trail.level) unresolved++;
      else Clauses.push(slots.get(at));
    }
    do index--;
    while (marks.get(trail.get(index) >> 1) === Mark.None);
    clause = reasons.get(trail.get(index) >> 1);
  } while (--unresolved > 0);
  draft.set(0, trail.get(index) ^ NEGATED);
}

function minimize(): void {
  const size = Clauses.draftSize;
  Clauses.draftSize = 1;
  for (let index = 1; index < size; index++) {
    const literal = draft.get(index);
    if (isImplied(literal >> 1, 0)) continue;
    Clauses.push(literal);
    if (levels.get(literal >> 1) <= levels.get(draft.get(1) >> 1)) continue;
    draft.set(Clauses.draftSize - 1, draft.get(1));
    draft.set(1, literal);
  }
}

/** Whether everything that forced this variable is in the clause or implied by it. */
function isImplied(variable: i32, depth: i32): bool {
  const reason = reasons.get(variable);
  if (reason === NO_REASON || depth > MAX_MINIMIZE_DEPTH || !levelInClause.get(levels.get(variable)))
    return false;
  for (let at = reason; slots.get(at) !== END; at++) {
    Meter.charge(STEPS_PER_LITERAL);
    const cause = slots.get(at) >> 1;
    if (cause === variable || levels.get(cause) === 0) continue;
    if (marks.get(cause) === Mark.None) mark(cause, isImplied(cause, depth + 1) ? Mark.Covered : Mark.Needed);
    if (marks.get(cause) === Mark.Needed) return false;
  }
  return true;
}
