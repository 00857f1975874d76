/** An item of Reasoning Gym's `multi_step_reasoning`: a question and its final answer, with nothing for each step. */
import { badRow, quote } from "../../errors.js";
import type { Fields } from "../kind.js";
import type { Steps } from "../series.js";
import { textOf } from "../values.js";
import { fingerprintOf } from "./chain.js";
import { canonicalNumber, numberCandidates } from "./reader.js";

export const PUBLISHED = "chain published ";

const INTEGER = /^-?\d{1,100}$/;

/** Percent-encoding, with `+` for a space, keeps the question on one line of plain ASCII. */
function textFor(question: string, answer: string): string {
  const encoded = encodeURIComponent(question.toWellFormed()).replaceAll("'", "%27").replaceAll("%20", "+");
  return `${PUBLISHED}${canonicalNumber(answer)} ${encoded}`;
}

export function publishedText({ question, answer }: Fields): string {
  const given = Number.isSafeInteger(answer) ? String(answer) : textOf(answer ?? undefined, "answer").trim();
  if (!INTEGER.test(given)) throw badRow("answer", `expected a whole number, not ${quote(given)}`);
  // Grading needs no question, so a rollout may leave it out.
  return textFor(textOf(question ?? "", "question"), given);
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text.replaceAll("+", " "));
  } catch {
    throw badRow("problem", "the question of a published chain is not validly percent-encoded");
  }
}

export function readPublished(given: string): Steps {
  const [answer, encoded = "", extra] = given.slice(PUBLISHED.length).split(" ", 3);
  if (!INTEGER.test(answer) || extra !== undefined)
    throw badRow(
      "problem",
      "expected a published chain's answer, a whole number, and then its encoded question",
    );
  const question = decoded(encoded);
  const text = textFor(question, answer).trimEnd();
  return {
    text,
    answer: canonicalNumber(answer),
    length: 0,
    rules: "Work through the steps in order.",
    candidates: numberCandidates,
    fingerprint: () => fingerprintOf(text),
    question() {
      if (question === "") throw badRow("question", "is missing");
      return question;
    },
    gold: () => [],
    working: () => [],
    slipped: () => [],
    judge: () => [],
    stated: () => undefined,
    judgeResults: () => [],
    sources: () => [],
  };
}
