/** The kernels, as a prover for states of the row's own puzzle. */
import { badRow } from "../../errors.js";
import { stateForm } from "../../operations/verify/answers.js";
import { searchSettings } from "../../options/settings.js";
import { findAnswer } from "../../replies/finder.js";
import { Position } from "../../rows/position.js";
import { readRecord } from "../../rows/record.js";
import type { SearchOptions } from "../../types.js";
import type { Tool } from "./tool.js";

/** Takes any notation that an answer may have, and that of a row's `state`. */
function stateIn(text: string, position: Position): unknown {
  const { puzzle } = position;
  // The prompt of `solve` shows only the start.
  if (text.trim() === "") return position.usualTask === "solve" ? puzzle.start : position.state;
  const { deadChild, parent } = position.states;
  const known = [deadChild, position.state, parent, puzzle.start].filter((shown) => shown !== undefined);
  const found = findAnswer(`Next state:\n${text}`, stateForm(position, known));
  return found.fault ? puzzle.parseState(text, "state") : found.value;
}

function prove(position: Position, state: unknown): string {
  const { wording, puzzle } = position;
  if (puzzle.fault(state))
    return `unsolvable: it breaks a rule. ${wording.obstacle(puzzle, state) ?? ""}`.trim();
  position.requireSearchable();
  const solution = position.solve(state);
  if (solution !== undefined)
    return `solvable. It leads to this solution:\n${wording.solution(puzzle, solution)}`;
  position.renewBudget();
  return position.isSolvable(state) === null
    ? "unknown: the search ran out of its budget."
    : "unsolvable: it breaks no rule, but no solution can be reached from it.";
}

export function solver(options: SearchOptions): Tool {
  const settings = searchSettings({ ...options, map: undefined });
  return {
    description:
      "Decides by exact search whether a state of this puzzle is solvable, and if so gives a solution.",
    parameter: {
      name: "state",
      description:
        "The state, written as in the question. Leave it out for the state that the question is about.",
      optional: true,
    },

    run(text, row) {
      const record = readRecord(row, settings);
      if (!record.kind.search) throw badRow("solver", "this kind of problem has no states to search");
      const position = new Position(record, settings);
      return prove(position, stateIn(text, position));
    },
  };
}
