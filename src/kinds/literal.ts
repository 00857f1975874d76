/** Reads lists and objects that were saved as text: JSON, or as Python prints them. Nothing is evaluated. */
import { LIMITS } from "../limits.js";

const STRING = String.raw`"[^"\\]*(?:\\[^][^"\\]*)*"`;
const NO_NUMBER = new RegExp(String.raw`${STRING}|\bNaN\b|-?\bInfinity\b`, "g");
/** NumPy prints a list without commas, so a token includes the gap before the next item. */
const PYTHON_TOKEN = new RegExp(
  String.raw`(${STRING}|'[^'\\]*(?:\\[^][^'\\]*)*'|\}|\b(?:True|False|None|nan)\b)(\s+(?=['"{TF]))?`,
  "g",
);
const PYTHON_WORDS: Record<string, string | undefined> = {
  True: "true",
  False: "false",
  None: "null",
  nan: "null",
  "}": "}",
};
const ESCAPE = /\\(?:x([\da-f]{2})|u([\da-f]{4})|U(000[\da-f]{5}|0010[\da-f]{4})|(.))/gs;
const ESCAPED: Record<string, string | undefined> = { n: "\n", r: "\r", t: "\t" };

/** Python's `json.dumps` writes `NaN` and `Infinity`, which JSON lacks. They stand for no value. */
export function withoutNaN(json: string): string {
  if (!json.includes("NaN") && !json.includes("Infinity")) return json;
  return json.replace(NO_NUMBER, (token) => (token[0] === '"' ? token : "null"));
}

function unescaped(literal: string): string {
  return literal
    .slice(1, -1)
    .replace(ESCAPE, (_, byte, unit, point, sign) =>
      sign === undefined
        ? String.fromCodePoint(Number.parseInt(byte ?? unit ?? point, 16))
        : (ESCAPED[sign] ?? sign),
    );
}

function pythonAsJson(text: string): string {
  return text.replace(
    PYTHON_TOKEN,
    (_, token: string, gap?: string) =>
      (PYTHON_WORDS[token] ?? JSON.stringify(unescaped(token))) + (gap ? "," : ""),
  );
}

/** Gives undefined unless the text is one list or object. */
export function parseLiteral(text: string): object | undefined {
  const literal = text.trim();
  if (!/^[[{]/.test(literal) || !/[\]}]$/.test(literal.slice(-1)) || literal.length > LIMITS.rowValues)
    return undefined;
  for (const toJson of [withoutNaN, pythonAsJson]) {
    try {
      return JSON.parse(toJson(literal));
    } catch {
      // It may be in the other notation, or only text that starts with a bracket.
    }
  }
  return undefined;
}

/** A value that may be held as text, as a table or a JSON column holds it. */
export function unwrapped(value: unknown): unknown {
  return (typeof value === "string" && parseLiteral(value)) || value;
}
