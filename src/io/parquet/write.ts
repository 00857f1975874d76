/** Rewrites a file of JSON Lines as Parquet. A first pass finds the types, which a late row may still change. */
import { readSync, writeFileSync } from "node:fs";
import { ByteWriter, ParquetWriter } from "hyparquet-writer";
import { FinestepError } from "../../errors.js";
import { FORMAT_VERSION } from "../../versions.js";
import { causeOf } from "../system-error.js";
import { addFields, elementsOf, JSON_PATHS, jsonPaths, settled, type Type, valueAs } from "./schema.js";

type Row = Record<string, unknown>;

const NEWLINE = 0x0a;
/** The text of one row group, which bounds the memory. */
const GROUP_BYTES = 8 << 20;

function* groupsOf(fd: number): Iterable<Row[]> {
  let buffer = Buffer.allocUnsafe(GROUP_BYTES);
  for (let position = 0; ; ) {
    const length = readSync(fd, buffer, { position });
    if (length === 0) return;
    const end = buffer.lastIndexOf(NEWLINE, length - 1);
    if (end < 0) buffer = Buffer.allocUnsafe(2 * buffer.length);
    else
      yield buffer
        .toString("utf8", 0, end)
        .split("\n")
        .map((line) => JSON.parse(line));
    position += end + 1;
  }
}

function columnsOf(fd: number, model: Row): [string, Type][] {
  const fields = new Map<string, Type>();
  addFields(fields, model);
  for (const rows of groupsOf(fd)) for (const row of rows) addFields(fields, row);
  // A file needs one column at least.
  if (fields.size === 0) fields.set("error", "text");
  return [...fields].map(([name, type]) => [name, settled(name, type)]);
}

export interface ParquetTask {
  /** Files that are open, and stay so. */
  from: number;
  to: number;
  /** A row whose columns the file has even if none of its own rows does. */
  model: Row;
}

export function writeParquet({ from, to, model }: ParquetTask): { written: true } {
  try {
    const columns = columnsOf(from, model);
    const schema = [
      { name: "root", num_children: columns.length },
      ...columns.flatMap(([name, type]) => elementsOf(name, type)),
    ];
    const kvMetadata = [
      { key: "finestep.format_version", value: String(FORMAT_VERSION) },
      { key: JSON_PATHS, value: JSON.stringify(jsonPaths({ fields: new Map(columns) })) },
    ];
    const held = new ByteWriter();
    const flush = (): void => {
      writeFileSync(to, held.getBytes());
      held.index = 0;
    };
    const writer = new ParquetWriter({ writer: held, schema, kvMetadata });
    for (const rows of groupsOf(from)) {
      const columnData = columns.map(([name, type]) => ({
        name,
        data: rows.map((row) => valueAs(type, Object.hasOwn(row, name) ? row[name] : null)),
      }));
      writer.write({ columnData, rowGroupSize: rows.length });
      flush();
    }
    writer.finish();
    flush();
    return { written: true };
  } catch (error) {
    throw new FinestepError("bad_output", causeOf(error), { cause: error });
  }
}
