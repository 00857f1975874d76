/** Gives a column that was copied from Parquet the type that it had there, if that holds all its values. */
import { isDeepStrictEqual } from "node:util";
import {
  binary,
  type DataType,
  dateDay,
  decimal128,
  type Field,
  Type,
  tableFromIPC,
  utf8,
} from "@uwdata/flechette";
import { parseExact, stringifyExact, writtenKeys } from "../exact-json.js";
import { jsonPathsIn } from "./metadata.js";
import { scalarOf } from "./scalars.js";
import { convertMember, convertValue, type Plan } from "./schema.js";
import type { Categories } from "./shapes.js";

/** Its `convert` throws on a value that the type would change. */
export interface KeptPlan extends Plan {
  /** Names an extension type, such as UUID. */
  metadata?: Field["metadata"];
  /** What its narrow dictionaries have been given. */
  categories?: Categories[];
}

function assertFits(holds: boolean): void {
  if (!holds) throw new TypeError("the value is not of the column's type");
}

function isRecord(value: unknown): boolean {
  return typeof value === "object" && !Array.isArray(value);
}

const parseValue = (json: string): unknown => (parseExact(`[${json}]`) as unknown[])[0];

/** The libraries cannot write these as they are, and Parquet stores them as their plainer forms anyway. */
function buildable(type: DataType): DataType {
  if (type.typeId === Type.Utf8View) return utf8();
  if (type.typeId === Type.Date) return dateDay();
  if (type.typeId === Type.BinaryView) return binary();
  return type.typeId === Type.Decimal && type.bitWidth === 32 ? decimal128(type.precision, type.scale) : type;
}

/** Every field may be null, as it is in an error row. A column of nulls alone can be built only at the top. */
function planChild(child: Field, categories: Categories[], nullable = true): [Field, Plan] {
  const plan = planField(child.type.typeId === Type.Null ? { ...child, type: utf8() } : child, categories);
  return [{ ...child, type: plan.type, nullable }, plan];
}

/** A plan whose `convert` first checks that the value fits. */
function checked(
  type: DataType,
  fits: (value: never) => boolean,
  convert: Plan["convert"] = (value) => value,
): Plan {
  return {
    type,
    convert(value) {
      assertFits(fits(value));
      return convert(value);
    },
  };
}

function planField(given: Field, categories: Categories[]): Plan {
  const type = buildable(given.type);
  const scalar = scalarOf(type);
  if (scalar) {
    const convert = (value: never): unknown => {
      const stored = scalar.fromJson(value);
      const json = scalar.toJson(stored);
      assertFits(json === String(value) || isDeepStrictEqual(parseValue(json), value));
      assertFits(typeof value !== "string" || json[0] === '"');
      assertFits(type.typeId !== Type.FixedSizeBinary || (stored as Uint8Array).length === type.stride);
      return stored;
    };
    return { type, convert };
  }
  switch (type.typeId) {
    case Type.Utf8:
    case Type.LargeUtf8:
      return checked(type, (value) => typeof value === "string");
    case Type.Dictionary: {
      const word = planField({ ...given, type: type.dictionary }, categories);
      const { bitWidth } = type.indices;
      // Several files may have more categories between them than a narrow index can count.
      const [seen, limit] = [new Set<string>(), 2 ** (bitWidth - 1)];
      categories.push({ seen, limit });
      const fits = (value: unknown): boolean => bitWidth > 16 || seen.add(stringifyExact(value)).size < limit;
      // The rows do not show the order of the categories.
      return checked({ ...type, dictionary: word.type, id: -1, ordered: false }, fits, word.convert);
    }
    case Type.List:
    case Type.LargeList:
    case Type.FixedSizeList: {
      const [child, item] = planChild(type.children[0], categories);
      return checked(
        { ...type, children: [child] },
        (items: unknown) =>
          Array.isArray(items) && (type.typeId !== Type.FixedSizeList || items.length === type.stride),
        (items: unknown[]) => items.map((one) => convertValue(item, one)),
      );
    }
    case Type.Struct: {
      const members = type.children.map((child) => planChild(child, categories));
      return checked(
        { ...type, children: members.map(([child]) => child) },
        (record) =>
          isRecord(record) &&
          Object.keys(record).length === members.length &&
          members.every(([{ name }]) => Object.hasOwn(record, name)),
        (record) =>
          Object.fromEntries(members.map(([{ name }, plan]) => [name, convertMember(plan, record, name)])),
      );
    }
    case Type.Map: {
      const [entries] = type.children;
      const pair = entries.type as DataType & { children: Field[] };
      const [[keyField, key], [valueField, value]] = pair.children.map((child, at) =>
        planChild(child, categories, at > 0),
      );
      const convertKey = (name: string): unknown => {
        try {
          return convertValue(key, name);
        } catch {
          return convertValue(key, parseValue(name));
        }
      };
      const entry = { ...entries, type: { ...pair, children: [keyField, valueField] } as DataType };
      return checked({ ...type, children: [entry] }, isRecord, (record) =>
        writtenKeys(record).map((name) => [convertKey(name), convertMember(value, record, name)]),
      );
    }
    default:
      return checked(type.typeId === Type.Null ? type : utf8(), () => false);
  }
}

/** The types that each kept column had in the inputs, by its name there. */
export function keptPlans(
  schemas: readonly Uint8Array[],
  keep: readonly string[] | "all",
): Map<string, KeptPlan[]> {
  const plans = new Map<string, KeptPlan[]>();
  for (const { schema } of schemas.map((bytes) => tableFromIPC(bytes))) {
    const holdsJson = new Set(jsonPathsIn(schema.metadata).map(([name]) => name));
    for (const field of schema.fields) {
      const { name, metadata } = field;
      // An answer's id is always text.
      if (name === "id" || (keep !== "all" && !keep.includes(name))) continue;
      const categories: Categories[] = [];
      const more = holdsJson.has(name) ? [] : [{ ...planField(field, categories), metadata, categories }];
      plans.set(name, [...(plans.get(name) ?? []), ...more]);
    }
  }
  return plans;
}

/** The input column that a column of the output is a copy of. One whose name was taken is there as `input_NAME`. */
export function sourceColumn(
  name: string,
  inputs: ReadonlyMap<string, unknown>,
  outputs: ReadonlyMap<string, unknown>,
): string | undefined {
  let renamed = `input_${name}`;
  while (inputs.has(renamed)) renamed = `input_${renamed}`;
  if (inputs.has(name)) return outputs.has(renamed) ? undefined : name;
  let source = name;
  do source = source.replace(/^input_/, "");
  while (source.startsWith("input_") && inputs.has(source.slice("input_".length)));
  return inputs.has(source) ? source : undefined;
}
