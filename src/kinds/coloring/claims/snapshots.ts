/** Finds the colourings, partial or whole, that a text shows at once: as a map, a list or a table. */
import type { Span } from "../../kind.js";
import { TRIAL } from "../../mood.js";
import { NO_COLOR } from "../color-names.js";
import { VERTEX } from "../colorings.js";
import type { Graph } from "../graph.js";
import { areColors, contextOf } from "./context.js";
import type { Mention, Pair } from "./mention.js";
import { isRejected } from "./stance.js";
import { NAME } from "./words.js";

const VALUE = String.raw`(?:colou?r ?)?(\d{1,4}\b|${NAME}|none|null|uncolou?red|[?_])`;
const KEY = String.raw`(?:${VERTEX})?(\d{1,4})\}?`;
const SHAPE =
  /\{[^{}]{1,30000}\}|\[[^[\]{}]{1,5000}\]|^ ?\|.*(?:\n ?\|.*){1,1000}|\d(?<=:\s{1,3}\d)[\d, ]{4,2000}(?=\.?$)/gm;
const ENTRY = new RegExp(String.raw`(?<!\w)${KEY}["']? ?(?::|=>?|->) ?["']?${VALUE}`, "g");
const RECORD = new RegExp(
  String.raw`^\{\s*"(?:vertex|node|id)": ?"?${KEY}"?,\s*"colou?r": ?"?${VALUE}"?\s*\}$`,
);
const LONE_VALUE = new RegExp(`^${VALUE}(?: ?\\([a-z\\d ]+\\))?$`);
const LONE_KEY = new RegExp(`^${KEY}$`);
const COMMENT = /(?:\/\/|#).*/g;
const VERTEX_HEAD = /^(?:vertex|vertices|nodes?|v)$/;
const COLOR_HEAD = /^(?:(?:assigned|chosen|final) )?colou?rs?(?: assigned| chosen)?$/;
const EXAMPLE = /\b(?:example|e\.g|like|such as|format|form)\b/;
/** A list without brackets needs one of these words before it. */
const RESULT = /(?:solution|answer|state|colou?ring)(?: is)?:$/;
const CONDITION = /\b(?:if|would)\b/;
/** How much of the text on each side of a snapshot is read for its meaning. */
const REACH = 160;

/** A stretch that is not prose. It has no mention if it shows something other than colours. */
export interface Snapshot extends Span {
  mention?: Mention;
}

function readMap(source: string): Pair[] | undefined {
  const record = RECORD.exec(source);
  if (record) return [[Number(record[1]), record[2]]];
  const pairs: Pair[] = [];
  const rest = source.replace(COMMENT, "").replace(ENTRY, (_, vertex: string, color: string) => {
    pairs.push([Number(vertex), color]);
    return "";
  });
  return pairs.length > 0 && !/[\w/[]/.test(rest) ? pairs : undefined;
}

function readList(source: string, vertices: number): Pair[] | undefined {
  const items = source.split(/[\s,;"'[\]]+/, vertices + 3).filter(Boolean);
  if (items.length !== vertices || !items.every((item) => LONE_VALUE.test(item))) return undefined;
  return items.map((item, vertex) => [vertex, item.replace(/^colou?r/, "")]);
}

/** A table has a column, or a row, headed "vertex" and another headed "colour". */
function readTable(source: string): Pair[] {
  const rows = source
    .split("\n")
    .filter((row) => /\w/.test(row))
    .map((row) => row.split("|").map((cell) => cell.trim()));
  if (rows.length < 2) return [];
  const isAcross = COLOR_HEAD.test(rows[1][1]) && rows.length === 2;
  const [head, ...body] = isAcross ? rows[0].slice(1).map((cell, at) => [cell, rows[1][at + 1]]) : rows;
  const keys = head.findIndex((cell) => VERTEX_HEAD.test(cell));
  const values = head.findLastIndex((cell) => COLOR_HEAD.test(cell));
  if (keys < 0 || values < 0) return [];
  return body.flatMap((row): Pair[] => {
    const [key, value] = [LONE_KEY.exec(row[keys] ?? ""), LONE_VALUE.exec(row[values] ?? "")];
    return key && value ? [[Number(key[1]), value[1]]] : [];
  });
}

function isColoringList(pairs: readonly Pair[], before: string, graph: Graph): boolean {
  const context = contextOf(before);
  const values = pairs.map(([, color]) => Number(color));
  if (context === "counts" || context === "structure") return false;
  // These count the vertices or the colours.
  if (values.every((value, at) => value === at)) return false;
  if (values.every((value, at) => value === at + 1) && /(?:colou?rs|options|vertices)\b/.test(before))
    return false;
  const highest = Math.max(...values);
  return (
    Number.isNaN(highest) || (context ? highest <= graph.colors + 1 : highest > 1 && highest <= graph.colors)
  );
}

function mentionOf(text: string, { start, end }: Span, pairs: Pair[], graph: Graph): Mention | undefined {
  const opening = text.slice(Math.max(0, start - REACH), start).trimEnd();
  const before = opening.slice(Math.max(opening.lastIndexOf("\n"), opening.lastIndexOf(". ")) + 1);
  const after = /^[^\n.]*/.exec(text.slice(end, end + REACH))?.[0] ?? "";
  const type = /[[\d]/.test(text[start]) ? "list" : "map";
  const isWhole = pairs.length >= graph.vertices;
  if (/^ ?(?:[,(]? ?or\b|\?)|\bor$/.test(after) || isRejected(after)) return undefined;
  if (new Set(pairs.map(([vertex]) => vertex)).size < pairs.length) return undefined;
  if (/\d/.test(text[start]) && !RESULT.test(before)) return undefined;
  if (type === "list" && !isColoringList(pairs, before, graph)) return undefined;
  if (text[start] === "{") {
    // JSON keys are the form of an answer, whatever the words before them are about.
    const context = contextOf(before);
    const isJson = /^\{\s*"/.test(text.slice(start, start + 20)) && context !== "counts";
    if (!areColors(pairs, isJson ? "coloring" : context, graph)) return undefined;
    if (!isWhole && EXAMPLE.test(before)) return undefined;
  }
  // A finished line above a snapshot does not set its mood, unless it leads to it.
  const isLedTo = before.endsWith(":") || !text.slice(start - 2, start).includes("\n");
  const assumed = isLedTo && !before.endsWith(".") && TRIAL.test(before.replace(/would be:?$/, ""));
  return {
    start,
    end,
    type,
    pairs: pairs.map(([vertex, color]) => [vertex, color !== "0" && NO_COLOR.test(color) ? "_" : color]),
    assumed,
    until: assumed && CONDITION.test(before) ? end + after.length : undefined,
  };
}

export function* snapshotsIn(text: string, graph: Graph): Iterable<Snapshot> {
  for (const { 0: source, index: start } of text.matchAll(SHAPE)) {
    const pairs =
      source[0] === "{"
        ? readMap(source)
        : /^ ?\|/.test(source)
          ? readTable(source)
          : readList(source, graph.vertices);
    if (!pairs) continue;
    const span = { start, end: start + source.length };
    yield {
      start,
      end: span.end,
      mention: pairs.length > 0 ? mentionOf(text, span, pairs, graph) : undefined,
    };
  }
}
