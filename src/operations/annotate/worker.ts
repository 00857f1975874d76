/** `annotate`: the verdicts of `verify`, each with the labelled claims of its reply. */
import { isRowError } from "../../errors.js";
import type { VerifySettings } from "../../options/settings.js";
import { repliesOf } from "../../replies/reply.js";
import { Position } from "../../rows/position.js";
import type { PuzzleRecord } from "../../rows/record.js";
import type { Annotation, Claim, Verdict } from "../../types.js";
import { type ChunkResult, type ChunkTask, type Line, Lines } from "../lines.js";
import { verifyRecord } from "../verify/worker.js";
import { ANNOTATION_COLUMNS } from "./columns.js";
import { inCodePoints, isRowsOwn, modelText, readablePart } from "./text.js";
import { type Tracked, trackClaims } from "./tracker.js";

/** A reply's verdict and its text, with claims whose offsets are UTF-16 units of that. */
export interface Reading {
  verdict: Verdict;
  text: string;
  tracked: Tracked;
  isError(claim: Claim): boolean;
}

/** The state that a verdict's answer names, unless that is a choice, or only quotes what could not be read. */
function answerState({ puzzle }: Position, { task, answer }: Verdict): unknown {
  try {
    return task === "check" || answer === null ? undefined : puzzle.parseState(answer, "answer");
  } catch (error) {
    if (isRowError(error)) return undefined;
    throw error;
  }
}

export function readReplies(record: PuzzleRecord, settings: VerifySettings): Reading[] {
  const verdicts = [verifyRecord(record, settings)].flat();
  const { replies } = repliesOf(record.fields);
  const countsPossible = !record.kind.search?.claims?.isSolvedByTrying;
  const isError = ({ assumed, valid, possible }: Claim): boolean =>
    !assumed && (valid === false || (possible === false && countsPossible));
  return verdicts.map((verdict, sample) => {
    const text = modelText(replies[sample], verdict);
    const part = readablePart(text);
    let tracked: Tracked;
    if (record.kind.series)
      tracked = { claims: [], blame: null, solvedAt: null, backtracks: 0, repeats: 0, isReadToEnd: true };
    else {
      const position = new Position(record, settings);
      tracked = trackClaims(part, position, answerState(position, verdict));
    }
    tracked.isReadToEnd &&= part.length === text.length;
    if (verdict.correct !== false || verdict.answer === null) tracked.blame = null;
    return { verdict, text, tracked, isError };
  });
}

function toAnnotation({ verdict, text, tracked, isError }: Reading, { fields }: PuzzleRecord): Annotation {
  const annotation: Annotation = Object.assign(verdict, {
    claims: inCodePoints(tracked.claims, text),
    first_error: tracked.claims.findIndex(isError) + 1 || null,
    blame: tracked.blame,
    solved_at: tracked.solvedAt,
    backtracks: tracked.backtracks,
    repeats: tracked.repeats,
    read_to_end: tracked.isReadToEnd,
  });
  if (!isRowsOwn(text, fields, verdict)) annotation.text = text.toWellFormed();
  return annotation;
}

/** One annotation, or a list of them for a row with `completions`. */
export function annotateRecord(record: PuzzleRecord, settings: VerifySettings): Annotation | Annotation[] {
  const annotations = readReplies(record, settings).map((reading) => toAnnotation(reading, record));
  return annotations[0].sample === undefined ? annotations[0] : annotations;
}

export function answerChunk({ chunk, settings }: ChunkTask<VerifySettings>): ChunkResult {
  const lines = new Lines(chunk, settings);
  const handle = (line: Line): void => {
    for (const annotation of [annotateRecord(line.record, settings)].flat())
      lines.output.addRow(line.answer(annotation, ANNOTATION_COLUMNS));
  };
  while (lines.hasMore) lines.handleNext(ANNOTATION_COLUMNS, handle);
  return lines.finish();
}
