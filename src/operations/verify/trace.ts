/** The `trace` task and `step`: a reply's lines as moves. */
import type { Puzzle } from "../../kinds/kind.js";
import { plainText, withoutStruck } from "../../kinds/markup.js";
import { repliesIn } from "../../replies/containers.js";
import { closingTag } from "../../replies/marks.js";
import { spokenText } from "../../replies/reply.js";
import { isDisowned } from "../../replies/stance.js";
import { MAX_LINE_LENGTH } from "../../replies/steps.js";
import type { Outcome } from "../../rows/play.js";
import { Play } from "../../rows/play.js";
import type { Position } from "../../rows/position.js";
import type { Reason, StepResult, TraceStep } from "../../types.js";
import type { Judgement } from "./answers.js";

/** Only such a line can be a step, and the rest are passed over unread. */
const STEP_LIKE = /^(?=.*[\d=])(?=.*[-=:<>\\→←⇒↦＝：]).+|^.*undo.*/gim;
const LINE_BREAK = /^\r?\n$/;
const LAST_TAG = /^.*<answer>/is;
const MOVE_CUE = /^.*\b(?:move|answer)[*_ ]{0,4}:([^\n]*)/is;
/** Bounds on those lines, so that a reply that loops costs little time and gives a verdict of a sane size. */
const MAX_LINES = 20_000;
const MAX_CHARACTERS = 2 ** 20;

/** What follows a solved trace takes it back within so many characters, if at all. */
const MAX_AFTER = 2 ** 16;

interface ScriptLine {
  text: string;
  /** Its place in the reply. */
  start: number;
}

interface Script {
  lines: ScriptLine[];
  isCut: boolean;
}

function linesOf(reply: string, from = 0, to = reply.length): Script {
  const lines: ScriptLine[] = [];
  let characters = 0;
  for (const { 0: text, index } of reply.slice(from, to).matchAll(STEP_LIKE)) {
    if (text.length > MAX_LINE_LENGTH) continue;
    characters += text.length;
    if (lines.length === MAX_LINES || characters > MAX_CHARACTERS) return { lines, isCut: true };
    lines.push({ text, start: from + index });
  }
  return { lines, isCut: false };
}

/** Moves inside the last answer tags are the trace, and any outside them only a draft. */
function scriptOf(reply: string, play: Play): Script {
  const from = LAST_TAG.exec(reply)?.[0].length ?? reply.length;
  const tagged = linesOf(reply, from, from + (closingTag(reply.slice(from))?.start ?? 0));
  return tagged.isCut || tagged.lines.some(({ text }) => play.stepsIn(text) > 0) ? tagged : linesOf(reply);
}

function placeOf(steps: TraceStep[], test: (step: TraceStep) => boolean): number | null {
  return steps.findIndex(test) + 1 || null;
}

/** How far a trace gets. Only the furthest point counts, so trying costs nothing and repeating gains nothing. */
class Progress {
  /** The length of the whole way. From a dead end it starts at the last solvable state, since undoing is no advance. */
  private way: number | undefined;
  private nearest = Infinity;
  private isUnsettled = false;

  constructor(private readonly puzzle: Puzzle) {}

  /** Takes each legal step, up to the first illegal one. */
  add(from: unknown, to: unknown, { solvable, justified }: Outcome): void {
    this.isUnsettled ||= solvable === null;
    if (!solvable) return;
    this.way ??= this.puzzle.remaining(justified ? to : from);
    this.nearest = Math.min(this.nearest, this.puzzle.remaining(to));
  }

  /** `null` when the budget ran out on a trace that never reached a solution. */
  get share(): number | null {
    if (this.nearest === 0) return 1;
    if (this.isUnsettled) return null;
    return this.way ? Math.max(0, this.way - this.nearest) / this.way : 0;
  }
}

export function judgeTrace(position: Position, written: string): Judgement {
  const reply = withoutStruck(written);
  const play = new Play(position);
  const progress = new Progress(position.puzzle);
  const steps: TraceStep[] = [];
  let fault: Reason | undefined;
  /** Where the last step ends. */
  let end = 0;
  let isSolved = false;
  const { lines, isCut } = scriptOf(reply, play);
  for (const { text, start } of lines) {
    // A recap stands apart from the trace. Right below the last move, a line is one move too many.
    if (isSolved && !LINE_BREAK.test(reply.slice(end, start)) && play.repeats(text)) continue;
    const from = play.state;
    const outcome = play.take(text);
    if (!outcome) continue;
    const { legal, reason, solvable, justified } = outcome;
    const step = { text: text.trim().toWellFormed(), legal, solvable };
    steps.push(justified === undefined ? step : { ...step, justified });
    if (!legal) fault ??= reason;
    if (fault === undefined) progress.add(from, play.state, outcome);
    play.labelling = fault === undefined;
    isSolved = solvable === true && play.solved;
    end = start + text.length;
  }
  const after = isSolved ? plainText(reply.slice(end, end + MAX_AFTER)) : "";
  if (isCut) fault ??= "truncated";
  else if (steps.length === 0 || isDisowned(after, true)) fault = "no_answer";
  else if (!play.solved) fault ??= play.solvable === false ? "dead_end" : "incomplete";
  return {
    reason: fault ?? "ok",
    answer: steps.length === 0 ? null : position.puzzle.format(play.state),
    // A trace of only `undo` lines does not show that the model knows the notation.
    marked: steps.some(({ justified }) => justified === undefined),
    context: { before: "", after, alone: false },
    more: {
      progress: progress.share,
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
    cued !== undefined && play.stepsIn(cued) > 0
      ? { lines: [{ text: cued }], isCut: false }
      : scriptOf(text, play);
  let step: string | undefined;
  for (const { text: line } of lines) {
    const count = play.stepsIn(line);
    if (count > (step === undefined ? 1 : 0)) return refusal("multiple_moves");
    if (count === 1) step = line;
  }
  if (isCut) return refusal("truncated");
  return play.take(step ?? "") ?? refusal(text.trim() === "" ? "no_answer" : "unparsable");
}

function moveBetween(puzzle: Puzzle, from: unknown, to: unknown): string | undefined {
  if (puzzle.moveBetween) return puzzle.moveBetween(from, to);
  for (const { move, state } of puzzle.lastMoves(to)) if (puzzle.distance(from, state) === 0) return move;
  return undefined;
}

export function playStep(position: Position, move: unknown): StepResult {
  const { puzzle, kind, fields } = position;
  const play = new Play(position);
  const [{ turns, finish }] = repliesIn(move, "move");
  const text = turns.length > 0 ? spokenText(turns[turns.length - 1], false) : "";
  const { justified, ...outcome } =
    text === undefined || finish === "cut" ? refusal("truncated") : playTurn(play, withoutStruck(text));
  const state = puzzle.format(play.state);
  const undone = position.undone.map(({ from, to }) => ({
    from: puzzle.format(from),
    to: puzzle.format(to),
  }));
  const left = puzzle.format(position.state);
  const isUndo = outcome.legal && justified !== undefined;
  if (isUndo && !undone.some(({ from, to }) => from === state && to === left))
    undone.push({ from: state, to: left });
  const row = {
    ...(typeof fields.id === "string" ? { id: fields.id } : {}),
    kind: kind.name,
    problem: puzzle.text,
    state,
    path: play.path.map((earlier) => puzzle.format(earlier)),
    ...(undone.length > 0 ? { undone } : {}),
  };
  const played = isUndo ? "undo" : outcome.legal && moveBetween(puzzle, position.state, play.state);
  return {
    ...outcome,
    solved: play.solved,
    ...(justified === undefined ? {} : { justified }),
    ...(played ? { played } : {}),
    row,
  };
}
