/** Reads CSV and TSV into rows of strings. */

import { CsvError, Parser } from "csv-parse";
import { FinestepError, quote } from "../../errors.js";
import { LIMITS } from "../../limits.js";
import { TOO_MANY_VALUES } from "../../rows/columns.js";
import { nameAmong, type Reading } from "../../rows/map.js";
import { errorLine, type Framed } from "../../rows/text/framer.js";
import {
  OPTIONAL_FIELDS,
  PROBLEM_COLUMNS,
  REPLY_FIELDS,
  TARGET_COLUMNS,
  takesTarget,
  withTarget,
} from "../../rows/usual-columns.js";
import type { Blocks } from "./blocks.js";
import { type Frames, textOf } from "./framer.js";
import { TOO_LONG } from "./lines.js";

const TOO_WIDE = errorLine("row", TOO_MANY_VALUES);

class Columns {
  private readonly lowerNames: string[];
  private readonly problemColumn: string;
  /** The other columns that finestep reads. */
  private readonly known: string[];

  constructor(
    private readonly names: string[],
    private readonly options: Reading,
  ) {
    this.lowerNames = names.map((name) => name.toLowerCase());
    const { map = {}, mapIsOptional } = options;
    const mapped = Object.values(map);
    const lacking = mapIsOptional ? undefined : mapped.find((column) => !nameAmong(names, column));
    if (lacking)
      throw new FinestepError("bad_input", `the header has no column ${quote(lacking)}, which map names`);
    this.problemColumn =
      [map.problem?.toLowerCase(), ...PROBLEM_COLUMNS].find(
        (name) => name && this.lowerNames.includes(name),
      ) ?? "problem";
    this.known = [...OPTIONAL_FIELDS, ...REPLY_FIELDS].filter((field) => this.lowerNames.includes(field));
    const twice = [
      this.problemColumn,
      ...TARGET_COLUMNS,
      ...this.known,
      ...mapped.map((name) => name.toLowerCase()),
    ].find((name) => this.lowerNames.indexOf(name) !== this.lowerNames.lastIndexOf(name));
    if (twice) throw new FinestepError("bad_input", `the header has two columns named ${quote(twice)}`);
  }

  /** Nothing for an empty row, a comment, or the header again, as joined files have it. */
  lineOf(cells: string[]): string | undefined {
    if (cells.every((cell) => cell === "")) return undefined;
    if (cells[0].startsWith("#") && (cells.length !== this.names.length || /^#(\s|$)/.test(cells[0]))) {
      return undefined;
    }
    if (this.names.every((name, i) => name === cells[i])) return undefined;
    if (cells[0] === TOO_LONG || cells[0] === TOO_WIDE) return cells[0];
    if (cells.slice(this.names.length).some((cell) => cell !== "") || cells.length < this.width()) {
      return errorLine("row", `${cells.length} cells under a header of ${this.names.length}`);
    }
    const row: Record<string, string | null> = Object.create(null);
    for (const [i, name] of this.names.entries()) if (name !== "") row[name] = cells[i] ?? "";
    for (const field of this.known) {
      const cell = this.cell(cells, field);
      row[field] = cell === "" && OPTIONAL_FIELDS.includes(field) ? null : cell;
    }
    // A map is applied where rows of every layout are read.
    if (!this.options.map) row.problem = this.problem(cells);
    return JSON.stringify(row);
  }

  /** Empty cells at the end of a row may be left off, but never the problem. */
  private width(): number {
    return this.lowerNames.indexOf(this.problemColumn) + 1;
  }

  private cell(cells: string[], name: string): string {
    return cells[this.lowerNames.indexOf(name)] ?? "";
  }

  private problem(cells: string[]): string {
    const problem = this.cell(cells, this.problemColumn);
    const column = TARGET_COLUMNS.find((name) => this.lowerNames.includes(name));
    return column && takesTarget(problem) ? withTarget(problem, this.cell(cells, column)) : problem;
  }
}

function countBreaks(cells: string[]): number {
  return cells.reduce((sum, cell) => (cell.includes("\n") ? sum + cell.split("\n").length - 1 : sum), 0);
}

/** Only the first of a chunk's lines can be longer than a chunk. */
function withoutTooWide(lines: string, delimiter: string): string {
  const end = lines.indexOf("\n");
  if (end <= LIMITS.rowValues) return lines;
  const isTooWide = lines.slice(0, end).split(delimiter, LIMITS.rowValues + 1).length > LIMITS.rowValues;
  return isTooWide ? TOO_WIDE + lines.slice(end) : lines;
}

export async function* frameTable(
  blocks: Blocks,
  table: { headerLine: number; delimiter: string },
  options: Reading,
): Frames {
  const records: string[][] = [];
  const parser = new Parser({
    delimiter: table.delimiter,
    record_delimiter: ["\r\n", "\n"],
    ltrim: true,
    relax_quotes: true,
    relax_column_count: true,
    max_record_size: LIMITS.rowBytes,
    on_record: (cells: string[]) => void records.push(cells),
  });
  // Failures also reach the callbacks of `write` and `end`, which report them.
  parser.on("error", () => undefined);
  let columns: Columns | undefined;
  let line = table.headerLine;

  function take(): Framed[] {
    const framed: Framed[] = [];
    for (const record of records.splice(0)) {
      const cells = record.map((cell) => cell.trim());
      const text = columns?.lineOf(cells);
      if (text) framed.push({ line, text });
      columns ??= new Columns(cells, options);
      line += 1 + countBreaks(record);
    }
    return framed;
  }

  let failure: unknown;
  for await (const { text, firstLine } of textOf(blocks)) {
    // Titles never reach the parser, where a stray quote in one would swallow the header.
    const titles = table.headerLine - firstLine;
    const body = titles > 0 ? text.split("\n").slice(titles).join("\n") : text;
    failure = await new Promise((resolve) => parser.write(withoutTooWide(body, table.delimiter), resolve));
    yield take();
    if (failure) break;
  }
  failure ??= await new Promise((resolve) => parser.end(resolve));
  yield take();
  if (!failure) return;
  if (!(failure instanceof CsvError)) throw failure;
  yield [
    { line, text: errorLine("row", "a quote is never closed, so the rest of the table cannot be read") },
  ];
}
