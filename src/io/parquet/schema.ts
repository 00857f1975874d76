/** Finds one type for each column of some JSON rows. */
import type { SchemaElement } from "hyparquet";
import { isFields } from "../../kinds/values.js";

type Scalar = "boolean" | "integer" | "number" | "text";

/** `json` is for values of several types, which are written as their JSON text. Nothing means only nulls so far. */
export type Type = Scalar | "json" | { item: Type } | { fields: Map<string, Type> } | undefined;

const MOST_NESTING = 12;
/** An object with more keys than this, such as a map from vertices, is no record. */
const MOST_FIELDS = 256;

/** So that files agree in columns of finestep's own that happen to hold only nulls. Any other is text. */
const USUAL: Record<string, Type> = Object.fromEntries([
  ...["solvable", "correct", "keeps_solvable", "justified", "follows"].map((name) => [name, "boolean"]),
  ...["horizon", "depth", "size", "solutions", "nodes", "solvable_nodes", "parent_node", "reward"].map(
    (name) => [name, "integer"],
  ),
  ...["first_illegal", "first_dead_end", "first_wrong", "prompt_tokens", "completion_tokens"].map((name) => [
    name,
    "integer",
  ]),
  ...["density", "progress"].map((name) => [name, "number"]),
]);

const ELEMENTS: Record<Scalar | "json", Omit<SchemaElement, "name">> = {
  boolean: { type: "BOOLEAN" },
  integer: { type: "INT64" },
  number: { type: "DOUBLE" },
  text: { type: "BYTE_ARRAY", converted_type: "UTF8" },
  json: { type: "BYTE_ARRAY", converted_type: "UTF8" },
};

function scalarOf(value: unknown): Scalar {
  if (typeof value === "number") return Number.isSafeInteger(value) ? "integer" : "number";
  return typeof value === "boolean" ? "boolean" : "text";
}

export function addFields(fields: Map<string, Type>, row: Record<string, unknown>, depth = 0): void {
  for (const name in row) fields.set(name, widen(fields.get(name), row[name], depth));
}

/** The narrowest type that holds both what `type` does and a value. */
function widen(type: Type, value: unknown, depth: number): Type {
  if (value === null || type === "json") return type;
  if (typeof value !== "object") {
    const scalar = scalarOf(value);
    if (type === undefined || type === scalar) return scalar;
    return [type, scalar].every((one) => one === "integer" || one === "number") ? "number" : "json";
  }
  if (depth >= MOST_NESTING || typeof type === "string") return "json";
  if (Array.isArray(value)) {
    if (type && !("item" in type)) return "json";
    return { item: value.reduce((item: Type, one) => widen(item, one, depth + 1), type?.item) };
  }
  if (type && !("fields" in type)) return "json";
  const record = type ?? { fields: new Map<string, Type>() };
  addFields(record.fields, value as Record<string, unknown>, depth + 1);
  return record.fields.size > MOST_FIELDS ? "json" : record;
}

/** Gives a type to what held only nulls or empty objects, neither of which Parquet has. */
export function settled(name: string, type: Type): NonNullable<Type> {
  if (type === undefined) return (Object.hasOwn(USUAL, name) && USUAL[name]) || "text";
  if (typeof type === "string") return type === "integer" && USUAL[name] === "number" ? "number" : type;
  if ("item" in type) return { item: settled("", type.item) };
  if (type.fields.size === 0) return "json";
  return { fields: new Map([...type.fields].map(([field, inner]) => [field, settled(field, inner)])) };
}

export function elementsOf(name: string, type: Type): SchemaElement[] {
  const optional = { name, repetition_type: "OPTIONAL" } as const;
  if (typeof type !== "object") return [{ ...optional, ...ELEMENTS[type ?? "text"] }];
  if ("item" in type) {
    const list = { name: "list", repetition_type: "REPEATED", num_children: 1 } as const;
    return [
      { ...optional, converted_type: "LIST", num_children: 1 },
      list,
      ...elementsOf("element", type.item),
    ];
  }
  return [
    { ...optional, num_children: type.fields.size },
    ...[...type.fields].flatMap(([field, inner]) => elementsOf(field, inner)),
  ];
}

/** A value as the writer takes it. */
export function valueAs(type: Type, value: unknown): unknown {
  if (value === null || value === undefined) return null;
  if (type === "integer") return BigInt(value as number);
  if (type === "json") return JSON.stringify(value);
  if (typeof type !== "object") return value;
  if ("item" in type) return (value as unknown[]).map((item) => valueAs(type.item, item));
  const own = (field: string): unknown =>
    isFields(value) && Object.hasOwn(value, field) ? value[field] : null;
  return Object.fromEntries([...type.fields].map(([field, inner]) => [field, valueAs(inner, own(field))]));
}

/** The key in a file's metadata that lists its `jsonPaths`. */
export const JSON_PATHS = "finestep.json_paths";

/** The names that lead to a value, with `null` for the items of a list. */
export type Path = (string | null)[];

export function jsonPaths(type: Type): Path[] {
  if (typeof type !== "object") return type === "json" ? [[]] : [];
  const children: [string | null, Type][] = "item" in type ? [[null, type.item]] : [...type.fields];
  return children.flatMap(([name, inner]) => jsonPaths(inner).map((path) => [name, ...path]));
}

/** Turns the JSON text at a path back into its value. */
export function parsedAt(value: unknown, path: Path): unknown {
  if (path.length === 0) return typeof value === "string" ? JSON.parse(value) : value;
  const [name, ...rest] = path;
  if (name === null) return Array.isArray(value) ? value.map((item) => parsedAt(item, rest)) : value;
  return isFields(value) && Object.hasOwn(value, name)
    ? { ...value, [name]: parsedAt(value[name], rest) }
    : value;
}
