/** A state's proof, held to the label that the kernel gave it. */
import { FinestepError } from "../errors.js";
import type { Proof, ProofGoal } from "../kinds/kind.js";
import type { ParsedRecord } from "./load.js";

/** Gives undefined when the texts would pass `maxChars`. */
export function proveLabel(
  { search, puzzle, state }: ParsedRecord,
  solvable: boolean,
  maxChars: number,
  goal?: ProofGoal,
): Proof | undefined {
  const fault = puzzle.fault(state) && search.wording.obstacle(puzzle, state);
  if (fault && fault.length > maxChars) return undefined;
  const proof = fault
    ? [{ type: "clash", move: null, text: fault }]
    : search.prove(puzzle, state, maxChars, goal);
  if (proof && (proof[proof.length - 1].type !== "clash") !== solvable)
    throw new FinestepError(
      "internal",
      `a proof contradicts the label of ${puzzle.format(state)} in ${puzzle.text}`,
    );
  return proof;
}
