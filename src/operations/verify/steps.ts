/** Judges a reply to a series of steps: its final answer, and each of its `Step N:` lines. */
import { plainText, withoutStruck } from "../../kinds/markup.js";
import type { Steps } from "../../kinds/series.js";
import type { AnswerForm } from "../../replies/candidates.js";
import { findAnswer } from "../../replies/finder.js";
import { numberedLines } from "../../replies/numbered.js";
import type { Verdict } from "../../types.js";
import { type Judge, judged, unread } from "./answers.js";

/** An answer may come after a line of working. */
const ANSWER_SPAN = 200;

function stepColumns(steps: Steps, text: string): Partial<Verdict> {
  if (steps.length === 0) return { first_wrong: null, chain_steps: null };
  const verdicts = steps.judge(numberedLines(withoutStruck(text), steps.length));
  const wrong = verdicts.findIndex(({ correct }) => correct === false);
  const progress = verdicts.filter(({ correct }) => correct).length / verdicts.length;
  return { progress, first_wrong: wrong < 0 ? null : wrong + 1, chain_steps: verdicts };
}

export function stepsJudge(steps: Steps): Judge {
  const form: AnswerForm<string> = {
    cue: "solution",
    type: "number",
    span: ANSWER_SPAN,
    plain: plainText,
    candidates: steps.candidates,
    same: Object.is,
    isDraft: () => false,
  };
  return (text) => {
    const found = findAnswer(text, form);
    const more = stepColumns(steps, text);
    if (found.fault) return unread(found, more);
    const reason = found.value === steps.answer ? "ok" : "wrong_value";
    return judged(found, reason, found.value.slice(0, ANSWER_SPAN), more);
  };
}
