/** The `trace` task and `step`: a reply's lines as moves. */
import { closingTag } from "../../replies/marks.js";
import { afterReasoning, replyOf } from "../../replies/reply.js";
import { MOST_LINE_LENGTH } from "../../replies/steps.js";
import type { Reason, StepResult, TraceStep } from "../../types.js";
import type { Scene } from "../scene.js";
import type { Judgement } from "./answers.js";
import { type Outcome, Play } from "./play.js";

/** Only such a line can be a step, and the rest are passed over unread. */
const STEP_LIKE = /^(?=.*[\d=])(?=.*[-=:<>\\→←⇒↦＝：]).+|^.*undo.*/gim;
const LAST_TAG = /^.*<answer>/is;
const MOVE_CUE = /^.*\b(?:move|answer)[*_ ]{0,4}:([^\n]*)/is;
/** Bounds on those lines, so that a reply that loops costs little time and gives a verdict of a sane size. */
const MOST_LINES = 20_000;
const MOST_CHARACTERS = 2 ** 20;

interface Script {
  lines: string[];
  isCut: boolean;
}

function linesOf(text: string): Script {
  const lines: string[] = [];
  let characters = 0;
  for (const [line] of text.matchAll(STEP_LIKE)) {
    if (line.length > MOST_LINE_LENGTH) continue;
    characters += line.length;
    if (lines.length === MOST_LINES || characters > MOST_CHARACTERS) return { lines, isCut: true };
    lines.push(line);
  }
  return { lines, isCut: false };
}

/** Moves inside the last answer tags are the trace, and any outside them only a draft. */
function scriptOf(text: string, play: Play): Script {
  const rest = text.slice(LAST_TAG.exec(text)?.[0].length ?? text.length);
  const tagged = linesOf(rest.slice(0, Math.max(0, closingTag(rest))));
  return tagged.isCut || tagged.lines.some((line) => play.stepsIn(line) > 0) ? tagged : linesOf(text);
}

function placeOf(steps: TraceStep[], test: (step: TraceStep) => boolean): number | null {
  return steps.findIndex(test) + 1 || null;
}

export function judgeTrace(scene: Scene, text: string): Judgement {
  const play = new Play(scene);
  const steps: TraceStep[] = [];
  let fault: Reason | undefined;
  const { lines, isCut } = scriptOf(text, play);
  for (const line of lines) {
    const outcome = play.take(line);
    if (!outcome) continue;
    const { legal, reason, solvable, justified } = outcome;
    const step = { text: line.trim().toWellFormed(), legal, solvable };
    steps.push(justified === undefined ? step : { ...step, justified });
    if (!legal) fault ??= reason;
    play.labelling = fault === undefined;
  }
  if (isCut) fault ??= "truncated";
  else if (steps.length === 0) fault = "no_answer";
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
  const cued = MOVE_CUE.exec(text)?.[1];
  const { lines, isCut } =
    cued !== undefined && play.stepsIn(cued) > 0 ? { lines: [cued], isCut: false } : scriptOf(text, play);
  let step: string | undefined;
  for (const line of lines) {
    const count = play.stepsIn(line);
    if (count > (step === undefined ? 1 : 0)) return refusal("multiple_moves");
    if (count === 1) step = line;
  }
  if (isCut) return refusal("truncated");
  return play.take(step ?? "") ?? refusal(text.trim() === "" ? "no_answer" : "unparsable");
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
