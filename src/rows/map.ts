/** The option `map`: a user's own names for finestep's columns. */
import { badRow, quote } from "../errors.js";
import { TARGET_COLUMN } from "../kinds/files.js";
import type { Fields } from "../kinds/kind.js";
import { unwrapped } from "../kinds/literal.js";
import { isFields } from "../kinds/values.js";
import type { ColumnMap, ReadOptions } from "../types.js";

export type Reading = ReadOptions & {
  /** For problems to compare with, whose file need not have the columns of the input. */
  mapIsOptional?: boolean;
};

type Field = keyof ColumnMap;

/** In any other field, empty text means no value, as it does in a table. */
const MAY_BE_EMPTY: readonly Field[] = ["problem", "target", "completion"];

/** Finds a column by its exact name, or else ignoring case. */
export function nameAmong(names: readonly string[], column: string): string | undefined {
  const lower = column.toLowerCase();
  return names.includes(column) ? column : names.find((name) => name.toLowerCase() === lower);
}

/** `extra_info.board` reaches into an object, which may be held as text. */
function valueAt(row: Fields, path: string): unknown {
  return path.split(".").reduce((holder: unknown, part) => {
    const value = unwrapped(holder);
    if (!isFields(value)) return value === null ? null : undefined;
    const name = nameAmong(Object.keys(value), part);
    return name === undefined ? undefined : value[name];
  }, row);
}

/** Splits a row into its mapped columns, under finestep's names, and the rest, which keep their own. */
export function mapColumns(
  row: Fields,
  { map = {}, mapIsOptional }: Reading,
): [mapped: Fields, rest: Fields] {
  const names = Object.keys(row);
  const mapped: Record<string, unknown> = {};
  const rest = { ...row };
  for (const [field, column] of Object.entries(map)) {
    const name = nameAmong(names, column);
    const value = name === undefined ? valueAt(row, column) : row[name];
    if (value === undefined && mapIsOptional) continue;
    // Ignoring a misspelt name would check the puzzle's start in place of the state.
    if (value === undefined) throw badRow(field, `the row has no column ${quote(column)}, which map names`);
    if (value === null && field === "problem") throw badRow(field, `the column ${quote(column)} is null`);
    mapped[field] = value === "" && !MAY_BE_EMPTY.includes(field as Field) ? null : value;
    if (name !== undefined) delete rest[name];
  }
  for (const name of names)
    if (Object.hasOwn(mapped, TARGET_COLUMN.test(name) ? "target" : name.toLowerCase())) delete rest[name];
  return [mapped, rest];
}
