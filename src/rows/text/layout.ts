/** Tells from the first lines how a text holds its records. */

import { FinestepError, quote } from "../../errors.js";
import type { Line, PlainLayout } from "../../kinds/files.js";
import {
  declaredLayout,
  isGridRow,
  isOneGrid,
  LINES,
  MAX_GRID_CHARACTERS,
  plainLayout,
  startsDrawing,
} from "../../kinds/files.js";
import type { ReadOptions } from "../../types.js";
import { rawColumns } from "../columns.js";
import { mayHoldPuzzle, ROWS_MEMBER } from "../usual-columns.js";
import { headerOf, isOtherHeader } from "./header.js";

/** In `json`, each item of a list is a record, and in `wrapped` that list is a member of an object. A `list` is one problem. */
export type Layout =
  | PlainLayout
  | { name: "json" | "list" | "wrapped" }
  | { name: "table"; headerLine: number; delimiter: string; isPadded: boolean };

/** How many lines of titles and notes may stand above a header or a grid. */
const MAX_TITLE_LINES = 20;

/** The lines that have arrived and are neither blank nor comments. `#,puzzle` is a header, not a comment. */
function linesOf(head: string, ended: boolean): Line[] {
  const lines: Line[] = [];
  const texts = head.split("\n");
  if (!ended) texts.pop();
  for (const [index, text] of texts.entries()) {
    if (!/^\s*(#(?![,;\t]\S)|$)/.test(text)) lines.push({ text: text.replace(/\r$/, ""), number: index + 1 });
  }
  return lines;
}

/** The second line tells a pretty-printed object from a cut-off row, which must not swallow the rows after it. */
function objectLayout([first, second]: Line[], ended: boolean): Layout | undefined {
  if (!/[{[,:]$/.test(first.text.trimEnd())) return LINES;
  if (!second) return ended ? LINES : undefined;
  return /^(\s+\S|["}\]])/.test(second.text) ? { name: "json" } : LINES;
}

/** `[3, 3, 8, 8]` is one hand and `[[1, 0, ...], ...]` one grid; other lists hold a record in each item. */
function isListOfRecords(text: string): boolean {
  if (/^\[\s*(\{|\]|"[^"]{0,15}[\s,][^"]|"[^"]{16})/.test(text)) return true;
  if (!/^\[\s*\[(?![ \t\r]*\n)/.test(text)) return false;
  const row = /\[[^[\]]*\]/.exec(text.slice(0, 200))?.[0] ?? "";
  return !isGridRow(row);
}

/** Whether a text starts with an object that is no row, but holds a list of them, as `{"data": [...]}` does. */
function isWrapper(head: string, ended: boolean, { map }: ReadOptions): boolean {
  if (!/^\s*\{/.test(head) || !(ended || head.includes("\n") || head.length > MAX_GRID_CHARACTERS))
    return false;
  let members: [string, string][];
  try {
    members = [...rawColumns(head.trimStart())];
  } catch {
    return false;
  }
  const holdsRows = ([name, value]: [string, string]): boolean =>
    ROWS_MEMBER.test(name) && isListOfRecords(value);
  const mapped = map?.problem?.split(".")[0];
  const isOfRow = ([name]: [string, string]): boolean =>
    (mayHoldPuzzle(name) && name !== "metadata") || name === mapped || name === "correct";
  return members.some(holdsRows) && !members.some((member) => !holdsRows(member) && isOfRow(member));
}

/** Looks below any titles for a header, a grid or a record. */
function textLayout(lines: Line[], ended: boolean, options: ReadOptions): Layout | undefined {
  for (const [index, { text, number }] of lines.slice(0, MAX_TITLE_LINES).entries()) {
    const next = lines[index + 1]?.text;
    const header = headerOf(text, options.map?.problem);
    if (header) {
      // The one word "Puzzles" may be a title as well as a header.
      if (header.named === 1 && next === undefined && !ended) return undefined;
      const isTitle =
        header.named === 1 &&
        next !== undefined &&
        (headerOf(next, options.map?.problem) || startsDrawing(next));
      if (!isTitle)
        return { name: "table", headerLine: number, delimiter: header.delimiter, isPadded: header.isPadded };
    } else {
      const layout = plainLayout(lines.slice(index), ended, options);
      if (layout !== null)
        return layout === LINES ? untitledLayout(lines.slice(0, index + 1), options) : layout;
    }
  }
  return ended || lines.length >= MAX_TITLE_LINES ? untitledLayout(lines.slice(0, 2), options) : undefined;
}

/** Under a header such as `id,a,b,c,d`, a row would pass for a hand of five. */
function untitledLayout(lines: Line[], { map }: ReadOptions): Layout {
  const header = lines.find(({ text }, i) => i + 1 < lines.length && isOtherHeader(text, lines[i + 1].text));
  if (!header) return LINES;
  const lacking = map?.problem
    ? `${quote(map.problem)}, which map names`
    : "of problems; name one with --map problem=COLUMN";
  throw new FinestepError(
    "bad_input",
    `the header on line ${header.number}, ${quote(header.text)}, has no column ${lacking}`,
  );
}

/** The layout of the text that starts with `head`, or nothing while more must be seen. */
export function layoutOf(head: string, ended: boolean, options: ReadOptions): Layout | undefined {
  if (isWrapper(head, ended, options)) return { name: "wrapped" };
  // The usual case is settled without splitting the head.
  if (/^\{.*\}\r?\n/.test(head)) return LINES;
  const lines = linesOf(head, ended);
  const start = head.replace(/^(?:\s*#.*\r?\n)*\s*/, "");
  if (start.startsWith("[") && isListOfRecords(start)) return { name: "json" };
  if (lines.length === 0) return ended ? LINES : undefined;
  if (start.startsWith("{")) return objectLayout(lines, ended);
  if (/^\[\s*\[.*\].*\[/.test(lines[0].text.slice(0, 200))) {
    return isOneGrid(lines[0].text, lines[0], options) ? LINES : { name: "json" };
  }
  if (/^\[[ \t\r]*\n\s*(-?\d+|"[^\s",]{1,9}")\s*,[ \t\r]*\n/.test(start)) return { name: "list" };
  if (/^\[\s*\[[ \t\r]*\n/.test(start)) {
    if (!ended && start.length < MAX_GRID_CHARACTERS) return undefined;
    return { name: isOneGrid(start, lines[0], options) ? "list" : "json" };
  }
  const declared = declaredLayout(lines, ended);
  if (declared !== null) return declared;
  const layout = textLayout(lines, ended, options);
  return layout === LINES && /^\[\s*(\[|\n)/.test(start) ? { name: "json" } : layout;
}
