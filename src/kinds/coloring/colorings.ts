/** Finds colourings in a model's text: as a list, a map, a table, or a line for each vertex or colour. */

import type { Candidate, Span } from "../kind.js";
import { codeAt, textBefore, ZERO } from "../values.js";
import type { Colors } from "./puzzle.js";

const NUMBER = String.raw`-?\d+(?:\.\d+)?`;
export const VERTEX = String.raw`(?:(?:vertex|node) ?v?|v)_?\{?`;
const COLOR = "(?:colou?r|c) ?_?";
const JOIN = "(?::|=>?|-+>|- |,? (?:is(?: colou?red| assigned)?|gets|has|takes) )";

/** `"3": 2`, `v3 = 2`, `Vertex 3: colour 2`, `c(3) = 2`. */
const NAMED_PAIR = String.raw`(?<![\w.])(?:${VERTEX}|(?:c|colou?r)[([]v?)?(\d+)["'})\]]? ?${JOIN}\s?["']?(?:assign )?(?:${COLOR})?(${NUMBER})`;
/** `(3, 2)`, `[3, 2]`, `{"vertex": 3, "color": 2}`, or a table's row of two cells. */
const LISTED_PAIR = String.raw`[([{]\s*(?:["']?(?:vertex|node|id)["']?: ?)?["']?v?(\d+)["']?,\s*(?:["']?colou?r["']?: ?)?["']?(${NUMBER})["']?\s*[)\]}]|^ *\|? *(?:${VERTEX})?(\d+) *[|&] *(?:${COLOR})?(${NUMBER}) *\|? *$`;
/** The vertices that share one colour. */
export const MEMBERS = String.raw`[{[]?v?\d+(?:[, ]+(?:and )?v?\d+)*`;
/** `Colour 2: 0, 3`. */
const CLASS = String.raw`\bcolou?r (\d+) ?: ?(?:vert(?:ex|ices) )?(${MEMBERS})`;
/** A bare list ends with its line. One in brackets does not. */
const LIST = String.raw`\[[\s"']*${NUMBER}(?:[\s,;"']+${NUMBER})*[\s,"']*\]|(?<![\w.])${NUMBER}(?:(?:[ ,;|&"']+|,\s+)${NUMBER}(?!\d|["']? ?[:=]))*`;

const ITEM = new RegExp(`${CLASS}|${NAMED_PAIR}|${LISTED_PAIR}|${LIST}`, "gim");
/** The number of an item in a list, and a comment in code. */
const ASIDE = /^ *\d+[.)] (?=[a-z])|(?<=[\d,]) {1,8}(?:\/\/|#) .*/gim;
/** Matches a hedge after the last colour, such as `2 or 3`. */
const SECOND_CHOICE = /["']? ?(?:or (?:colou?r )?|\/ ?)["']?\d+(?![\d, ]*\d)/iy;
const NUMBERS = new RegExp(NUMBER, "g");
/** What may stand between two pairs of one map: punctuation, and a remark that ends the line. */
const BETWEEN_PAIRS = /^(?:[^\p{L}\n]*(?:\p{L}[^\n]*)?\n)?[^\p{L}]*$|^,? and $/u;
const MAX_GAP = 400;

interface Item extends Span {
  pairs?: number[][];
  list?: number[];
}

function numbersIn(text: string): number[] {
  return (text.match(NUMBERS) ?? []).map(Number);
}

/** The text between two items, unless they are too far apart to belong to one colouring. */
export function gapBetween(text: string, earlier: Span | undefined, later: Span): string | undefined {
  return earlier && later.start - earlier.end < MAX_GAP ? text.slice(earlier.end, later.start) : undefined;
}

function itemOf(match: RegExpExecArray, vertices: number): Item {
  const start = match.index;
  const end = start + match[0].length;
  if (match[1] !== undefined)
    return { start, end, pairs: numbersIn(match[2]).map((vertex) => [vertex, Number(match[1])]) };
  const vertex = match[3] ?? match[5] ?? match[7];
  // With two vertices, a pair in brackets is the whole list.
  if (vertex === undefined || (vertices === 2 && /^[[(]/.test(match[0])))
    return { start, end, list: numbersIn(match[0]) };
  return { start, end, pairs: [[Number(vertex), Number(match[4] ?? match[6] ?? match[8])]] };
}

/** Joins the pairs of one map, and numbers that stand one on each line. */
function itemsIn(text: string, vertices: number): Item[] {
  const items: Item[] = [];
  let open: Item | undefined;
  ITEM.lastIndex = 0;
  for (let match = ITEM.exec(text); match; match = ITEM.exec(text)) {
    const item = itemOf(match, vertices);
    const gap = gapBetween(text, open, item);
    // Numbers in a remark do not end a map.
    if (open?.pairs && item.list && item.list.length < vertices && gap !== undefined && /\p{L}/u.test(gap))
      continue;
    if (
      open?.pairs &&
      item.pairs &&
      gap !== undefined &&
      BETWEEN_PAIRS.test(gap) &&
      !endsMap(open, gap, vertices)
    ) {
      for (const pair of item.pairs) open.pairs.push(pair);
    } else if (open?.list && item.list?.length === 1 && gap === "\n" && open.list.length < vertices) {
      open.list.push(item.list[0]);
    } else {
      open = item;
      items.push(item);
    }
    open.end = item.end;
  }
  return items;
}

function endsMap({ pairs = [] }: Item, gap: string, vertices: number): boolean {
  return pairs.length >= vertices && /\}|\n\s*\n|\p{L}/u.test(gap);
}

function colorsOfMap(pairs: number[][], vertices: number): number[] | undefined {
  const colors = new Array<number | undefined>(vertices).fill(undefined);
  for (const [vertex, color] of pairs) {
    if (vertex >= vertices || (colors[vertex] ?? color) !== color) return undefined;
    colors[vertex] = color;
  }
  return colors.map((color) => color ?? 0);
}

function candidateOf({ start, end, pairs, list }: Item, text: string, vertices: number): Candidate<Colors> {
  SECOND_CHOICE.lastIndex = end;
  const colors = pairs ? colorsOfMap(pairs, vertices) : list;
  const whole = (pairs ?? list ?? []).length >= vertices;
  if (!colors || SECOND_CHOICE.test(text) || colors.length > vertices || !colors.every(Number.isSafeInteger))
    return { start, end, whole, fault: "unparsable" };
  if (colors.length < vertices) return { start, end, whole, fault: "incomplete" };
  return colors.some((color) => color < 0)
    ? { start, end, whole, fault: "rule_broken" }
    : { start, end, whole, value: colors };
}

/** Most answers are just this: a JSON list, or a JSON map. */
const LONE_JSON =
  /^\s*(?:\[\d{1,9}(?:, ?\d{1,9})*\]|\{\s*"\d{1,9}": ?\d{1,9}(?:,\s*"\d{1,9}": ?\d{1,9})*\s*\})\s*$/;

/** This fast path gives undefined unless the text is JSON with a colour for each vertex, in order. */
function loneColoring(text: string, vertices: number): Candidate<Colors> | undefined {
  if (!LONE_JSON.test(text)) return undefined;
  const isMap = text.includes("{");
  const colors: number[] = [];
  let isKey = isMap;
  let value = -1;
  for (let at = 0, { length } = text; at < length; at++) {
    const digit = codeAt(text, at) - ZERO;
    if (digit >= 0 && digit <= 9) value = 10 * Math.max(value, 0) + digit;
    else if (value >= 0) {
      if (!isKey) colors.push(value);
      else if (value !== colors.length) return undefined;
      isKey = isMap && !isKey;
      value = -1;
    }
  }
  const start = text.indexOf(isMap ? "{" : "[");
  return colors.length === vertices ? { start, end: text.length, whole: true, value: colors } : undefined;
}

export function findColorings(source: string, vertices: number): Candidate<Colors>[] {
  const lone = loneColoring(source, vertices);
  if (lone) return [lone];
  const text = source.replace(ASIDE, (aside) => " ".repeat(aside.length));
  const isHeader = ({ list, start }: Item): boolean =>
    list?.every((value, index) => value === index) === true &&
    /(?:vert|node)\w*\W*$/i.test(textBefore(text, start, 20));
  const isLoneNumber = ({ list }: Item): boolean => list?.length === 1 && vertices > 1;
  return itemsIn(text, vertices)
    .filter((item) => !isLoneNumber(item) && !isHeader(item))
    .map((item) => candidateOf(item, text, vertices));
}
