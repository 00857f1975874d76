/** Why a fact holds: the fewest earlier marks that it rests on, and the facts behind those. */

import { range } from "../../lists.js";
import { categoryOf, valueAt } from "../condition.js";
import { NONE } from "../table.js";
import { type Fact, lastExclusion, type Moment, momentOf, slotOf } from "./notes.js";
import { countRows, rowsIn, type Ways } from "./ways.js";

/** For some values, a bit for each row that is known to be struck. */
export type Premises = Map<number, number>;

export interface Reason {
  at: Moment;
  clue?: number;
  premises: Premises;
}

/**
 * Finds the marks that leave a clue no way, by reopening each row that makes no difference. `subject` is the value that
 * the sentence is about, and `assumed` are rows of it that need no reason.
 */
function byClue(ways: Ways, at: Moment, clue: number, subject = NONE, assumed = 0): Reason {
  const open = at.open.slice();
  const others = ways.puzzle.named[clue].filter((value) => value !== subject);
  // What the state itself shows needs no step, so it is given up last.
  const isGiven = (value: number): number =>
    Number(at.rows[value] !== NONE && !at.causes[slotOf(value, at.rows[value])]);
  const cost = (value: number): number => (at.rows[value] === NONE ? 2 : 1 - isGiven(value));
  others.sort((a, b) => cost(b) - cost(a));
  const reopenRows = (value: number, rows: number): void => {
    const isFree = (row: number): number => Number(!at.causes[slotOf(value, row)]);
    for (const row of rowsIn(rows & ~open[value]).sort((a, b) => isFree(a) - isFree(b)))
      ways.reopen(clue, open, value, 1 << row);
  };
  const premises: Premises = new Map();
  if (subject !== NONE) {
    open[subject] &= ~assumed;
    reopenRows(subject, ways.allRows & ~assumed);
  }
  const needed = others.filter((value) => !ways.reopen(clue, open, value, ways.allRows));
  for (const value of needed.sort((a, b) => a - b)) {
    if (at.rows[value] === NONE) reopenRows(value, ways.allRows);
    premises.set(value, ways.allRows & ~open[value]);
  }
  const own = subject === NONE ? 0 : ways.allRows & ~assumed & ~open[subject];
  return { at, clue, premises: own === 0 ? premises : premises.set(subject, own) };
}

/** Why none of a category's values but `except` can have a row. */
function byCell(ways: Ways, at: Moment, category: number, row: number, except = NONE): Reason {
  const { open, rows } = at;
  const values = range(ways.puzzle.rows, valueAt(category, 0)).filter((value) => value !== except);
  const struck = (value: number): number => (rows[value] === NONE ? 1 << row : ways.allRows & ~open[value]);
  return { at, premises: new Map(values.map((value) => [value, struck(value)])) };
}

function byValue(ways: Ways, at: Moment, value: number): Reason {
  return { at, premises: new Map([[value, ways.allRows & ~at.open[value]]]) };
}

export function explain(ways: Ways, fact: Fact, at = fact.at): Reason {
  switch (fact.type) {
    case "excluded":
      return byClue(ways, at, fact.clue, fact.value, ways.allRows ^ (1 << fact.row));
    case "onlyRow": {
      // The clue that struck its last rows is named in the move's own sentence, which saves a step.
      const clue = lastExclusion(fact.at, fact.value)?.clue;
      if (clue === undefined) return byValue(ways, at, fact.value);
      return byClue(ways, at, clue, fact.value, 1 << fact.row);
    }
    case "onlyValue":
      return byCell(ways, at, categoryOf(fact.value), fact.row, fact.value);
    case "guess":
      return byValue(ways, at, fact.value);
    case "noWay":
      return byClue(ways, at, fact.clue, fact.value);
    case "noValue":
      return byCell(ways, at, fact.category, fact.row);
  }
}

/** Simplifies a reason for a reader who has a later table before them, which may show what took exclusions before. */
export function restate(ways: Ways, fact: Fact, reason: Reason, rows: Int8Array): Reason {
  const at = momentOf(ways, rows);
  const isLast = fact.isMove && countRows(at.open[fact.value]) === 1;
  if (isLast) return byValue(ways, at, fact.value);
  for (const [value, struck] of reason.premises) {
    for (const row of rowsIn(at.open[value] & struck))
      at.causes[slotOf(value, row)] = reason.at.causes[slotOf(value, row)];
    at.open[value] &= ~struck;
  }
  // Anything follows from a table that already clashes, so there the first reason is the true one.
  const { clue } = reason;
  const clashes =
    fact.type === "noWay"
      ? [...reason.premises.keys()].some((value) => at.open[value] === 0)
      : clue !== undefined && !ways.exists(clue, at.open);
  return clashes ? reason : explain(ways, fact, at);
}

/** The earlier facts that gave these premises. A placed value rests on its placing alone. */
export function causesOf({ at: { rows, causes }, premises }: Reason): Fact[] {
  return [...premises].flatMap(([value, struck]) =>
    (rows[value] === NONE ? rowsIn(struck) : [rows[value]]).flatMap(
      (row) => causes[slotOf(value, row)] ?? [],
    ),
  );
}
