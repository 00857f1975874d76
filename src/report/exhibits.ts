/** Works out what to show of a wrong reply: its puzzle with the fault marked, a sentence on it, and its text. */

import { Scene } from "../jobs/scene.js";
import { Play } from "../jobs/verify/play.js";
import type { Blame, Drawing } from "../kinds/drawing.js";
import type { Fields } from "../kinds/kind.js";
import { isSearchKind } from "../kinds/registry.js";
import type { StepKind, Steps } from "../kinds/step-kind.js";
import { isFields } from "../kinds/values.js";
import { numberedLines } from "../replies/numbered.js";
import { afterReasoning } from "../replies/reasoning.js";
import { repliesOf } from "../replies/reply.js";
import { readStep } from "../replies/steps.js";
import { searchRecord } from "../rows/record.js";
import { SETTINGS } from "./measures.js";
import { ifReadable, type Row, scalar } from "./verdicts.js";

export interface Exhibit {
  pictures: { caption: string; drawing: Drawing }[];
  remarks: (string | undefined)[];
  /** What the reply says that is wrong, where no picture can mark it. */
  claim?: string;
  /** Whether the pictures or the claim show what was graded. */
  hasAnswer?: boolean;
}

function exhibit(scene: Scene, caption: string, state: unknown, blame: Blame<unknown> = {}): Exhibit {
  const { kind, puzzle } = scene;
  return {
    pictures: [{ caption, drawing: kind.drawing(puzzle, state, blame) }],
    remarks: [kind.wording.obstacle(puzzle, state)],
  };
}

/** Nothing where `answer` is the start of a text that could not be read. */
function answerOf({ puzzle }: Scene, { answer, reason }: Fields): unknown {
  if (typeof answer !== "string" || reason === "unparsable") return undefined;
  return ifReadable(() => puzzle.parseState(answer, "answer"));
}

function stateExhibit(scene: Scene, { solvable }: Fields): Exhibit {
  const label = typeof solvable === "boolean" ? `, which is ${solvable ? "solvable" : "unsolvable"}` : "";
  return exhibit(scene, scene.hasState ? `The state${label}` : `The puzzle${label}`, scene.state);
}

function checkExhibit(scene: Scene, verdict: Fields): Exhibit {
  const shown = stateExhibit(scene, verdict);
  if (verdict.reason !== "wrong_label") return shown;
  const claim = `The reply chose ${verdict.solvable ? "(B), unsolvable" : "(A), solvable"}.`;
  const solution = verdict.solvable ? scene.solve(scene.state) : undefined;
  const pictures = solution === undefined ? [] : exhibit(scene, "A solution from it", solution).pictures;
  const remarks = [
    shown.remarks[0] ??
      (verdict.solvable ? undefined : "It breaks no rule, but no moves lead from it to a solution."),
  ];
  // The first picture has what the two share, such as the clues.
  const proof = pictures.map(({ caption, drawing }) => ({
    caption,
    drawing: drawing.filter((part) => !("lines" in part)),
  }));
  return { pictures: [...shown.pictures, ...proof], remarks, claim, hasAnswer: true };
}

function solveExhibit(scene: Scene, verdict: Fields): Exhibit {
  const answer = answerOf(scene, verdict);
  if (answer === undefined) return stateExhibit(scene, {});
  const unfinished = verdict.reason === "incomplete";
  return { ...exhibit(scene, "The answer", answer, { unfinished }), hasAnswer: true };
}

const TRANSITION_FAULTS = new Map<unknown, string>([
  ["invalid_move", "The answer is not one legal move on from the state."],
  ["multiple_moves", "The answer is several moves on."],
  ["unsolvable_child", "The answer is the child that the prompt showed to be unsolvable."],
  ["dead_end", "The move is legal, but leaves no solution."],
  ["backtracking_failure", "The answer should have been the parent."],
  ["sibling", "The answer is another child of the parent, and should have been the parent itself."],
]);

function transitionExhibit(scene: Scene, verdict: Fields): Exhibit {
  const shown = stateExhibit(scene, verdict);
  const answer = answerOf(scene, verdict);
  if (answer === undefined) return shown;
  const parent = verdict.solvable === false ? scene.states.parent : undefined;
  const caption = `The answer, against the ${parent === undefined ? "state" : "parent"}`;
  const { pictures, remarks } = exhibit(scene, caption, answer, { since: parent ?? scene.state });
  const claim = TRANSITION_FAULTS.get(verdict.reason);
  return { pictures: [...shown.pictures, ...pictures], remarks, claim, hasAnswer: true };
}

/** Replays up to the first illegal step, or else to the move into the dead end that the trace never left. */
function traceExhibit(scene: Scene, verdict: Fields): Exhibit {
  const steps = Array.isArray(verdict.steps) ? verdict.steps.filter(isFields) : [];
  const illegal = steps.findIndex(({ legal }) => legal === false);
  const fatal = verdict.reason === "dead_end" ? steps.findLastIndex(({ solvable }) => solvable) + 1 : -1;
  const at = illegal >= 0 ? illegal : fatal;
  if (!steps[at]) return solveExhibit(scene, verdict);
  const texts = steps.map(({ text }) => `${scalar(text)}`);
  const play = new Play(scene);
  play.labelling = false;
  for (const text of texts.slice(0, at)) play.take(text);
  const step = readStep(texts[at], scene.kind, scene.puzzle, play.state);
  const next = step === "undo" ? undefined : step?.state;
  const { pictures, remarks } =
    next === undefined
      ? exhibit(scene, `Before step ${at + 1}`, play.state)
      : exhibit(scene, `After step ${at + 1}`, next, { since: play.state });
  const what = illegal >= 0 ? "is illegal" : "leaves no solution";
  return { pictures, remarks, claim: `Step ${at + 1}, “${texts[at]}”, ${what}.`, hasAnswer: true };
}

const EXHIBITS = new Map<unknown, (scene: Scene, verdict: Fields) => Exhibit>([
  ["solve", solveExhibit],
  ["check", checkExhibit],
  ["transition", transitionExhibit],
  ["trace", traceExhibit],
]);

function stepsExhibit(kind: StepKind, steps: Steps, row: Row): Exhibit {
  const { first_wrong: first } = row.fields;
  const wrong = typeof first === "number" && first - 1 in steps.gold() ? first : undefined;
  const reply = replyText(row) ?? "";
  const said = wrong && numberedLines(afterReasoning(reply, false) ?? "", wrong)[wrong - 1].join(" ");
  return {
    pictures: [
      {
        caption: steps.length > 0 ? "The right results" : "The question",
        drawing: kind.drawing(steps, wrong),
      },
    ],
    remarks: [`The right answer is ${steps.answer}.`],
    claim: wrong ? `The first wrong step is ${wrong}${said ? `: “${said}”` : "."}` : undefined,
  };
}

export function exhibitOf(row: Row): Exhibit | undefined {
  const { record, task, fields } = row;
  if (!record) return undefined;
  const { kind, problem } = record;
  return ifReadable(() =>
    isSearchKind(kind)
      ? (EXHIBITS.get(task) ?? stateExhibit)(new Scene(searchRecord(record), SETTINGS), fields)
      : stepsExhibit(kind, kind.parse(problem), row),
  );
}

/** With the reasoning that `eval` keeps apart, where there is nothing else. */
export function replyText({ fields, record }: Row): string | undefined {
  const found = ifReadable(() => repliesOf(record?.fields ?? fields));
  const reply = found?.replies[found.isList ? Number(fields.sample) : 0];
  const text = reply?.turns.map((turn) => turn.text).join("\n\n");
  return text?.trim() === "" && typeof fields.reasoning === "string" ? `<think>${fields.reasoning}` : text;
}
