/** Writes a report as plain text or as one JSON object. */

import { printable } from "../errors.js";
import { named } from "./groups.js";
import type { Summary } from "./summary.js";
import { alignedLines, type Table } from "./table.js";
import { allTables, headline, notesOf } from "./tables.js";
import { CHECK_FIGURES } from "./tally.js";

function tableText(table: Table): string {
  return [table.title, ...alignedLines(table).map((line) => `  ${line}`.trimEnd())].join("\n");
}

export function reportText(summary: Summary): string {
  const parts = [headline(summary), ...allTables(summary).map(tableText)];
  return `${[...parts, ...notesOf(summary)].join("\n\n")}\n`;
}

/** Escapes the control codes that `JSON.stringify` leaves in, since a terminal would act on them. */
function escapeControls(json: string): string {
  const unit = (half: string): string => `\\u${half.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return json.replace(/[^ -~]/gu, (code) => (printable(code) === code ? code : code.replace(/./gs, unit)));
}

export function reportJson({ total, by, groups, means, details }: Summary): string {
  const taken = [...Object.keys(total), ...CHECK_FIGURES];
  const names = by.map((name) => (taken.includes(name) ? `input_${name}` : name));
  const filled = Object.entries(details).filter(([, part]) => !Array.isArray(part) || part.length > 0);
  const report = {
    ...total,
    by: names,
    groups: groups.map(({ values, figures }) => ({ ...named(names, values), ...figures })),
    means,
    ...Object.fromEntries(filled),
  };
  return `${escapeControls(JSON.stringify(report))}\n`;
}
