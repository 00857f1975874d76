/** Finds the puzzle in a row of any layout. */

import { badRow, FinestepError, printable, quote } from "../errors.js";
import type { Fields, Kind } from "../kinds/kind.js";
import { withoutNaN } from "../kinds/literal.js";
import { KINDS, kindNamed } from "../kinds/registry.js";
import { isFields, textOf } from "../kinds/values.js";
import { REPLY_COLUMNS } from "../replies/reply.js";
import type { ReadOptions } from "../types.js";
import { holdsTooManyValues, TOO_MANY_VALUES } from "./columns.js";
import { finestep, groundTruthIn, overlaid, underOwnNames } from "./layouts.js";
import { mapColumns, type Reading } from "./map.js";

/** A row's puzzle, as text that is yet to be checked. */
export interface PuzzleRecord {
  kind: Kind;
  problem: string;
  state: string | undefined;
  /** The row under finestep's names for its columns. */
  fields: Fields;
}

const MAX_ERROR_LENGTH = 300;

/** Reads one line: a JSON object, or else a bare problem. */
export function parseLine(line: string): Fields | string {
  if (line[0] !== "{") return line;
  if (holdsTooManyValues(line)) throw badRow("row", TOO_MANY_VALUES);
  try {
    return JSON.parse(line);
  } catch (error) {
    const mended = withoutNaN(line);
    if (mended !== line) return parseLine(mended);
    const position = /position (\d+)/.exec((error as Error).message)?.[1];
    const cutShort = !/\},?$/.test(line) || Number(position) >= line.length;
    const place = position === undefined ? "" : ` at character ${Number(position) + 1}`;
    throw badRow("row", cutShort ? "is not valid JSON: it is cut short" : `is not valid JSON${place}`);
  }
}

function kindOfText(text: string, options: ReadOptions): Kind {
  if (options.kind !== undefined) return kindNamed(options.kind);
  const trimmed = text.trim();
  const kind = KINDS.find((known) => known.recognizes(trimmed));
  if (kind) return kind;
  throw badRow("problem", `${quote(trimmed)} is not a puzzle of any kind that finestep knows`);
}

function fieldsOf(row: Fields): Fields {
  const fields = underOwnNames(row);
  if (fields) return fields;
  // A record that could not be framed, or an error row of an earlier command.
  if (typeof row.error === "string" && row.error !== "")
    throw new FinestepError("bad_row", printable(row.error.slice(0, MAX_ERROR_LENGTH)));
  const truth = groundTruthIn(row);
  if (truth !== undefined) throw badRow("ground_truth", `expected a row with a problem, not ${quote(truth)}`);
  return row;
}

function mappedFieldsOf(row: Fields, options: Reading): Fields {
  // A record that could not be framed has no columns to map.
  if (typeof row.error === "string" && Object.keys(row).length === 1) return fieldsOf(row);
  const [mapped, rest] = mapColumns(row, options);
  const renamed: Record<string, unknown> = { ...rest, ...mapped };
  if (REPLY_COLUMNS.some((name) => name in mapped))
    for (const name of REPLY_COLUMNS) renamed[name] = mapped[name];
  const fields = ("problem" in mapped && finestep(renamed)) || fieldsOf(renamed);
  return overlaid(fields, { ...mapped, problem: fields.problem });
}

export function optionalText(fields: Fields, field: string): string | undefined {
  const value = fields[field];
  return value === undefined || value === null ? undefined : textOf(value, field);
}

export function readRecord(row: unknown, options: Reading): PuzzleRecord {
  if (typeof row === "string" || Array.isArray(row)) return readRecord({ problem: row }, options);
  if (!isFields(row)) throw badRow("row", `expected an object or text, not ${quote(row)}`);
  const fields = options.map ? mappedFieldsOf(row, options) : fieldsOf(row);
  const named = fields.kind === undefined || fields.kind === null ? undefined : kindNamed(fields.kind);
  const problem = textOf(fields.problem ?? undefined, "problem");
  return {
    kind: named ?? kindOfText(problem, options),
    problem,
    state: optionalText(fields, "state"),
    fields,
  };
}
