/** `annotate`: the verdicts of `verify`, each with the labelled claims of its reply. */
import type { Settings } from "../../options/settings.js";
import type { PuzzleRecord } from "../../rows/record.js";
import type { AnnotateOptions, Annotation } from "../../types.js";
import { type ChunkResult, type ChunkTask, type Line, Lines } from "../lines.js";
import { ANNOTATION_COLUMNS } from "./columns.js";
import { type Reading, readReplies } from "./reading.js";
import { showReply } from "./show.js";
import { inCodePoints, isRowsOwn } from "./text.js";

/** Only the command line sets `view`, for text in place of rows. */
export type AnnotateSettings = Settings<AnnotateOptions> & { view?: "plain" | "colored" };

function toAnnotation(reading: Reading, { fields }: PuzzleRecord): Annotation {
  const { verdict, text } = reading;
  const annotation: Annotation = Object.assign(verdict, {
    claims: inCodePoints(reading.claims, text),
    first_error: reading.firstError,
    blame: reading.blame,
    solved_at: reading.solvedAt,
    backtracks: reading.backtracks,
    repeats: reading.repeats,
    read_to_end: reading.isReadToEnd,
  });
  if (!isRowsOwn(text, fields, verdict)) annotation.text = text.toWellFormed();
  return annotation;
}

/** One annotation, or a list of them for a row with `completions`. */
export function annotateRecord(record: PuzzleRecord, settings: AnnotateSettings): Annotation | Annotation[] {
  const annotations = readReplies(record, settings).map((reading) => toAnnotation(reading, record));
  return annotations[0].sample === undefined ? annotations[0] : annotations;
}

export function answerChunk({ chunk, settings }: ChunkTask<AnnotateSettings>): ChunkResult {
  const lines = new Lines(chunk, settings);
  const { view } = settings;
  const handle = (line: Line): void => {
    const { record } = line;
    for (const reading of readReplies(record, settings)) {
      lines.output.addRow(
        view
          ? showReply(line, reading, view === "colored")
          : line.answer(toAnnotation(reading, record), ANNOTATION_COLUMNS),
      );
    }
  };
  while (lines.hasMore) lines.handleNext(ANNOTATION_COLUMNS, handle);
  return lines.finish();
}
