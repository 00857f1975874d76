/** Finds the puzzle in a row of any layout. */
import { badRow, FinestepError, printable, quote } from "../errors.js";
import type { Fields, Kind } from "../kinds/kind.js";
import { type AnyKind, anyKindNamed, isSearchKind, KINDS, searchKind } from "../kinds/registry.js";
import { integerOf, isFields, isGiven, textOf } from "../kinds/values.js";
import { REPLY_COLUMNS } from "../replies/reply.js";
import type { ReadOptions } from "../types.js";
import { holdsTooManyValues, TOO_MANY_VALUES } from "./columns.js";
import { mapColumns, type Reading } from "./map.js";
import {
  OPTIONAL_FIELDS,
  PROBLEM_COLUMNS,
  REPLY_FIELDS,
  TARGET_COLUMNS,
  takesTarget,
  withTarget,
} from "./usual-columns.js";

/** A row's puzzle, as text that is yet to be checked. */
export interface PuzzleRecord<OfKind = Kind> {
  kind: OfKind;
  problem: string;
  state: string | undefined;
  /** The row under finestep's names for its columns. */
  fields: Fields;
}

const MOST_ERROR_LENGTH = 300;
const STATUSES = new Map<unknown, boolean>([
  ["Solvable", true],
  ["Unsolvable", false],
]);

/** Reads one line: a JSON object, or else a bare problem. */
export function parseLine(line: string): Fields | string {
  if (line[0] !== "{") return line;
  if (holdsTooManyValues(line)) throw badRow("row", TOO_MANY_VALUES);
  try {
    return JSON.parse(line);
  } catch (error) {
    // Python's `json.dumps` writes these unless told not to.
    const notNumber = /(?:": ?|\[|, ?)(NaN|-?Infinity)[,\]}]/.exec(line)?.[1];
    if (notNumber) throw badRow("row", `is not valid JSON, which has no ${notNumber}; write null`);
    const position = /position (\d+)/.exec((error as Error).message)?.[1];
    const cutShort = !/\},?$/.test(line) || Number(position) >= line.length;
    const place = position === undefined ? "" : ` at character ${Number(position) + 1}`;
    throw badRow("row", cutShort ? "is not valid JSON: it is cut short" : `is not valid JSON${place}`);
  }
}

function kindOfText(text: string, options: ReadOptions): AnyKind {
  if (options.kind !== undefined) return anyKindNamed(options.kind);
  const trimmed = text.trim();
  const kind = KINDS.find((known) => known.claims(trimmed));
  if (kind) return kind;
  throw badRow("problem", `${quote(trimmed)} is not a puzzle of any kind that finestep knows`);
}

/** A literal that starts with a spread gets a hidden class of its own in V8, which slows every later read. */
function overlaid(row: Fields, own: Fields): Record<string, unknown> {
  return { problem: undefined, ...row, ...own };
}

function fromFineReason(row: Fields, inputs: Fields): Fields {
  const status = isFields(row.outputs) ? row.outputs.current_status : undefined;
  for (const kind of KINDS) {
    const fields = isSearchKind(kind) && kind.layouts.fromFineReason(inputs);
    if (fields) return overlaid(row, { ...fields, kind: kind.name, solvable: STATUSES.get(status) });
  }
  throw badRow("inputs", "holds no FineReason puzzle of a kind that finestep knows");
}

function fromReasoningGym(row: Fields, metadata: Fields, dataset: string): Fields {
  for (const kind of KINDS) {
    const problem = isSearchKind(kind)
      ? kind.layouts.fromReasoningGym(dataset, metadata)
      : kind.fromReasoningGym(row, dataset);
    // Its `answer` is in a notation of its own.
    if (problem !== undefined) return overlaid(row, { kind: kind.name, problem, answer: undefined });
  }
  throw badRow("metadata.source_dataset", `finestep has no kind for ${quote(dataset)}`);
}

/** A row of another data set, with the problem under one of the usual names. */
function fromUsualColumn(row: Fields): Fields | undefined {
  const names = Object.keys(row);
  const named = (usual: string): string[] => names.filter((name) => name.toLowerCase() === usual);
  const name = PROBLEM_COLUMNS.flatMap(named).find((column) => row[column] !== null);
  if (name === undefined) return undefined;
  const fields: Record<string, unknown> = { ...row };
  for (const other of names) {
    const field = other.toLowerCase();
    if (OPTIONAL_FIELDS.includes(field) || REPLY_FIELDS.includes(field)) fields[field] ??= row[other];
  }
  const problem = textOf(row[name], name);
  const targets = TARGET_COLUMNS.flatMap(named);
  const column = targets.find((target) => row[target] !== null) ?? targets[0];
  if (column === undefined || !takesTarget(problem)) return overlaid(fields, { problem });
  const target = row[column] ?? "";
  const text = typeof target === "string" ? target : String(integerOf(target, column));
  return overlaid(fields, { problem: withTarget(problem, text) });
}

/** The finestep row inside a row of the `chat`, `verl` or `reasoning-gym` format. */
function groundTruthOf(row: Fields): Fields | undefined {
  const holder = [row, row.reward_model, row.metadata].find(
    (fields) => isFields(fields) && fields.ground_truth,
  ) as Fields | undefined;
  const truth = holder?.ground_truth;
  if (truth === undefined) return undefined;
  try {
    const fields = typeof truth === "string" ? parseLine(truth.trim()) : truth;
    if (isFields(fields) && isGiven(fields.problem ?? fields.inputs ?? fields.metadata)) return fields;
  } catch {
    // Other data sets use the name for an answer, which may well start with a brace.
  }
  if (isGiven(row.problem ?? row.inputs ?? row.puzzle) || holder !== row) return undefined;
  throw badRow("ground_truth", `expected a finestep row as JSON, not ${quote(truth)}`);
}

function withGroundTruth(row: Fields): Fields {
  const truth = row.ground_truth || row.reward_model || row.metadata ? groundTruthOf(row) : undefined;
  if (!truth) return underOwnNames(row);
  const fields = overlaid(row, {
    kind: undefined,
    state: undefined,
    answer: undefined,
    ...underOwnNames(truth),
  });
  // A reply that the inner row was logged with would be judged in place of the new one.
  for (const name of REPLY_COLUMNS) if (truth[name] !== undefined) fields[name] = row[name];
  return fields;
}

function underOwnNames(row: Fields): Fields {
  if (row.problem !== undefined && row.problem !== null)
    return row.kind && typeof row.target !== "number" ? row : (fromUsualColumn(row) ?? row);
  const { inputs, metadata } = row;
  if (isFields(inputs)) return fromFineReason(row, inputs);
  if (isFields(metadata) && typeof metadata.source_dataset === "string") {
    return fromReasoningGym(row, metadata, metadata.source_dataset);
  }
  // A record that could not be framed, or an error row of an earlier command.
  if (typeof row.error === "string") {
    throw new FinestepError("bad_row", printable(row.error.slice(0, MOST_ERROR_LENGTH)));
  }
  return fromUsualColumn(row) ?? row;
}

function underMappedNames(row: Fields, options: Reading): Fields {
  // A record that could not be framed has no columns to map.
  if (typeof row.error === "string" && Object.keys(row).length === 1) return underOwnNames(row);
  const [mapped, rest] = mapColumns(row, options);
  const renamed: Record<string, unknown> = { ...rest, ...mapped };
  if (REPLY_COLUMNS.some((name) => name in mapped))
    for (const name of REPLY_COLUMNS) renamed[name] = mapped[name];
  const hasOwnProblem = "problem" in mapped || (isGiven(renamed.problem) && !groundTruthOf(renamed));
  const fields = (hasOwnProblem && fromUsualColumn(renamed)) || withGroundTruth(renamed);
  return overlaid(fields, { ...mapped, problem: fields.problem });
}

export function optionalText(fields: Fields, field: string): string | undefined {
  const value = fields[field];
  return value === undefined || value === null ? undefined : textOf(value, field);
}

export function readAnyRecord(row: unknown, options: Reading): PuzzleRecord<AnyKind> {
  if (typeof row === "string" || Array.isArray(row)) return readAnyRecord({ problem: row }, options);
  if (!isFields(row)) throw badRow("row", `expected an object or text, not ${quote(row)}`);
  const fields = options.map ? underMappedNames(row, options) : withGroundTruth(row);
  const named = fields.kind === undefined || fields.kind === null ? undefined : anyKindNamed(fields.kind);
  const problem = textOf(fields.problem ?? undefined, "problem");
  return {
    kind: named ?? kindOfText(problem, options),
    problem,
    state: optionalText(fields, "state"),
    fields,
  };
}

/** Refuses a kind that has no search. */
export function searchRecord(record: PuzzleRecord<AnyKind>): PuzzleRecord {
  searchKind(record.kind);
  return record as PuzzleRecord;
}

export function readRecord(row: unknown, options: ReadOptions): PuzzleRecord {
  return searchRecord(readAnyRecord(row, options));
}
