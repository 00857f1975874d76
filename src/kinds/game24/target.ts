/** Reads a hand's target from the other columns of its row. A likely target that cannot be used is an error. */
import { badRow, quote } from "../../errors.js";
import type { Fields } from "../kind.js";
import { unwrapped } from "../literal.js";
import { integerOf, isFields, isGiven } from "../values.js";

export const TARGET_COLUMN = /^(?:target|goal)(?:[_ -]?(?:number|num|value))?$/i;
export const NEAR_TARGET = /target|goal/i;
/** In another data set, a whole number under one of these names may be the target. */
const RESULT_COLUMN = /^(?:answer|result|total|objective|solution|ground_truth)$/i;
const ASKING_COLUMN = /^(?:prompt|question|input|instruction)$/i;
const ASKED =
  /\b(?:equals?(?: to)?|make|reach|obtain|target(?: number| value)?(?: is| of|:)?) (?:exactly )?(\d+)\b/i;
const NUMBER = /^\s*[-+]?\d+(?:\.0+)?\s*$/;
const MAX_DEPTH = 3;

/** Beside a graph or a run of cells, a `target` is a solution or a label, not a number to make. */
export function takesTarget(problem: string): boolean {
  return !/^\s*(n\s*=|\[\s*\[|chain\s)|\n|\|\||[\d._*-]{16}/i.test(problem);
}

function numberIn(value: unknown): number | undefined {
  const isWhole = Number.isInteger(value) || (typeof value === "string" && NUMBER.test(value));
  return isWhole ? Number(value) : undefined;
}

function askedIn(value: unknown): number | undefined {
  const last: unknown = Array.isArray(value) ? value.at(-1) : value;
  const text = isFields(last) ? last.content : last;
  return typeof text === "string" && !/\b24\b/.test(text) ? numberIn(ASKED.exec(text)?.[1]) : undefined;
}

/**
 * Finds a column that seems to give a target other than 24. In a finestep row, only columns named like a target
 * count.
 */
function unreadTarget(row: Fields, isOwn: boolean, depth = 1): { path: string; target: number } | undefined {
  for (const [path, value] of Object.entries(row)) {
    const number = numberIn(value);
    let target = NEAR_TARGET.test(path) ? number : undefined;
    if (!isOwn && RESULT_COLUMN.test(path) && Math.abs(number ?? 0) > 1) target = number;
    if (!isOwn && ASKING_COLUMN.test(path)) target = askedIn(value);
    if (target !== undefined && target !== 24) return { path, target };
    const inner = isOwn ? value : unwrapped(value);
    const found = depth < MAX_DEPTH && isFields(inner) ? unreadTarget(inner, true, depth + 1) : undefined;
    if (found) return { ...found, path: `${path}.${found.path}` };
  }
  return undefined;
}

/** A finestep row may come from a tool that keeps the right answer under `target`. */
function mayBeTarget(value: unknown): boolean {
  return isGiven(value) && (typeof value !== "string" || /^[\s\d.,'+-]*$/.test(value));
}

/** Joins a hand and its target. One that is empty, or contradicts the hand's own, fails when the hand is read. */
export function withTarget(problem: string, row: Fields, isOwn: boolean): string {
  const own = problem.split("=", 2)[1]?.trim();
  const columns = Object.keys(row).filter(
    (name) => TARGET_COLUMN.test(name) && (!isOwn || mayBeTarget(row[name])),
  );
  if (columns.length === 0) {
    const unread = own === undefined ? unreadTarget(row, isOwn) : undefined;
    if (!unread) return problem;
    throw badRow(
      "target",
      `${quote(unread.path)} seems to give the target ${unread.target}; name its column with --map target=COLUMN, or end the hand with "= 24"`,
    );
  }
  const targets = columns.map((name) => {
    const value = row[name] ?? "";
    return typeof value === "string"
      ? value.trim().replace(/(?<=\d)\.0+$/, "")
      : String(integerOf(value, name));
  });
  const [target = "", other] = new Set(targets.filter((text) => text !== ""));
  if (other !== undefined) throw badRow("target", `the columns ${columns.map(quote).join(" and ")} differ`);
  return own !== undefined && (target === "" || target === own) ? problem : `${problem} = ${target}`;
}
