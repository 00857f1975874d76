/** An audit as tables for the terminal. */
import { counted, grouped } from "../counts.js";
import { type Audit, type Finding, type Place, type Spread, TITLES } from "../operations/audit/findings.js";
import { alignedLines, percent } from "./table.js";

const SHOWN_LINES = 8;

function linesText(places: readonly Place[]): string {
  if (places.length === 0) return "";
  const more = places.length > SHOWN_LINES ? ", ..." : "";
  return `${places.length === 1 ? "line" : "lines"} ${places.slice(0, SHOWN_LINES).join(", ")}${more}`;
}

/** The second column holds the figures. */
function section(title: string, rows: string[][]): string[] {
  if (rows.length === 0) return [];
  const lines = alignedLines({
    header: rows[0],
    rows: rows.slice(1),
    isFigure: rows[0].map((_, at) => at === 1),
  });
  return [[title, ...lines.map((line) => `  ${line}`.trimEnd())].join("\n")];
}

function spreadRows({ kind, rounds, needs_guess }: Spread): string[][] {
  const counts = Object.entries(rounds).map(([count, rows]): [string, number] => [
    counted(Number(count), "round"),
    rows,
  ]);
  if (needs_guess > 0) counts.push(["needs a guess", needs_guess]);
  const all = counts.reduce((sum, [, rows]) => sum + rows, 0);
  return counts.map(([name, rows]) => [`${kind}: ${name}`, grouped(rows), `of ${grouped(all)}`]);
}

export function auditText({ rows, lines, baselines, lookahead }: Audit): string {
  const found = Object.entries(lines) as [Finding, Place[]][];
  const parts = [
    ...section(
      counted(rows, "row"),
      found.map(([name, places]) => [TITLES[name], grouped(places.length), linesText(places)]),
    ),
    ...(found.some(([, places]) => places.length > SHOWN_LINES) ? ["--json lists every line."] : []),
    ...section("Dead ends, by the rounds of forced moves until they show:", lookahead.flatMap(spreadRows)),
    ...section(
      "Accuracy of blind rules, which see one cue or look one round ahead:",
      baselines.map(({ kind, rule, accuracy }) => [
        `${kind}: ${rule.replaceAll("_", " ")}`,
        `${percent(accuracy)}`,
      ]),
    ),
  ];
  return `${parts.join("\n\n")}\n`;
}
