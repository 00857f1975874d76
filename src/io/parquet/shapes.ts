/** What the columns of some JSON rows have held. Workers find this for their own rows, and the main thread adds it up. */

import { Sort } from "../../kernel/abi.js";

export const [BOOLEAN, TEXT, WHOLE, NEGATIVE]: number[] = [
  Sort.Boolean,
  Sort.Text,
  Sort.Whole,
  Sort.Negative,
];
/** The other sorts of value without children. `LONG` is past 2^53 and `UNSIGNED` past 2^63. `MIXED` fits no type. */
export const [LONG, UNSIGNED, FRACTION, MIXED] = [2, 4, 8, 16].map((bit) => bit * Sort.Other);

/** A set of those sorts, lists, or records. Nothing means only nulls so far. */
export type Shape = number | { item: Shape } | { fields: Shapes } | undefined;
export type Shapes = Map<string, Shape>;
export type Row = Record<string, unknown>;

/** The values in a dictionary whose index can count fewer than `limit`. */
export type Categories = { seen: Set<string>; limit: number };
/** For each type that a kept column had in the inputs, its dictionaries, or nothing if it does not hold the values. */
export type Trials = Map<string, (Categories[] | undefined)[]>;

const MAX_NESTING = 12;
/** An object with more keys than this, such as a map from vertices, is no record. */
const MAX_FIELDS = 256;

function sortOf(value: unknown): number {
  if (typeof value === "string") return TEXT;
  if (typeof value === "number")
    return Number.isSafeInteger(value) ? (value < 0 ? NEGATIVE : WHOLE) : FRACTION;
  if (typeof value !== "bigint") return BOOLEAN;
  if (BigInt.asIntN(64, value) === value) return value < 0 ? LONG | NEGATIVE : LONG;
  return BigInt.asUintN(64, value) === value ? UNSIGNED : MIXED;
}

/** `MIXED`, the highest bit, takes in the others. */
const union = (sorts: number, more: number): number => Math.min(sorts | more, MIXED);

export function addFields(fields: Shapes, row: Row, depth = 0): void {
  for (const name in row) fields.set(name, widen(fields.get(name), row[name], depth));
}

/** The narrowest shape that holds both what `shape` does and a value. */
export function widen(shape: Shape, value: unknown, depth: number): Shape {
  if (value === null) return shape;
  if (typeof value !== "object") return typeof shape === "object" ? MIXED : union(shape ?? 0, sortOf(value));
  if (depth >= MAX_NESTING || typeof shape === "number") return MIXED;
  if (Array.isArray(value)) {
    if (shape && !("item" in shape)) return MIXED;
    return { item: value.reduce((item: Shape, one) => widen(item, one, depth + 1), shape?.item) };
  }
  if (shape && !("fields" in shape)) return MIXED;
  const record = shape ?? { fields: new Map<string, Shape>() };
  addFields(record.fields, value as Row, depth + 1);
  return record.fields.size > MAX_FIELDS ? MIXED : record;
}

export function addShapes(fields: Shapes, later: Shapes): void {
  for (const [name, shape] of later) fields.set(name, join(fields.get(name), shape));
}

/** The narrowest shape that holds what both do. */
function join(shape: Shape, later: Shape): Shape {
  if (shape === undefined || later === undefined) return shape ?? later;
  if (typeof shape === "number") return typeof later === "number" ? union(shape, later) : MIXED;
  if (typeof later === "number") return MIXED;
  if ("item" in shape) return "item" in later ? { item: join(shape.item, later.item) } : MIXED;
  if ("item" in later) return MIXED;
  addShapes(shape.fields, later.fields);
  return shape.fields.size > MAX_FIELDS ? MIXED : shape;
}

export function addTrials(trials: Trials, later: Trials): void {
  for (const [name, types] of later) {
    const joined = (trials.get(name) ?? types).map((dictionaries, type) => {
      const fits = dictionaries?.every(({ seen, limit }, at) => {
        for (const value of types[type]?.[at].seen ?? []) seen.add(value);
        return seen.size < limit;
      });
      return fits && types[type] ? dictionaries : undefined;
    });
    trials.set(name, joined);
  }
}
