/** `audit`: the answers and step labels that a row stores, judged as a model's would be. */

import { badRow, quote } from "../../errors.js";
import type { Fields } from "../../kinds/kind.js";
import type { Steps } from "../../kinds/series.js";
import { isFields, isGiven, listOf, scalarText, textOf } from "../../kinds/values.js";
import type { VerifySettings } from "../../options/settings.js";
import { numberedLines } from "../../replies/numbered.js";
import { labelOf, Play } from "../../rows/play.js";
import type { Position } from "../../rows/position.js";
import type { PuzzleRecord } from "../../rows/record.js";
import type { Reason } from "../../types.js";
import { readReplies } from "../annotate/reading.js";
import { cutAtClaims } from "../annotate/stepwise.js";
import type { Judge } from "../verify/answers.js";
import { stepsJudge } from "../verify/steps.js";
import { verifyRecord } from "../verify/worker.js";

export type AnswerFinding = "wrong_answers" | "wrong_labels" | "undecided";

/** A stored answer that cannot be read or judged is not reported as wrong. */
const NO_FAULT: Reason[] = ["ok", "no_answer", "unparsable", "truncated", "budget"];
/** Beside a puzzle with a search, such a number is a target or a count of solutions. */
const SMALL_NUMBER = /^\d{1,15}$/;

const YES = /^(?:true|yes|1(?:\.0+)?|solvable)$/i;
const NO = /^(?:false|no|0(?:\.0+)?|unsolvable)$/i;

/** The label that a row claims, which a table holds as text. To pass over one that cannot be read would call it right. */
export function parseLabel(value: unknown, column: string): boolean | undefined {
  if (!isGiven(value) || value === "") return undefined;
  const text = scalarText(value).trim();
  if (YES.test(text) || NO.test(text)) return YES.test(text);
  throw badRow(column, `expected a label such as true or false, not ${quote(value)}`);
}

function asReply(answer: unknown): string[] {
  if (typeof answer === "string" || typeof answer === "number") return [`<answer>${answer}</answer>`];
  const isTable = Array.isArray(answer) && answer.flat().every((cell) => typeof cell !== "object");
  return isTable ? asReply(JSON.stringify(answer)) : [];
}

export function solutionFindings(fields: Fields, judge: Judge, takesNumber = false): AnswerFinding[] {
  const { answer, solution, solutions, outputs } = fields;
  const stored = [
    // A verdict's `answer` is the model's.
    isGiven(fields.well_formed) ? undefined : answer,
    solution,
    solutions,
    ...(isFields(outputs) ? [outputs.final, outputs.solution] : []),
  ].filter((value) => takesNumber || typeof value === "object" || !SMALL_NUMBER.test(`${value}`));
  return stored.flatMap(asReply).some((reply) => !NO_FAULT.includes(judge(reply).reason))
    ? ["wrong_answers"]
    : [];
}

/** The `answer` of a Reasoning Gym item is to the item's task. `item` is the row as it was written. */
export function itemFindings(item: Fields, record: PuzzleRecord, settings: VerifySettings): AnswerFinding[] {
  if (!isFields(item.metadata) || isGiven(item.problem) || isGiven(item.well_formed)) return [];
  return asReply(item.answer).flatMap((completion) => {
    const fields = { ...record.fields, completion };
    const [{ reason, task }] = [verifyRecord({ ...record, fields }, { ...settings, thinking: false })].flat();
    return NO_FAULT.includes(reason) ? [] : [task === "check" ? "wrong_labels" : "wrong_answers"];
  });
}

/** The steps of a `prm` row, each with the label that it claims. */
function labelledSteps({ completions, labels }: Fields): [text: string, label: boolean | undefined][] {
  if (!isGiven(completions) || !isGiven(labels)) return [];
  const [texts, claims] = [listOf(completions, "completions"), listOf(labels, "labels")];
  if (texts.length !== claims.length)
    throw badRow("labels", `are ${claims.length}, for ${texts.length} steps`);
  return texts.map((text, index) => [textOf(text, "completions"), parseLabel(claims[index], "labels")]);
}

/** The steps of a row that are moves or results in our notation, unlike a model's own words. */
function notatedSteps(fields: Fields): ReturnType<typeof labelledSteps> {
  return fields.verbatim === true ? [] : labelledSteps(fields);
}

/** A model's own words are annotated again. The last label may also rest on how the reply ended, which the row lacks. */
export function verbatimFindings(record: PuzzleRecord, settings: VerifySettings): AnswerFinding[] {
  const steps = record.fields.verbatim === true ? labelledSteps(record.fields) : [];
  const completion = steps.map(([text]) => text).join("");
  if (completion === "") return [];
  const [reading] = readReplies({ ...record, fields: { ...record.fields, completion } }, settings);
  const { completions, labels } = cutAtClaims(reading);
  const isWrong = steps.some(
    ([text, label], index) =>
      text === completions[index] && label === !labels[index] && (label || index < steps.length - 1),
  );
  return isWrong ? ["wrong_labels"] : [];
}

export function moveFindings(position: Position): AnswerFinding[] {
  const steps = notatedSteps(position.fields);
  if (steps.length === 0) return [];
  position.renewBudget();
  const play = new Play(position);
  return steps.flatMap(([text, label]) => {
    const outcome = play.take(text);
    const truth = outcome && labelOf(outcome);
    if (truth === null) return ["undecided"];
    return truth !== undefined && label === !truth ? ["wrong_labels"] : [];
  });
}

/** The labels of a chain's `prm` row, and the results in its `metadata.steps`. */
export function stepFindings(steps: Steps, fields: Fields): AnswerFinding[] {
  const judge = stepsJudge(steps);
  const truthOf = (text: string): boolean | null | undefined => {
    const lines = numberedLines(text, steps.length);
    const place = lines.findIndex(({ length }) => length > 0);
    if (place >= 0) return steps.judge(lines)[place].correct;
    const { reason, marked } = judge(text);
    return marked ? reason === "ok" : undefined;
  };
  const listed = isFields(fields.metadata) ? fields.metadata.steps : undefined;
  const gold = steps.gold();
  const isWrong =
    notatedSteps(fields).some(([text, label]) => typeof label === "boolean" && truthOf(text) === !label) ||
    (Array.isArray(listed) &&
      gold.length > 0 &&
      (listed.length !== gold.length ||
        gold.some(
          ({ mode, answer }, index) => listed[index]?.mode !== mode || listed[index].answer !== answer,
        )));
  return [...solutionFindings(fields, judge, true), ...(isWrong ? (["wrong_labels"] as const) : [])];
}
