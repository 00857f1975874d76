/** Gives a column one type, from its shape. */

import { bool, type DataType, field, float64, int64, list, struct, uint64, utf8 } from "@uwdata/flechette";
import type { Claim } from "../../types.js";
import { stringifyExact } from "../exact-json.js";
import type { Path } from "./metadata.js";
import {
  BOOLEAN,
  FRACTION,
  LONG,
  MIXED,
  NEGATIVE,
  type Shape,
  TEXT,
  UNSIGNED,
  WHOLE,
  widen,
} from "./shapes.js";

/** How a column is written. */
export interface Plan {
  type: DataType;
  /** A value that is not null, as flechette takes it. */
  convert(value: never): unknown;
  jsonPaths?: Path[];
  /** The members of a record, or under `null` the items of a list, where `convert` only hands them on. */
  children?: (readonly [name: string | null, plan: Plan])[];
}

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
      children: [[null, item]],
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
    children: members,
  };
}
