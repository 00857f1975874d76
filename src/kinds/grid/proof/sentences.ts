/** The words of a proof's steps. None has `=`, or a colon after a clue's number, since that would read as a move. */

import type { ProofStep } from "../../../types.js";
import { listed, trialText } from "../../phrases.js";
import { fullNameOf, NONE, nameOf } from "../table.js";
import type { Clash, Exclusion, Moment, Placing } from "./notes.js";
import type { Premises, Reason } from "./reasons.js";
import { countRows, rowsIn, type Ways } from "./ways.js";

function listRows({ puzzle }: Ways, rows: number): string {
  return rowsIn(rows)
    .map((row) => nameOf(puzzle.problem, row))
    .join(" or ");
}

/** Says where a value is, or is not, whichever is shorter. */
function describe(ways: Ways, at: Moment, value: number, struck: number): string {
  const name = fullNameOf(ways.puzzle.problem, value);
  const left = ways.allRows & ~struck;
  if (at.rows[value] !== NONE && countRows(left) === 1) return `${name} is at ${listRows(ways, left)}`;
  if (countRows(struck) <= countRows(left)) return `${name} is not at ${listRows(ways, struck)}`;
  return `${name} can only be at ${listRows(ways, left)}`;
}

function since(ways: Ways, at: Moment, premises: Premises): string {
  const parts = [...premises].map(([value, struck]) => describe(ways, at, value, struck));
  return parts.length === 0 ? "" : `, since ${listed(parts, "and")}`;
}

/** Writes as one step the rows that one clue has struck from one value in one round. */
export function writeExclusions(
  ways: Ways,
  facts: readonly Exclusion[],
  reasons: readonly Reason[],
): ProofStep {
  const [{ clue, value }] = facts;
  const [{ at }] = reasons;
  const premises: Premises = new Map();
  for (const [other, rows] of reasons.flatMap((reason) => [...reason.premises]))
    premises.set(other, rows | (premises.get(other) ?? 0));
  const struck = facts.reduce((rows, { row }) => rows | (1 << row), 0);
  const text = `By clue ${clue + 1}, ${describe(ways, at, value, struck)}${since(ways, at, premises)}.`;
  return { type: "excluded", move: null, text };
}

export function writeFact(ways: Ways, fact: Placing | Clash, { at, clue, premises }: Reason): ProofStep {
  const { puzzle } = ways;
  const { problem } = puzzle;
  const because = since(ways, at, premises);
  const clash = (text: string): ProofStep => ({ type: "clash", move: null, text: `${text}${because}.` });
  if (fact.type === "noWay") return clash(`There is no way to meet clue ${fact.clue + 1}`);
  const row = nameOf(problem, fact.row);
  if (fact.type === "noValue")
    return clash(`Nothing is left for ${row} under ${problem.categories[fact.category].name}`);

  const name = fullNameOf(problem, fact.value);
  const { move } = puzzle.play(puzzle.start, undefined, [[fact.value, fact.row]]);
  if (fact.type === "guess") {
    const rows = rowsIn(fact.at.open[fact.value]);
    const options = rows.map((one) => nameOf(problem, one));
    const reason = rows.length < puzzle.rows ? "the others are taken or ruled out" : undefined;
    return {
      type: "guess",
      move,
      text: trialText(`the row of ${name}`, options, rows.indexOf(fact.row), reason),
    };
  }
  const forced = (text: string): ProofStep => ({ type: "forced", move, text });
  if (clue !== undefined) return forced(`By clue ${clue + 1}, ${name} must be at ${row}${because}.`);
  if (premises.has(fact.value))
    return forced(`Only ${row} is left for ${name}, since the other rows are taken.`);
  return forced(`Only ${name} is left for ${row}${because}.`);
}
