/** Reads verdicts, with whatever columns of their rows came along. */

import { badRow, isRowError, quote } from "../errors.js";
import type { Source } from "../io/batch.js";
import type { Fields } from "../kinds/kind.js";
import { isFields } from "../kinds/values.js";
import { searchSettings } from "../options/settings.js";
import { measuresOf } from "../rows/measures.js";
import { type PuzzleRecord, parseLine, readRecord } from "../rows/record.js";
import { mayHoldPuzzle } from "../rows/usual-columns.js";

/** What rows are grouped by. */
export type Value = string | number | boolean | null;

export interface VerdictRow {
  fields: Fields;
  /** Where it stands in the report's own input. */
  line: number;
  file?: string;
  outcome: "right" | "wrong" | "unjudged" | "errors";
  /** Why the line is neither a verdict nor an error row. */
  unreadable?: string;
  model: Value;
  kind: Value;
  task: Value;
  /** This is absent for a verdict that came without its puzzle. */
  record?: PuzzleRecord;
  /** A key that the samples of one model on one question share, where the row has enough to tell. */
  question?: string;
}

/** The fields of a line that is not a JSON object. */
const NO_FIELDS: Fields = {};

export function scalar(value: unknown): Value {
  return typeof value === "object" && value !== null ? JSON.stringify(value) : ((value ?? null) as Value);
}

/** Turns a row error into `undefined`, since a verdict counts even if its puzzle cannot be read. */
export function ifReadable<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (isRowError(error)) return undefined;
    throw error;
  }
}

function recordOf(fields: Fields): VerdictRow["record"] {
  const mayHavePuzzle = Object.keys(fields).some(mayHoldPuzzle);
  return mayHavePuzzle ? ifReadable(() => readRecord(fields, {})) : undefined;
}

function questionOf({ fields, record, model, kind, task, file }: VerdictRow): string | undefined {
  // A model at another training step counts as another model.
  const asker = `${model}\n${scalar(fields.step)}\n${kind}\n${task}`;
  const needsState = task === "check" || task === "transition";
  if (record && (record.state !== undefined || !needsState))
    return `${asker}\n${record.problem}\n${record.state}\n${scalar(record.fields.dead_child)}`;
  if ((fields.sample ?? fields.input_sample ?? null) === null) return undefined;
  return `${asker}\n${file}\n${scalar(fields.file)}\n${scalar(fields.id ?? fields.line)}`;
}

function readOutcome({ correct, error }: Fields): VerdictRow["outcome"] {
  if (typeof correct === "boolean") return correct ? "right" : "wrong";
  if (typeof error === "string") return "errors";
  if (correct === null) return "unjudged";
  throw badRow(
    "correct",
    correct === undefined ? "is missing" : `expected true, false or null, not ${quote(correct)}`,
  );
}

function rowOf(text: string, line: number, file: string | undefined): VerdictRow {
  const row: VerdictRow = {
    fields: NO_FIELDS,
    line,
    file,
    outcome: "errors",
    model: null,
    kind: null,
    task: null,
  };
  try {
    const fields = parseLine(text);
    if (!isFields(fields)) throw badRow("row", `expected a JSON object, not ${quote(text)}`);
    row.fields = fields;
    row.model = scalar(fields.model);
    // An error row has no kind or task of its own, only those that it kept.
    row.kind = scalar(fields.kind ?? fields.input_kind);
    row.task = scalar(fields.task ?? fields.input_task);
    row.outcome = readOutcome(fields);
  } catch (error) {
    if (!isRowError(error)) throw error;
    row.unreadable = error.message;
  }
  if (row.outcome === "errors") return row;
  row.record = recordOf(row.fields);
  row.question = questionOf(row);
  return row;
}

export const MEASURES = ["depth", "horizon", "difficulty", "size", "density"] as const;

/** A horizon needs a search. The budget is small, so that a few hard rows cannot hold up the report. */
export const SETTINGS = searchSettings({ budget: 100_000 });

/** Caches the result for the latest row, since each row is added to several groups in turn. */
export function memoizeLast<Result>(work: (row: VerdictRow) => Result): (row: VerdictRow) => Result {
  let last: { row: VerdictRow; result: Result } | undefined;
  return (row) => {
    if (last?.row !== row) last = { row, result: work(row) };
    return last.result;
  };
}

const puzzleMeasures = memoizeLast(({ record }) => record && ifReadable(() => measuresOf(record, SETTINGS)));

/** Reads a measure from the row's own column, or else works it out from the puzzle. */
export function measureOf(row: VerdictRow, name: (typeof MEASURES)[number]): Value {
  const { fields, record } = row;
  const given = fields[name] === undefined ? record?.fields[name] : fields[name];
  if (given !== undefined || !record || name === "difficulty") return scalar(given);
  return scalar(puzzleMeasures(row)?.[name]);
}

export function isJudged({ outcome }: VerdictRow): boolean {
  return outcome === "right" || outcome === "wrong";
}

export function placeOf({ file, line }: VerdictRow): string {
  return `${file === undefined ? "" : `${file}, `}line ${line}`;
}

/**
 * Passes each row to `take`. The half-written last line of a trainer's log, which is recognised by its
 * `step` column, goes to `skip` instead.
 */
export async function readVerdicts(
  source: Source,
  take: (row: VerdictRow) => void,
  skip: (row: VerdictRow) => void,
): Promise<void> {
  const decoder = new TextDecoder();
  let previous: VerdictRow | undefined;
  let unfinished: VerdictRow | undefined;
  for await (const { bytes, firstLine, file } of source({})) {
    for (const [index, line] of decoder.decode(bytes).split("\n").entries()) {
      const text = line.trim();
      if (text === "" || text[0] === "#") continue;
      if (unfinished) (unfinished.file === file ? take : skip)(unfinished);
      const row = rowOf(text, firstLine + index, file);
      const isInLog = previous !== undefined && previous.file === file && "step" in previous.fields;
      unfinished = isInLog && text[0] === "{" && row.fields === NO_FIELDS ? row : undefined;
      if (!unfinished) take(row);
      previous = row;
    }
  }
  if (unfinished) skip(unfinished);
}
