/** A table of text, which the terminal and the page each show in their own way. */

import { getBorderCharacters, table } from "table";
import { grouped } from "../counts.js";
import { printable } from "../errors.js";
import type { Interval } from "./statistics.js";
import type { Value } from "./verdicts.js";

export const NOTHING = "-";
const MAX_LABEL_LENGTH = 60;

export interface Table {
  title: string;
  header: string[];
  rows: string[][];
  /** Which columns hold figures, and so are set to the right. */
  isFigure: boolean[];
}

/** A heading and what goes under it. A column without any value is left out. */
export type Column<Item> = [heading: string, cell: (item: Item) => Value | undefined];

export function shortened(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most - 1).toWellFormed()}…` : text;
}

/** A long label is cut in the middle, since the names of checkpoints differ at their ends. */
export function labelOf(value: Value | undefined): string {
  const text = value === null || value === undefined ? NOTHING : String(value);
  if (text.length <= MAX_LABEL_LENGTH) return text;
  return `${text.slice(0, MAX_LABEL_LENGTH / 2 - 1)}…${text.slice(-MAX_LABEL_LENGTH / 2)}`.toWellFormed();
}

export function percent(share: number | null | undefined): string | null {
  return share === null || share === undefined ? null : `${(100 * share).toFixed(1)}%`;
}

export function span(interval: Interval | null): string | null {
  return interval?.map((end) => (100 * end).toFixed(1)).join("–") ?? null;
}

export function columnsOf<Name extends string>(...names: Name[]): Column<Record<Name, Value>>[] {
  return names.map((name) => [name, (item) => item[name]]);
}

export function tableOf<Item>(
  title: string,
  items: readonly Item[],
  labels: Column<Item>[],
  figures: Column<Item>[],
): Table {
  const columns = [...labels, ...figures].filter(([, cell]) =>
    items.some((item) => (cell(item) ?? null) !== null),
  );
  const isFigure = columns.map((column) => figures.includes(column));
  const textOf = (value: Value | undefined, index: number): string =>
    isFigure[index] && typeof value === "number" ? grouped(value) : labelOf(value);
  return {
    title,
    header: columns.map(([heading]) => heading),
    rows: items.map((item) => columns.map(([, cell]) => cell(item)).map(textOf)),
    isFigure,
  };
}

/** The lines of a table on a terminal, where a wide character takes two columns. */
export function alignedLines({ header, rows, isFigure }: Omit<Table, "title">): string[] {
  const cells = [header, ...rows].map((row) => row.map(printable));
  const text = table(cells, {
    border: { ...getBorderCharacters("void"), bodyJoin: "  " },
    columnDefault: { paddingLeft: 0, paddingRight: 0 },
    columns: isFigure.map((isRight) => ({ alignment: isRight ? "right" : "left" })),
    drawHorizontalLine: () => false,
  });
  return text.split("\n").slice(0, -1);
}
