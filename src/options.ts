/** Checks of option values, which may come from untyped callers. */
import { badOption, quote } from "./errors.js";

function rangeText(min: number, max: number): string {
  if (max !== Number.MAX_SAFE_INTEGER) return ` from ${min} to ${max}`;
  return min === Number.MIN_SAFE_INTEGER ? "" : ` from ${min} up`;
}

export function wholeNumber(
  name: string,
  value: unknown,
  min = Number.MIN_SAFE_INTEGER,
  max = Number.MAX_SAFE_INTEGER,
): number | undefined {
  if (value === undefined || value === null) return undefined;
  if (typeof value === "number" && Number.isInteger(value) && value >= min && value <= max) return value;
  throw badOption(name, `expected a whole number${rangeText(min, max)}, not ${quote(value)}`);
}

export function share(name: string, value: unknown): number | undefined {
  if (value === undefined || value === null) return undefined;
  if (typeof value === "number" && value >= 0 && value <= 1) return value;
  throw badOption(name, `expected a number from 0 to 1, not ${quote(value)}`);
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
