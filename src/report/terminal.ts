/** A report as plain text. */
import type { Summary } from "./summary.js";
import { alignedLines, type Table } from "./table.js";
import {
  accuracyTable,
  apartTable,
  chainLengthTable,
  chainRepliesTable,
  checkTables,
  headline,
  meansTable,
  notesOf,
  reasonTable,
  toolTable,
  traceTable,
  trainingTable,
  transitionTables,
} from "./tables.js";

function tableText(table: Table): string {
  return [table.title, ...alignedLines(table).map((line) => `  ${line}`.trimEnd())].join("\n");
}

export function reportText(summary: Summary): string {
  const { chain } = summary.details;
  const tables = [
    accuracyTable(summary),
    meansTable(summary),
    reasonTable(summary),
    ...checkTables(summary),
    ...transitionTables(summary),
    traceTable(summary),
    ...(chain ? [chainRepliesTable(chain), chainLengthTable(chain)] : []),
    toolTable(summary),
    trainingTable(summary),
    apartTable(summary),
  ];
  const parts = [headline(summary), ...tables.filter(({ rows }) => rows.length > 0).map(tableText)];
  return `${[...parts, ...notesOf(summary)].join("\n\n")}\n`;
}
