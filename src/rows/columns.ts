/**
 * Copies input columns as their source text, so that no number is rounded and none changes its type. A parser would
 * lose that text and the order of the keys, and would refuse the cut-off start of a file that layout.ts looks at.
 */
import { withoutNaN } from "../kinds/literal.js";
import { LIMITS } from "../limits.js";

const BACKSLASH = 0x5c;

/**
 * Returns the position after the string that opens at `start`. A regular expression would overflow the stack on a
 * long one.
 */
export function skipString(json: string, start: number): number {
  for (let end = json.indexOf('"', start + 1); ; end = json.indexOf('"', end + 1)) {
    if (end < 0) return json.length;
    let escapes = 0;
    while (json.charCodeAt(end - 1 - escapes) === BACKSLASH) escapes++;
    if (escapes % 2 === 0) return end + 1;
  }
}

export const TOO_MANY_VALUES = `holds more than the limit of ${LIMITS.rowValues / 1e6} million values`;

/** Counts values before parsing, because `JSON.parse` takes a hundred bytes of memory for each `[` or `{}`. */
export function holdsTooManyValues(json: string): boolean {
  if (json.length <= LIMITS.rowValues) return false;
  let values = 0;
  for (let at = 0; at < json.length && values <= LIMITS.rowValues; at++) {
    const character = json[at];
    if (character === '"') at = skipString(json, at) - 1;
    else if (character === "," || character === "[" || character === "{") values++;
  }
  return values > LIMITS.rowValues;
}

/** The text of each value of the object that a text starts with, which is valid JSON as far as it goes. */
export function rawColumns(text: string): Map<string, string> {
  const json = withoutNaN(text);
  const columns = new Map<string, string>();
  let depth = 0;
  let name: string | undefined;
  let valueStart = 0;
  for (let at = 0; at < json.length; at++) {
    const character = json[at];
    if (character === '"') {
      const end = skipString(json, at);
      name ??= JSON.parse(json.slice(at, end)) as string;
      at = end - 1;
    } else if (character === "{" || character === "[") {
      depth++;
    } else if (depth > 1) {
      if (character === "}" || character === "]") depth--;
    } else if (character === ":") {
      valueStart = at + 1;
    } else if (name !== undefined && (character === "," || character === "}")) {
      columns.set(name, json.slice(valueStart, at).trim());
      name = undefined;
      if (character === "}") break;
    }
  }
  if (name !== undefined) columns.set(name, json.slice(valueStart).trim());
  return columns;
}

/** The kept columns as JSON members, each after a comma. One whose name is `taken` becomes `input_NAME`. */
export function keptMembers(
  columns: Map<string, string>,
  keep: readonly string[] | "all",
  taken: readonly string[],
): string {
  const names = keep === "all" ? [...columns.keys()] : keep;
  const renamed: string[] = [];
  let members = "";
  for (const name of names) {
    // Every answer has its row's id already.
    if (name === "id") continue;
    let free = name;
    if (taken.includes(name)) {
      do free = `input_${free}`;
      while (names.includes(free) || renamed.includes(free));
      renamed.push(free);
    }
    members += `,${JSON.stringify(free)}:${columns.get(name) ?? "null"}`;
  }
  return members;
}
