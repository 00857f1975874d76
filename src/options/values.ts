/** The sorts of value that an option may have. Each gives the check, and how the other doors write it. */
import * as v from "valibot";
import { quote } from "../errors.js";
import type { ColumnMap, RowSource } from "../types.js";

/** How the command line turns its text into the value. A switch takes no text. */
export type Syntax = "switch" | "text" | "number" | "size" | "path" | "file" | "names" | "pairs";

export interface ValueType<Value> {
  /** Gives what is wrong with a value, if anything. */
  faultOf(value: unknown): string | undefined;
  syntax: Syntax;
  /** Stands for the value in the help, as in `--count <n>`. */
  operand: string;
  /** The annotation of the keyword argument. */
  python: string;
  /** Only carries the type. */
  readonly value?: Value;
}

function valueType<Value>(
  schema: v.GenericSchema,
  expected: string,
  doors: Pick<ValueType<Value>, "syntax" | "operand" | "python">,
): ValueType<Value> {
  const faultOf = (value: unknown): string | undefined => {
    const message = (): string => `expected ${expected}, not ${quote(value)}`;
    return v.safeParse(schema, value, { abortEarly: true, message }).issues?.[0].message;
  };
  return { faultOf, ...doors };
}

const { MIN_SAFE_INTEGER, MAX_SAFE_INTEGER } = Number;

function rangeText(min: number, max: number): string {
  if (max !== MAX_SAFE_INTEGER) return ` from ${min} to ${max}`;
  return min === MIN_SAFE_INTEGER ? "" : ` from ${min} up`;
}

const WHOLE = { syntax: "number", operand: "n", python: "int" } as const;

export function wholeNumber(min = MIN_SAFE_INTEGER, max = MAX_SAFE_INTEGER): ValueType<number> {
  const schema = v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));
  return valueType(schema, `a whole number${rangeText(min, max)}`, WHOLE);
}

/** A count from 1, or `Infinity` for no limit. */
export const limit = valueType<number>(
  v.pipe(
    v.number(),
    v.minValue(1),
    v.check((value) => Number.isSafeInteger(value) || value === Infinity),
  ),
  "a whole number from 1 up",
  WHOLE,
);

export function number(operand: string, max = MAX_SAFE_INTEGER): ValueType<number> {
  const schema = v.pipe(v.number(), v.minValue(0), v.maxValue(max));
  return valueType(schema, `a number${rangeText(0, max)}`, { syntax: "number", operand, python: "float" });
}

export const share = number("share", 1);

export function seconds(max: number): ValueType<number> {
  const schema = v.pipe(v.number(), v.gtValue(0), v.maxValue(max));
  const doors = { syntax: "number", operand: "seconds", python: "float" } as const;
  return valueType(schema, `seconds, above 0 and up to ${max}`, doors);
}

export const flag = valueType<boolean>(v.boolean(), "true or false", {
  syntax: "switch",
  operand: "",
  python: "bool",
});

export function text(operand: string, syntax: Syntax = "text"): ValueType<string> {
  return valueType(v.string(), "text", { syntax, operand, python: "str" });
}

export function oneOf<const Choice extends string>(choices: readonly Choice[]): ValueType<Choice> {
  const python = `Literal[${choices.map((choice) => `"${choice}"`).join(", ")}]`;
  return valueType(v.picklist(choices), `one of ${choices.join(", ")}`, {
    syntax: "text",
    operand: "name",
    python,
  });
}

/** Names with commas between them, or a list of them. */
export function list<Value = string | readonly string[]>(operand: string): ValueType<Value> {
  const schema = v.union([v.string(), v.array(v.string())]);
  return valueType(schema, "a name or a list of names", {
    syntax: "text",
    operand,
    python: "str | Sequence[str]",
  });
}

export function textOrNumber(operand: string, syntax: Syntax = "text"): ValueType<string | number> {
  return valueType(v.union([v.string(), v.number()]), "text or a number", {
    syntax,
    operand,
    python: "str | int",
  });
}

export const seed = valueType<string | number | bigint>(
  v.union([v.string(), v.number(), v.bigint()]),
  "text or a number",
  { syntax: "text", operand: "text", python: "str | int" },
);

export function namesOrAll(operand: string): ValueType<readonly string[] | "all"> {
  const schema = v.union([v.literal("all"), v.array(v.string())]);
  return valueType(schema, 'a list of names, or "all"', {
    syntax: "names",
    operand,
    python: 'Sequence[str] | Literal["all"]',
  });
}

const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;

export function isIterable(value: unknown): value is Iterable<unknown> | AsyncIterable<unknown> {
  return isObject(value) && (Symbol.iterator in value || Symbol.asyncIterator in value);
}

export const rows = valueType<RowSource>(
  v.union([v.string(), v.custom(isIterable)]),
  "a path or a list of rows",
  {
    syntax: "path",
    operand: "file",
    python: "Any",
  },
);

export function columnMap(fields: readonly string[]): ValueType<ColumnMap> {
  const field = v.picklist(
    fields,
    ({ input }) => `${quote(input)} is not one of ${fields.join(", ")}, which stand before the =`,
  );
  const column = v.custom(
    (name) => typeof name === "string" && name !== "",
    ({ input }) => `expected the name of a column, not ${quote(input)}`,
  );
  const schema = v.pipe(
    v.custom<object>((value) => isObject(value) && !Array.isArray(value)),
    v.transform(Object.entries),
    v.array(v.tuple([field, column])),
  );
  return valueType(schema, 'an object such as {"problem": "board"}', {
    syntax: "pairs",
    operand: "name=column",
    python: "Mapping[str, str]",
  });
}

/** For what only the library can be given, such as a function. */
export function object<Value>(expected: string, fits: (value: object) => boolean): ValueType<Value> {
  const schema = v.custom((value) => (isObject(value) || typeof value === "function") && fits(value));
  return valueType(schema, expected, { syntax: "text", operand: "", python: "Any" });
}

export interface Option<Value = unknown, Default = unknown> {
  type: ValueType<Value>;
  /** An option without help is hidden, and not promised. */
  help: string;
  /** The code that uses the option applies this, so that it can still tell whether one was given. */
  default: Default;
}

export function option<Value, Default extends Value | undefined = undefined>(
  type: ValueType<Value>,
  help: string,
  usual?: Default,
): Option<Value, Default> {
  return { type, help, default: usual as Default };
}
