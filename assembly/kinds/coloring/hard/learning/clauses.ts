// The clauses, end to end in one region. A clause is known by the place of its first literal.
//
//    link 0 | blocker 0 | link 1 | blocker 1 | glue | last use | literal 0 | literal 1 | ... | END
//
// Literals 0 and 1 are watched (Moskewicz et al., 2001). A watch is its clause times two plus its side,
// and the links chain the watches of one literal. While its blocker is true, a clause needs no visit.
import { Table } from "../../../../table";
import { Meter } from "../meter";
import { MAX_VARIABLES, NO_REASON, Trail, Truth, truth } from "./trail";

export const END: i32 = -1;
export const NO_WATCH: i32 = 0;

const HEADER: i32 = 6;
const GLUE: i32 = -2;
const LAST_USE: i32 = -1;

// Ahead of the clauses lie the first watch of each literal, and room to spell out the rules that are not stored.
const EDGE_REASONS: i32 = MAX_VARIABLES * 2;
const EDGE_CONFLICT: i32 = EDGE_REASONS + MAX_VARIABLES * 2;
const FIRST_CLAUSE: i32 = EDGE_CONFLICT + 3;
const CLAUSE_SLOTS: i32 = 1 << 21;
/** A clause that starts below `CLAUSE_SLOTS` fits, however long it is. */
const SLACK: i32 = HEADER + MAX_VARIABLES + 1;

export const slots = changetype<Table<i32>>(memory.data((FIRST_CLAUSE + CLAUSE_SLOTS + SLACK) * 4, 16));
/** The literals of the clause that is being put together. */
export const draft = changetype<Table<i32>>(memory.data((MAX_VARIABLES + 1) * 4, 16));

@unmanaged
export class Clauses {
  static end: i32 = 0;
  static draftSize: i32 = 0;
  /** Counts the conflicts so far. A clause's age is measured in conflicts. */
  static clock: i32 = 0;
  /** Whether the empty clause has been derived. */
  static refuted: bool = false;

  static reset(): void {
    Clauses.clock = Clauses.draftSize = 0;
    Clauses.refuted = false;
    dropAll();
  }

  @inline static get full(): bool {
    return Clauses.end - FIRST_CLAUSE >= CLAUSE_SLOTS;
  }

  @inline static push(literal: i32): void {
    draft.set(Clauses.draftSize++, literal);
  }

  /** The place of a watch's link. Its blocker comes next. */
  @inline static linkOf(watch: i32): i32 {
    return (watch >> 1) - HEADER + (watch & 1) * 2;
  }

  @inline static watch(literal: i32, watch: i32, blocker: i32): void {
    slots.set(Clauses.linkOf(watch), slots.get(literal));
    slots.set(Clauses.linkOf(watch) + 1, blocker);
    slots.set(literal, watch);
  }

  @inline static touch(clause: i32): void {
    if (clause >= FIRST_CLAUSE) slots.set(clause + LAST_USE, Clauses.clock);
  }

  /** Gives a reason clause for the implication from `cause` to `effect`. */
  @inline static edgeReason(cause: i32, effect: i32): i32 {
    const clause = EDGE_REASONS + (effect & ~1);
    slots.set(clause, cause ^ 1);
    slots.set(clause + 1, END);
    return clause;
  }

  /** Gives the same implication as a conflict clause. */
  static edgeConflict(cause: i32, effect: i32): i32 {
    slots.set(EDGE_CONFLICT, cause ^ 1);
    slots.set(EDGE_CONFLICT + 1, effect);
    slots.set(EDGE_CONFLICT + 2, END);
    return EDGE_CONFLICT;
  }
}

function dropAll(): void {
  slots.clear(Trail.variables * 2);
  Clauses.end = FIRST_CLAUSE;
}

/** Stores a draft of two or more literals. `glue` is the number of levels among them, or 0 to keep it for good. */
export function commit(glue: i32, lastUse: i32): i32 {
  const clause = Clauses.end + HEADER;
  const size = Clauses.draftSize;
  slots.set(clause + GLUE, glue);
  slots.set(clause + LAST_USE, lastUse);
  for (let index = 0; index < size; index++) slots.set(clause + index, draft.get(index));
  slots.set(clause + size, END);
  Clauses.watch(draft.get(0), clause * 2, draft.get(1));
  Clauses.watch(draft.get(1), clause * 2 + 1, draft.get(0));
  Clauses.end = clause + size + 1;
  Clauses.draftSize = 0;
  return clause;
}

/** Adds the draft at decision level 0, without its false literals. A satisfied clause is dropped. */
export function commitAtRoot(glue: i32 = 0, lastUse: i32 = 0): void {
  const size = Clauses.draftSize;
  Meter.charge(10 + size * 3);
  Clauses.draftSize = 0;
  let open = 0;
  for (let index = 0; index < size; index++) {
    const literal = draft.get(index);
    if (truth.get(literal) === Truth.True) return;
    if (truth.get(literal) === Truth.Open) draft.set(open++, literal);
  }
  if (open === 0) Clauses.refuted = true;
  else if (open === 1) Trail.assign(draft.get(0), NO_REASON);
  else {
    Clauses.draftSize = open;
    commit(glue, lastUse);
  }
}

/**
 * Before any decision, drops each clause whose glue times its idle time reaches `maxIdle`, and more if
 * the region stays half full. Clauses of low glue are the ones of use (Audemard and Simon, 2009).
 */
export function purge(maxIdle: i64): void {
  const end = Clauses.end;
  dropAll();
  for (let at = FIRST_CLAUSE; at < end; at++) {
    at += HEADER;
    const glue = slots.get(at + GLUE);
    const lastUse = slots.get(at + LAST_USE);
    for (; slots.get(at) !== END; at++) Clauses.push(slots.get(at));
    if (glue === 0 || <i64>glue * (Clauses.clock - lastUse) < maxIdle) commitAtRoot(glue, lastUse);
    else Clauses.draftSize = 0;
  }
  if (Clauses.end - FIRST_CLAUSE > CLAUSE_SLOTS / 2 && maxIdle > 0) purge(maxIdle / 2);
}
