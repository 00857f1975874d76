/** Reads CSV and TSV. A quote that leaves in doubt where rows end stops the reading, and never merges them. */

import { CsvError, type Options, Parser } from "csv-parse";
import { parse } from "csv-parse/sync";
import type { FinestepError } from "../../errors.js";
import { errorLine, type Framed } from "../../kinds/framer.js";
import { LIMITS } from "../../limits.js";
import { TOO_MANY_VALUES } from "../../rows/columns.js";
import type { Reading } from "../../rows/map.js";
import type { Layout } from "../../rows/text/layout.js";
import { TableColumns } from "../../rows/text/table-columns.js";
import { badInput } from "../errors.js";
import type { Blocks, Frames } from "./blocks.js";
import { cutLines, TOO_LONG } from "./lines.js";

const TOO_WIDE = errorLine("row", TOO_MANY_VALUES);

type Table = Extract<Layout, { name: "table" }>;

interface Parsed {
  record: string[];
  raw: string;
}

/** Only the first of a chunk's lines can be longer than a chunk. */
function withoutTooWide(lines: string, delimiter: string): string {
  const end = lines.indexOf("\n");
  if (end <= LIMITS.rowValues) return lines;
  const isTooWide = lines.slice(0, end).split(delimiter, LIMITS.rowValues + 1).length > LIMITS.rowValues;
  return isTooWide ? TOO_WIDE + lines.slice(end) : lines;
}

function strayQuote(line: number, cause: string): FinestepError {
  const wayOut = 'put that cell in quotes and write its own quotes as "", or save the rows as JSON Lines';
  return badInput(`a quote on line ${line} ${cause}; ${wayOut}`);
}

class TableReader {
  readonly done: Framed[] = [];
  readonly dialect: Options;
  line: number;
  private columns: TableColumns | undefined;

  constructor(
    private readonly table: Table,
    private readonly options: Reading,
  ) {
    this.line = table.headerLine;
    const { delimiter, isPadded } = table;
    this.dialect = { delimiter, trim: isPadded, record_delimiter: ["\r\n", "\n"], relax_column_count: true };
  }

  add({ record, raw }: Parsed): void {
    const lines = record.some((cell) => cell.includes("\n"))
      ? raw.replace(/\r?\n$|\r$/, "").split(/\r?\n/)
      : [raw];
    const apart = lines.length > 1 ? this.rowsApart(lines, raw) : undefined;
    for (const [index, cells] of (apart ?? [record]).entries()) {
      const isSpoiled = cells[0] === TOO_LONG || cells[0] === TOO_WIDE;
      const text = isSpoiled ? cells[0] : this.columns?.lineOf(cells, lines[index].startsWith("#"));
      if (text) this.done.push({ line: this.line + index, text });
      this.columns ??= new TableColumns(cells, this.options);
    }
    this.line += lines.length;
  }

  /** The rows that a stray quote has joined into one record, or nothing if it truly is one. */
  private rowsApart(lines: string[], raw: string): string[][] | undefined {
    const { columns, table } = this;
    // Many programs write tabs without any quoting. Text seldom holds tabs, so lines full of them are rows.
    const rows = table.delimiter === "\t" ? lines.map((line) => line.split("\t")) : [];
    const couldBeRows = rows.length > 0 && rows.every((cells) => columns?.couldBeRow(cells));
    const last = `line ${this.line + lines.length - 1}`;
    try {
      parse(raw.replace(/\r$/, ""), this.dialect);
    } catch {
      if (couldBeRows) return rows;
      throw strayQuote(this.line, `opens a cell that is not rightly closed on ${last}`);
    }
    if (couldBeRows)
      throw strayQuote(this.line, `opens a cell up to ${last}, but those lines could be rows too`);
    return undefined;
  }
}

export async function* frameTable(blocks: Blocks, table: Table, options: Reading): Frames {
  const records: Parsed[] = [];
  const reader = new TableReader(table, options);
  const parser = new Parser({
    ...reader.dialect,
    raw: true,
    relax_quotes: true,
    max_record_size: LIMITS.rowBytes,
    on_record: (parsed: unknown) => void records.push(parsed as Parsed),
  });
  // Failures also reach the callbacks of `write` and `end`, which report them.
  parser.on("error", () => undefined);

  function take(failure: unknown): Framed[] {
    for (const parsed of records.splice(0)) reader.add(parsed);
    if (failure instanceof CsvError)
      throw strayQuote(reader.line, "opens a cell that is never rightly closed");
    if (failure) throw failure;
    return reader.done.splice(0);
  }

  for await (const { bytes, firstLine } of cutLines(blocks)) {
    const text = Buffer.from(bytes.buffer).toString();
    // Titles never reach the parser, where a stray quote in one would swallow the header.
    const titles = table.headerLine - firstLine;
    const body = titles > 0 ? text.split("\n").slice(titles).join("\n") : text;
    yield take(await new Promise((resolve) => parser.write(withoutTooWide(body, table.delimiter), resolve)));
  }
  yield take(await new Promise((resolve) => parser.end(resolve)));
}
