/** Finds the puzzle in a row of any layout. */
import { badRow, FinestepError, printable, quote } from "../errors.js";
import type { Fields, Kind } from "../kinds/kind.js";
import { KINDS, kindNamed } from "../kinds/registry.js";
import { integerOf, isFields, textOf } from "../kinds/values.js";
import type { ReadOptions } from "../types.js";
import { PROBLEM_COLUMNS } from "./input/header.js";

/** A row's puzzle, as text that is yet to be checked. */
export interface PuzzleRecord {
  kind: Kind;
  problem: string;
  state: string | undefined;
  /** The row under finestep's names for its columns. */
  fields: Fields;
}

const MOST_ERROR_LENGTH = 300;

/** Reads one line: a JSON object, or else a bare problem. */
export function parseLine(line: string): Fields | string {
  if (line[0] !== "{") return line;
  try {
    return JSON.parse(line);
  } catch (error) {
    const position = /position (\d+)/.exec((error as Error).message)?.[1];
    const cutShort = !line.endsWith("}") || Number(position) >= line.length;
    const place = position === undefined ? "" : ` at character ${Number(position) + 1}`;
    throw badRow("row", cutShort ? "is not valid JSON: it is cut short" : `is not valid JSON${place}`);
  }
}

function kindOfText(text: string, options: ReadOptions): Kind {
  if (options.kind !== undefined) return kindNamed(options.kind);
  const trimmed = text.trim();
  const kind = KINDS.find((known) => known.claims(trimmed));
  if (kind) return kind;
  throw badRow("problem", `${quote(trimmed)} is not a puzzle of any kind that finestep knows`);
}

function fromFineReason(row: Fields, inputs: Fields): Fields {
  for (const kind of KINDS) {
    const problem = kind.fromFineReason(inputs);
    if (problem === undefined) continue;
    const { current: state, parent, grandparent, unsolvable_child: dead_child } = inputs;
    return { ...row, kind: kind.name, problem, state, parent, grandparent, dead_child };
  }
  throw badRow("inputs", "holds no FineReason puzzle of a kind that finestep knows");
}

function fromReasoningGym(row: Fields, metadata: Fields, dataset: string): Fields {
  for (const kind of KINDS) {
    const problem = kind.fromReasoningGym(dataset, metadata);
    if (problem !== undefined) return { ...row, kind: kind.name, problem };
  }
  throw badRow("metadata.source_dataset", `finestep has no kind for ${quote(dataset)}`);
}

/** A row of another data set, with the problem under one of the usual names. */
function fromUsualColumn(row: Fields): Fields | undefined {
  const names = Object.keys(row);
  for (const usual of PROBLEM_COLUMNS) {
    const name = names.find((column) => column.toLowerCase() === usual);
    if (name === undefined || row[name] === null) continue;
    const problem = textOf(row[name], name);
    const hasTarget = typeof row.target === "number" && /[\s,]/.test(problem) && !problem.includes("=");
    return { ...row, problem: hasTarget ? `${problem} = ${integerOf(row.target, "target")}` : problem };
  }
  return undefined;
}

function underOwnNames(row: Fields): Fields {
  if (row.problem !== undefined && row.problem !== null) return row;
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

export function optionalText(fields: Fields, field: string): string | undefined {
  const value = fields[field];
  return value === undefined || value === null ? undefined : textOf(value, field);
}

export function readRecord(row: unknown, options: ReadOptions): PuzzleRecord {
  if (typeof row === "string" || Array.isArray(row)) return readRecord({ problem: row }, options);
  if (!isFields(row)) throw badRow("row", `expected an object or text, not ${quote(row)}`);
  const fields = underOwnNames(row);
  const named = fields.kind === undefined || fields.kind === null ? undefined : kindNamed(fields.kind);
  const problem = textOf(fields.problem ?? undefined, "problem");
  return {
    kind: named ?? kindOfText(problem, options),
    problem,
    state: optionalText(fields, "state"),
    fields,
  };
}
