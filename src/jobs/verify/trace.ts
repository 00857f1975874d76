/** The `trace` task and `step`: a reply's lines as moves. */
import { closingTag, marksFromEnd } from "../../replies/marks.js";
import { afterReasoning, replyOf } from "../../replies/reply.js";
import type { Reason, StepResult, TraceStep } from "../../types.js";
import type { Scene } from "../scene.js";
import type { Judgement } from "./answers.js";
import { type Outcome, Play } from "./play.js";

/** Only a line with one of these can be a step, and the rest are passed over unread. */
const STEP_LIKE = /^(?=.*(?:\d|undo)).+/gim;

function linesOf(text: string): string[] {
  return text.match(STEP_LIKE) ?? [];
}

/** Moves inside the last answer tags are the trace, and any outside them only a draft. */
function tracedLines(text: string, play: Play): string[] {
  const previousMark = marksFromEnd(text);
  let mark = /<answer>/i.test(text) ? previousMark() : undefined;
  while (mark && mark.type !== "tag") mark = previousMark();
  const close = mark ? closingTag(text, mark.start, text.length) : -1;
  const tagged = mark && close >= 0 ? linesOf(text.slice(mark.start, close)) : [];
  return tagged.some((line) => play.isStep(line)) ? tagged : linesOf(text);
}

function placeOf(steps: TraceStep[], test: (step: TraceStep) => boolean): number | null {
  return steps.findIndex(test) + 1 || null;
}

export function judgeTrace(scene: Scene, text: string): Judgement {
  const play = new Play(scene);
  const steps: TraceStep[] = [];
  let fault: Reason | undefined;
  for (const line of tracedLines(text, play)) {
    const outcome = play.take(line);
    if (!outcome) continue;
    const { legal, reason, solvable, justified } = outcome;
    const step = { text: line.trim().toWellFormed(), legal, solvable };
    steps.push(justified === undefined ? step : { ...step, justified });
    if (!legal) fault ??= reason;
    play.labelling = fault === undefined;
  }
  if (steps.length === 0) fault = "no_answer";
  else if (!play.solved) fault ??= play.solvable === false ? "dead_end" : "incomplete";
  return {
    reason: fault ?? "ok",
    answer: steps.length === 0 ? null : scene.puzzle.format(play.state),
    marked: steps.length > 0,
    more: {
      steps,
      first_illegal: placeOf(steps, ({ legal }) => !legal),
      first_dead_end: placeOf(steps, ({ solvable }) => solvable === false),
    },
  };
}

function refusal(reason: Reason): Outcome {
  return { legal: false, reason, solvable: null };
}

/** A turn may think aloud. Its move is its one step, or the one after its last `Move:`. */
function playTurn(play: Play, text: string): Outcome {
  const cued = [...text.matchAll(/\b(?:move|answer)[*_ ]{0,4}:(.*)/gi)].at(-1)?.[1];
  const steps = (cued !== undefined && play.isStep(cued) ? [cued] : tracedLines(text, play)).filter((line) =>
    play.isStep(line),
  );
  if (steps.length > 1) return refusal("multiple_moves");
  return (
    (steps.length === 1 && play.take(steps[0])) || refusal(text.trim() === "" ? "no_answer" : "unparsable")
  );
}

export function playStep(scene: Scene, move: unknown): StepResult {
  const { puzzle, kind, fields } = scene;
  const play = new Play(scene);
  const turn = replyOf(move, {}).turns.at(-1);
  const text = turn ? afterReasoning(turn, false) : "";
  const { justified, ...outcome } = text === undefined ? refusal("truncated") : playTurn(play, text);
  const row = {
    ...(typeof fields.id === "string" ? { id: fields.id } : {}),
    kind: kind.name,
    problem: puzzle.text,
    state: puzzle.format(play.state),
    path: play.path.map((state) => puzzle.format(state)),
  };
  return { ...outcome, solved: play.solved, ...(justified === undefined ? {} : { justified }), row };
}
