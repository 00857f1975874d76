/** Finds one type for each column of some JSON rows. */

import { bool, type DataType, field, float64, int64, list, struct, uint64, utf8 } from "@uwdata/flechette";
import type { Claim } from "../../types.js";
import { stringifyExact } from "../exact-json.js";
import type { Path } from "./metadata.js";

/** The sorts of value without children. `LONG` is past 2^53 and `UNSIGNED` past 2^63. `MIXED` fits no type. */
const [BOOLEAN, TEXT, WHOLE, NEGATIVE, LONG, UNSIGNED, FRACTION, MIXED] = [1, 2, 4, 8, 16, 32, 64, 128];

/** What a column has held: a set of those sorts, lists, or records. Nothing means only nulls so far. */
export type Shape = number | { item: Shape } | { fields: Map<string, Shape> } | undefined;

/** How a column is written. */
export interface Plan {
  type: DataType;
  /** A value that is not null, as flechette takes it. */
  convert(value: never): unknown;
  jsonPaths?: Path[];
}

const MAX_NESTING = 12;
/** An object with more keys than this, such as a map from vertices, is no record. */
const MAX_FIELDS = 256;

/** finestep's own columns keep their types when they hold only nulls, so that files agree. Any other such column is text. */
const USUAL_COLUMNS: [sort: number, names: string][] = [
  [BOOLEAN, "solvable correct keeps_solvable needs_guess justified follows valid possible"],
  [WHOLE, "horizon lookahead depth size solutions nodes solvable_nodes parent_node reward"],
  [
    WHOLE,
    "first_illegal first_dead_end first_wrong first_error blame solved_at prompt_tokens completion_tokens",
  ],
  [FRACTION, "density progress credit"],
];

/** Likewise for an item of `claims`, where no reply makes one. */
const CLAIM: Claim = {
  start: 0,
  end: 0,
  type: "state",
  assumed: true,
  valid: null,
  possible: null,
  solvable: null,
};

/** The first that holds every sort in a column is its type. */
const TYPES: [sorts: number, type: () => DataType][] = [
  [TEXT, utf8],
  [BOOLEAN, bool],
  [WHOLE | NEGATIVE | LONG, int64],
  [WHOLE | LONG | UNSIGNED, uint64],
  [WHOLE | NEGATIVE | FRACTION, float64],
];

function sortOf(value: unknown): number {
  if (typeof value === "string") return TEXT;
  if (typeof value === "number")
    return Number.isSafeInteger(value) ? (value < 0 ? NEGATIVE : WHOLE) : FRACTION;
  if (typeof value !== "bigint") return BOOLEAN;
  if (BigInt.asIntN(64, value) === value) return value < 0 ? LONG | NEGATIVE : LONG;
  return BigInt.asUintN(64, value) === value ? UNSIGNED : MIXED;
}

export function addFields(fields: Map<string, Shape>, row: Record<string, unknown>, depth = 0): void {
  for (const name in row) fields.set(name, widen(fields.get(name), row[name], depth));
}

/** The narrowest shape that holds both what `shape` does and a value. */
function widen(shape: Shape, value: unknown, depth: number): Shape {
  if (value === null) return shape;
  if (typeof value !== "object") return typeof shape === "object" ? MIXED : (shape ?? 0) | sortOf(value);
  if (depth >= MAX_NESTING || typeof shape === "number") return MIXED;
  if (Array.isArray(value)) {
    if (shape && !("item" in shape)) return MIXED;
    return { item: value.reduce((item: Shape, one) => widen(item, one, depth + 1), shape?.item) };
  }
  if (shape && !("fields" in shape)) return MIXED;
  const record = shape ?? { fields: new Map<string, Shape>() };
  addFields(record.fields, value as Record<string, unknown>, depth + 1);
  return record.fields.size > MAX_FIELDS ? MIXED : record;
}

export function convertValue(plan: Plan, value: unknown): unknown {
  return value === null || value === undefined ? null : plan.convert(value as never);
}

export function convertMember(plan: Plan, record: Record<string, unknown>, name: string): unknown {
  return Object.hasOwn(record, name) ? convertValue(plan, record[name]) : null;
}

export function jsonPathsOf(plans: readonly (readonly [string | null, Plan])[]): Path[] {
  return plans.flatMap(([name, { jsonPaths = [] }]) => jsonPaths.map((path) => [name, ...path]));
}

export function planShape(name: string, shape: Shape): Plan {
  if (typeof shape !== "object") {
    const usual = USUAL_COLUMNS.find(([, names]) => names.split(" ").includes(name))?.[0] ?? TEXT;
    const sorts = shape === WHOLE && usual === FRACTION ? FRACTION : (shape ?? usual);
    const type = TYPES.find(([held]) => (sorts & ~held) === 0)?.[1]();
    return type
      ? { type, convert: (value) => value }
      : { type: utf8(), convert: stringifyExact, jsonPaths: [[]] };
  }
  if ("item" in shape) {
    const item = planShape("", shape.item ?? (name === "claims" ? widen(undefined, CLAIM, 0) : undefined));
    return {
      type: list(field("element", item.type)),
      convert: (items: unknown[]) => items.map((one) => convertValue(item, one)),
      jsonPaths: jsonPathsOf([[null, item]]),
    };
  }
  // Parquet has no empty records.
  if (shape.fields.size === 0) return planShape("", MIXED);
  const members = [...shape.fields].map(([member, inner]) => [member, planShape(member, inner)] as const);
  return {
    type: struct(members.map(([member, { type }]) => field(member, type))),
    convert: (record) =>
      Object.fromEntries(members.map(([member, plan]) => [member, convertMember(plan, record, member)])),
    jsonPaths: jsonPathsOf(members),
  };
}
