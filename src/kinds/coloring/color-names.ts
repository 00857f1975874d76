/** Finds colourings that call their colours by name: a list, a line for each vertex, or one for each colour. */

import type { Candidate, Span } from "../kind.js";
import { isComplete } from "../values.js";
import { gapBetween, MEMBERS } from "./colorings.js";
import type { Colors } from "./puzzle.js";

const NAMES = [
  ...["red", "green", "blue", "yellow", "orange", "purple", "violet", "pink", "brown", "black", "white"],
  ...["gr[ae]y", "cyan", "magenta", "teal", "indigo", "lime", "maroon", "navy", "olive", "gold", "silver"],
  ...["turquoise", "beige", "aqua", "crimson", "lavender", "coral", "amber"],
].join("|");
const HAS_NAME = new RegExp(String.raw`\b(?:${NAMES})\b`, "i");
export const NO_COLOR = /^(?:none|null|uncolou?red|0)$/;
export const NAME = String.raw`\b(?:(?:light|dark) ?)?(?:${NAMES})\b`;
const ENTRY = String.raw`(?:${NAME}|\b(?:none|null|uncolou?red)\b)`;
const VERTEX = String.raw`(?<![\w.])(?:(?:vertex|node) ?v?|v)?_?\{?(\d+)\}?`;
const JOIN = `["']?,? ?(?::|=>?|-+>|[-—|&(]|is(?: colou?red| assigned)?|gets|has|takes|in)? ?["']?(?:colou?r["']?:? ?["']?)?`;

const ITEM = new RegExp(
  [
    // `Red: 0, 3`
    `(${NAME})["']?(?: vertices)? ?(?::|=|->) ?(?:vert(?:ex|ices) |nodes? )?(${MEMBERS})`,
    // `0 Red`, `"3": "blue"`, `Vertex 3 is green`
    `${VERTEX}${JOIN}(${ENTRY})`,
    // `[red, green, 0]`
    String.raw`(?:${ENTRY}|\b0\b)(?:[\s,;|&"']{1,12}(?:${ENTRY}|\b0\b(?!["']? ?[:=])))+`,
  ].join("|"),
  "gi",
);
const ENTRIES = new RegExp(String.raw`${ENTRY}|\b0\b`, "gi");
/** What may stand between two lines of one colouring: punctuation, and a remark that ends the line. */
const BETWEEN = /^(?:[^\p{L}\n]*(?:\p{L}[^\n]*)?\n)?[^\p{L}]*(?:vertex\W*|node\W*)?$|^,? and $/iu;
const SECOND_CHOICE = new RegExp(String.raw`["']? ?(?:\(?or |\/ ?)["']?${NAME}|\?`, "iy");

interface Naming extends Span {
  pairs: [vertex: number, name: string][];
  isList: boolean;
  isHedged: boolean;
}

function namingOf(match: RegExpExecArray, text: string): Naming {
  const [all, className, members, vertex, name] = match;
  const [start, end] = [match.index, match.index + all.length];
  SECOND_CHOICE.lastIndex = end;
  const naming = { start, end, isList: false, isHedged: SECOND_CHOICE.test(text) };
  if (vertex !== undefined) return { ...naming, pairs: [[Number(vertex), name]] };
  if (className !== undefined)
    return { ...naming, pairs: (members.match(/\d+/g) ?? []).map((member) => [Number(member), className]) };
  return { ...naming, isList: true, pairs: (all.match(ENTRIES) ?? []).map((entry, place) => [place, entry]) };
}

function namingsIn(text: string, vertices: number): Naming[] {
  const namings: Naming[] = [];
  for (const match of text.matchAll(ITEM)) {
    const next = namingOf(match, text);
    const open = namings.at(-1);
    const gap = gapBetween(text, open, next);
    const isFull = open !== undefined && open.pairs.length >= vertices;
    if (!open || gap === undefined || open.isList || next.isList || !BETWEEN.test(gap)) namings.push(next);
    else if (isFull && /\}[^,]|\n\s*\n|\p{L}[^\n]*\n.*\n/u.test(gap)) namings.push(next);
    else {
      for (const pair of next.pairs) open.pairs.push(pair);
      open.end = next.end;
      open.isHedged ||= next.isHedged;
    }
  }
  return namings;
}

/** A name has the number of the vertices that `known` has coloured with it, or else the lowest that is free. */
function numbered(names: (string | undefined)[], known: Colors): Colors {
  const numbers = new Map<string | undefined, number>([[undefined, 0]]);
  const taken = new Set<number>();
  const give = (name: string | undefined, color: number): void => {
    if (numbers.has(name) || taken.has(color)) return;
    numbers.set(name, color);
    taken.add(color);
  };
  for (const [vertex, color] of known.entries()) if (color > 0) give(names[vertex], color);
  for (const name of names) for (let color = 1; !numbers.has(name); color++) give(name, color);
  return names.map((name) => numbers.get(name) as number);
}

export function normalName(written: string): string {
  return written.toLowerCase().replace("grey", "gray").replace(" ", "");
}

function candidateOf({ start, end, pairs, isList, isHedged }: Naming, known: Colors): Candidate<Colors> {
  const place = { start, end, whole: pairs.length >= known.length };
  const names = new Array<string | undefined>(known.length).fill(undefined);
  for (const [vertex, written] of pairs) {
    const name = normalName(written);
    if (isHedged || vertex >= known.length || (names[vertex] ?? name) !== name)
      return { ...place, fault: "unparsable" };
    if (!NO_COLOR.test(name)) names[vertex] = name;
  }
  return isList && !place.whole
    ? { ...place, fault: "incomplete" }
    : { ...place, value: numbered(names, known) };
}

/**
 * Merges named colourings with the numeric ones. Where both overlap, as in `v0 = 1 (red)`, a complete numeric
 * one wins.
 */
export function withNamedColorings(
  numeric: Candidate<Colors>[],
  text: string,
  known: Colors,
): Candidate<Colors>[] {
  if (
    (numeric.length === 1 && isComplete(numeric[0]) && numeric[0].end === text.length) ||
    !HAS_NAME.test(text)
  )
    return numeric;
  const named = namingsIn(text, known.length)
    .filter(({ start, end }) => HAS_NAME.test(text.slice(start, end)))
    .map((naming) => candidateOf(naming, known))
    .filter(({ whole }) => whole || !numeric.length);
  const merged: Candidate<Colors>[] = [];
  for (const next of [...numeric, ...named].sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (!last || last.end <= next.start) merged.push(next);
    else if (!isComplete(last) && next.whole) merged[merged.length - 1] = next;
  }
  return merged;
}
