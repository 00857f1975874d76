/** The kernels, as a prover for states of the row's own puzzle. */
import { badRow } from "../../errors.js";
import { Scene } from "../../jobs/scene.js";
import { searchSettings } from "../../jobs/settings.js";
import { stateQuarry } from "../../jobs/verify/answers.js";
import { isSearchKind } from "../../kinds/registry.js";
import { findAnswer } from "../../replies/finder.js";
import { readAnyRecord, searchRecord } from "../../rows/record.js";
import type { SearchOptions } from "../../types.js";
import type { Tool } from "./tool.js";

/** Takes any notation that an answer may have, and that of a row's `state`. */
function stateIn(text: string, scene: Scene): unknown {
  const { puzzle } = scene;
  // The prompt of `solve` shows only the start.
  if (text.trim() === "") return scene.usualTask === "solve" ? puzzle.start : scene.state;
  const { deadChild, parent } = scene.states;
  const known = [deadChild, scene.state, parent, puzzle.start].filter((shown) => shown !== undefined);
  const found = findAnswer(`Next state:\n${text}`, stateQuarry(scene, known));
  return found.fault ? puzzle.parseState(text, "state") : found.value;
}

function prove(scene: Scene, state: unknown): string {
  const { kind, puzzle } = scene;
  if (puzzle.fault(state))
    return `unsolvable: it breaks a rule. ${kind.wording.obstacle(puzzle, state) ?? ""}`.trim();
  scene.requireSearch();
  const solution = scene.solve(state);
  if (solution !== undefined)
    return `solvable. It leads to this solution:\n${kind.wording.solution(puzzle, solution)}`;
  scene.renewBudget();
  return scene.isSolvable(state) === null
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
      const record = readAnyRecord(row, settings);
      if (!isSearchKind(record.kind)) throw badRow("solver", "this kind of problem has no states to search");
      const scene = new Scene(searchRecord(record), settings);
      return prove(scene, stateIn(text, scene));
    },
  };
}
