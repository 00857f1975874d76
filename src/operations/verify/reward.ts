/** The one rule for what training pays, which asks more of a reply than being correct. */
import { isClosing } from "../../replies/stance.js";
import type { Withheld } from "../../types.js";
import type { Judgement } from "./answers.js";

export interface Terms {
  /** Whether the answer could have been guessed or copied. A solution or a trace proves itself. */
  isGuessable: boolean;
  strict: boolean;
}

/** Why a correct reply earns nothing, or `null` if it is paid. */
export function whyWithheld(
  { marked, context, more }: Judgement,
  isCut: boolean,
  { isGuessable, strict }: Terms,
): Withheld | null {
  if (isCut) return "truncated";
  if (isGuessable && !(context?.alone || (marked && isClosing(context?.after ?? "")))) return "uncommitted";
  if (more?.keeps_solvable === false) return "dead_end";
  return strict && !marked ? "unmarked" : null;
}
