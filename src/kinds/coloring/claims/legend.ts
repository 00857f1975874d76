/** Finds the numbers that a text gives to the names of its colours. */
import type { Span } from "../../kind.js";
import { normalName } from "../color-names.js";
import { NAME } from "./words.js";

const ENTRY = String.raw`\d{1,2} ?(?:[=:]|->?|is|for) ?${NAME}`;
/** `1 = red, 2 = green, 3 = blue`. After an entry for 0, the numbers are vertices. */
const RUN = new RegExp(
  String.raw`\b(?=1\D)(?<!(?:vertex|node) |[A-Z][^\w.]{1,6})${ENTRY}(?:(?:,? and |[^\w.]{1,6})${ENTRY}){1,100}`,
  "g",
);
/** `colour 1 (red)`, or `red = 1`. */
const SINGLE = new RegExp(
  String.raw`colou?r (\d{1,2}) ?(?:[(=:]|is |as |be ) ?(${NAME})|\b(${NAME}) ?(?:[(=]|is |as ) ?(?:colou?r )?(\d{1,2})\b(?!, ?\d+[^\w =:])`,
  "g",
);
const NAMES = new RegExp(NAME, "g");

export interface Legend {
  /** The number of each name, as the text counts. */
  numbers: Map<string, number>;
  /** The stretch that lists them all, which would otherwise be read as colours of the vertices 1, 2 and so on. */
  run?: Span;
}

export function readLegend(text: string, colors: number): Legend {
  const numbers = new Map<string, number>();
  if (!/[A-Z]/.test(text)) return { numbers };
  for (const { 0: run, index: start } of text.matchAll(RUN)) {
    const names = (run.match(NAMES) as string[]).map(normalName);
    if (names.length !== colors || new Set(names).size !== colors) continue;
    if ((run.match(/\d+/g) as string[]).some((number, at) => Number(number) !== at + 1)) continue;
    return {
      numbers: new Map(names.map((name, at) => [name, at + 1])),
      run: { start, end: start + run.length },
    };
  }
  const taken = new Set<number>();
  for (const match of text.matchAll(SINGLE)) {
    const [name, color] = [normalName(match[2] ?? match[3]), Number(match[1] ?? match[4])];
    if (numbers.has(name) || taken.has(color) || color > colors) continue;
    numbers.set(name, color);
    taken.add(color);
  }
  return { numbers };
}
