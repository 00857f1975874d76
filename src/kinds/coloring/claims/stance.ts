/** Whether a sentence asserts a colour, tries it, doubts it or takes it back. */
import { NO_FAULT, REJECTION, TRIAL } from "../../mood.js";

const CONDITION = /\b(?:if|would|were|otherwise|hypothetically)\b/;
const DOUBT =
  /\b(?:whether|maybe|perhaps|might|either|unless|for (?:example|instance)|e\.g|(?:check|see|verify) if|options?:|alternatively|(?:earlier|previously|initially|originally),? (?:i|we)|(?:can't|not|cannot) have (?:both|vertex|v?\d+(?= ?=))|instead of|rather than)\b/;
const CORRECTION = /\b(?:wait|but|instead|actually|change|switch|recolou?r|reassign|no,)/;
const OBJECTION =
  /^[, ]{0,2}but (?!(?:we |i |let's )?(?:(?:need to|should|must|have to) )?(?:ensure|check|verify|make sure)|we can)|^\W{0,4}(?:no[,.!]|wait|nope|oops)|\bbut (?:wait|no\b|that|this|then)|\b(?:clash|fails?\b|not ok)/;
const REASON = /\b(?:since|because|as)\b/;

/** Whether the words after a phrase take it back. */
export function isRejected(after: string): boolean {
  if (after.length < 2) return false;
  const words = after.split(REASON, 1)[0].replace(NO_FAULT, "");
  return REJECTION.test(words) || OBJECTION.test(words);
}

function firstIndex(sentence: string, pattern: RegExp): number {
  const at = sentence.search(pattern);
  return at < 0 ? Infinity : at;
}

/** The offsets from which a sentence is a trial, a condition, in doubt, or a correction. */
export interface Mood {
  trialAt: number;
  conditionAt: number;
  doubtAt: number;
  correctionAt: number;
}

export function moodOf(sentence: string): Mood {
  const conditionAt = firstIndex(sentence, CONDITION);
  return {
    trialAt: Math.min(
      firstIndex(sentence, TRIAL),
      firstIndex(sentence, /\bsay\b|^(?:case|option) \w\b/),
      conditionAt,
    ),
    conditionAt,
    doubtAt: sentence.endsWith("?") ? 0 : firstIndex(sentence, DOUBT),
    correctionAt: firstIndex(sentence, CORRECTION),
  };
}
