/** The format prm for a rollout: the model's own words, cut into steps at its claims. */
import { badRow } from "../../errors.js";
import type { Claim, Verdict } from "../../types.js";
import { hasWrongAnswer, type Reading } from "./reading.js";

/** Matches the rest of a claim's sentence or line. */
const REST = /^.*?(?:[.!?;] +|\n+)/s;
/** Matches the markup and punctuation that close a claim. */
const CLOSING = /^[*_`$,)\]}]*/;

export interface OwnSteps {
  completions: string[];
  labels: boolean[];
}

/** A false trial may be sound reasoning, as in a proof by contradiction, so it gets no label. */
function labelOf(claim: Claim, { isFalse }: Reading): boolean | undefined {
  if (isFalse(claim)) return claim.assumed ? undefined : false;
  return claim.valid === true || undefined;
}

/** A claim without a label ends no step, and so goes with the next. The text after the last claim goes with that. */
export function cutAtClaims(reading: Reading): OwnSteps {
  const { text, claims } = reading;
  const steps: OwnSteps = { completions: [], labels: [] };
  let at = 0;
  for (const [index, claim] of claims.entries()) {
    const label = labelOf(claim, reading);
    if (label === undefined) continue;
    const gap = text.slice(claim.end, claims[index + 1]?.start);
    const end = claim.end + ((REST.exec(gap) ?? CLOSING.exec(gap))?.[0].length ?? 0);
    if (end <= at) steps.labels[steps.labels.length - 1] &&= label;
    else {
      steps.completions.push(text.slice(at, end));
      steps.labels.push(label);
      at = end;
    }
  }
  if (at > 0) steps.completions[steps.completions.length - 1] += text.slice(at);
  return steps;
}

/** A trace has no answer apart from its steps, and an unmarked fragment is only where the working stopped. */
function endsInWrongAnswer(verdict: Verdict): boolean {
  const { task, well_formed, reason } = verdict;
  const isFragment = !well_formed && (reason === "incomplete" || reason === "wrong_numbers");
  return hasWrongAnswer(verdict) && task !== "trace" && !isFragment;
}

/** The last step holds the answer, so it is false if that is wrong. Throws a row error if nothing has a label. */
export function labelOwnSteps(reading: Reading): OwnSteps {
  const { text, verdict, isReadToEnd } = reading;
  if (!isReadToEnd)
    throw badRow("completion", "is past the limits of annotate, so its steps cannot all be labelled");
  const { completions, labels } = cutAtClaims(reading);
  const isWrong = endsInWrongAnswer(verdict);
  if (labels.length === 0 && !isWrong && !verdict.correct)
    throw badRow("completion", "has neither a claim nor an answer that can be labelled");
  if (labels.length === 0) return { completions: [text.toWellFormed()], labels: [!isWrong] };
  if (isWrong) labels[labels.length - 1] = false;
  return { completions: completions.map((step) => step.toWellFormed()), labels };
}
