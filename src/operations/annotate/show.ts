/** `annotate --show`: a reply for a person to read, with each claim in brackets and a sign for its labels. */
import { counted } from "../../counts.js";
import { printable } from "../../errors.js";
import type { Claim } from "../../types.js";
import type { Line } from "../lines.js";
import type { Reading } from "./reading.js";

/** Each has a sign, which is enough without colour, and the terminal's code for its colour. */
const STYLES = {
  sound: { sign: "✓", color: 32 },
  error: { sign: "✗", color: 31 },
  deadEnd: { sign: "~", color: 33 },
  open: { sign: "?", color: 36 },
};
const BOLD = 1;
/** It starts each line of the model's, so none can pass for a heading. */
const MARGIN = "│ ";

function styleOf(claim: Claim, { isFalse }: Reading): (typeof STYLES)[keyof typeof STYLES] {
  const { assumed, valid, possible, solvable } = claim;
  if (isFalse(claim)) return assumed ? STYLES.deadEnd : STYLES.error;
  if (possible === false || solvable === false) return STYLES.deadEnd;
  return valid || possible ? STYLES.sound : STYLES.open;
}

function notesOn(
  { assumed, credit }: Claim,
  number: number,
  { firstError, blame, solvedAt }: Reading,
): string {
  const notes = [
    assumed && "assumed",
    number === firstError && "first error",
    number === blame && "blame",
    number === solvedAt && "solved",
    credit && `credit ${Number(credit.toPrecision(2))}`,
  ].filter(Boolean);
  return notes.length === 0 ? "" : ` (${notes.join(", ")})`;
}

function heading(
  { number, id }: Line,
  { verdict, claims, backtracks, repeats, isReadToEnd }: Reading,
): string {
  const { sample, kind, reason } = verdict;
  const parts = [
    `line ${number}`,
    id !== undefined && printable(id),
    sample !== undefined && `sample ${sample}`,
    kind,
    reason,
    counted(claims.length, "claim"),
    backtracks > 0 && counted(backtracks, "backtrack"),
    repeats > 0 && counted(repeats, "repeat"),
    !isReadToEnd && "not read to the end",
  ];
  return parts.filter(Boolean).join(" · ");
}

export function showReply(line: Line, reading: Reading, isColored: boolean): string {
  const { text, claims } = reading;
  const paint = (shown: string, code?: number): string =>
    isColored && code !== undefined ? `\x1b[${code}m${shown}\x1b[0m` : shown;
  const quote = (words: string, code?: number): string =>
    words
      .split(/\r?\n/)
      .map((part) => paint(printable(part.replaceAll("\t", "  ")), code))
      .join(`\n${MARGIN}`);
  let shown = `${paint(heading(line, reading), BOLD)}\n${MARGIN}`;
  let at = 0;
  for (const [index, claim] of claims.entries()) {
    // The equations of a chain of `=` share their sides, which are shown once.
    const [start, end] = [Math.max(at, claim.start), Math.max(at, claim.end)];
    const { sign, color } = styleOf(claim, reading);
    shown += quote(text.slice(at, start));
    shown += quote(`⟦${text.slice(start, end)}⟧${sign}${notesOn(claim, index + 1, reading)}`, color);
    at = end;
  }
  return `${shown}${quote(text.slice(at).trimEnd())}\n`;
}
