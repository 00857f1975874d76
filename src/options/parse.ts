/** Reads the parts of an option's value: an item of a list, or a range. */
import { badOption, quote } from "../errors.js";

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
