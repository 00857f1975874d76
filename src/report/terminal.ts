/** A report as plain text. */
import { printable } from "../errors.js";
import type { Summary } from "./summary.js";
import type { Table } from "./table.js";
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

function tableText({ title, header, rows, isFigure }: Table): string {
  const lines = [header, ...rows].map((cells) => cells.map(printable));
  const widths = header.map((_, at) => lines.reduce((most, cells) => Math.max(most, cells[at].length), 0));
  const align = (cell: string, at: number): string =>
    isFigure[at] ? cell.padStart(widths[at]) : cell.padEnd(widths[at]);
  return [title, ...lines.map((cells) => `  ${cells.map(align).join("  ")}`.trimEnd())].join("\n");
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
