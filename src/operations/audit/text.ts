/** An audit as a table for the terminal. */

import { counted, grouped } from "../../counts.js";
import { printable } from "../../errors.js";
import { type Audit, type Finding, type Place, TITLES } from "./findings.js";

const SHOWN_LINES = 8;

function linesText(places: readonly Place[]): string {
  if (places.length === 0) return "";
  const more = places.length > SHOWN_LINES ? ", ..." : "";
  return `  ${places.length === 1 ? "line" : "lines"} ${printable(places.slice(0, SHOWN_LINES).join(", "))}${more}`;
}

export function auditText({ rows, lines, baselines }: Audit): string {
  const found = Object.entries(lines) as [Finding, Place[]][];
  const width = Math.max(...found.map(([name]) => TITLES[name].length));
  const text = [
    `${counted(rows, "row")}\n`,
    ...found.map(
      ([name, places]) =>
        `${TITLES[name].padEnd(width)} ${grouped(places.length).padStart(9)}${linesText(places)}`,
    ),
  ];
  if (found.some(([, places]) => places.length > SHOWN_LINES)) text.push("\n--json lists every line.");
  if (baselines.length > 0) text.push("\nAccuracy of blind rules, which see one cue and never look ahead:");
  for (const { kind, rule, accuracy } of baselines) {
    text.push(
      `${`${kind}: ${rule.replaceAll("_", " ")}`.padEnd(width)} ${(100 * accuracy).toFixed(1).padStart(8)}%`,
    );
  }
  return `${text.join("\n")}\n`;
}
