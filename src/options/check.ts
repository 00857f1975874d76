/** The door: options from any caller are checked here, once. A misspelt one would otherwise change a reward in silence. */

import { closest } from "fastest-levenshtein";
import { badOption, FinestepError, quote } from "../errors.js";
import type { OptionTable, Values } from "./table.js";

/** Writes a table's name for an option as a caller does. */
export type Spelling = (name: string) => string;

export const camelCase: Spelling = (name) =>
  name.replace(/[_-]([a-z])/g, (_, letter: string) => letter.toUpperCase());
export const snakeCase: Spelling = (name) => name.replace(/[A-Z]/g, "_$&").toLowerCase();
export const kebabCase: Spelling = (name) => name.replace(/[A-Z]/g, "-$&").toLowerCase();

/** Longer text is near no option, and comparing all of it would take a while. */
const MAX_NAME_LENGTH = 40;

function unknownOption(owner: string, table: OptionTable, written: string, spell: Spelling): FinestepError {
  const names = Object.keys(table);
  const nearest = spell(closest(camelCase(written.slice(0, MAX_NAME_LENGTH)), names));
  return new FinestepError(
    "bad_option",
    `${owner} has no option ${quote(written)} (the nearest is ${nearest}); it has ${names.map(spell).join(", ")}`,
  );
}

/**
 * Gives the options under the table's names, without those that are `null`. With `spell`, a name may be written in any
 * case, and the messages use that one.
 */
export function checkOptions<Table extends OptionTable>(
  owner: string,
  table: Table,
  given: unknown,
  spell?: Spelling,
): Values<Table> {
  const options: Record<string, unknown> = {};
  if (given === undefined || given === null) return options as Values<Table>;
  if (typeof given !== "object" || Array.isArray(given))
    throw badOption("options", `expected an object, not ${quote(given)}`);
  for (const written in given) {
    const value: unknown = given[written as keyof object];
    if (value === undefined) continue;
    const name = spell ? camelCase(written) : written;
    if (!Object.hasOwn(table, name)) throw unknownOption(owner, table, written, spell ?? camelCase);
    if (value === null) continue;
    const fault = table[name].type.faultOf(value);
    if (fault) throw badOption(written, fault);
    options[name] = value;
  }
  return options as Values<Table>;
}

/** The message of a `bad_option` starts with the table's name for it. This puts the caller's in its place. */
export function respell(message: string, spell: Spelling): string {
  return message.replace(/^[a-z][A-Za-z]*(?=: )/, spell);
}

export function oneOf<Choice>(name: string, value: unknown, choices: readonly Choice[]): Choice | undefined {
  if (value === undefined || value === null) return undefined;
  if (choices.includes(value as Choice)) return value as Choice;
  throw badOption(name, `expected one of ${choices.join(", ")}, not ${quote(value)}`);
}

/** Reads `A..B`, where either end may be left out, or one number. */
export function range(name: string, value: unknown): [min: number, max: number] {
  if (value === undefined || value === null) return [0, Infinity];
  const match = /^(\d*)(\.\.)?(\d*)$/.exec(String(value).trim());
  if (!match || match[0] === "") throw badOption(name, `expected A..B or one number, not ${quote(value)}`);
  const min = Number(match[1]);
  const max = match[2] ? Number(match[3] || Infinity) : min;
  if (min > max) throw badOption(name, `${quote(value)} is empty: the lower end comes first`);
  return [min, max];
}
