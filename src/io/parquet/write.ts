/** Rewrites a file of JSON Lines as Parquet. A first pass finds the types, which a late row may still change. */

import { readSync, writeFileSync } from "node:fs";
import { Table as ArrowTable, columnFromArray, field, tableToIPC } from "@uwdata/flechette";
import {
  Compression,
  EnabledStatistics,
  writeParquet as encodeTable,
  ParquetFile,
  type RecordBatch,
  Table,
  transformParquetStream,
  type WriterProperties,
  WriterPropertiesBuilder,
} from "parquet-wasm";
import { FinestepError } from "../../errors.js";
import { FORMAT_VERSION } from "../../versions.js";
import { NEWLINE } from "../batch.js";
import { causeOf } from "../errors.js";
import { parseExact } from "../exact-json.js";
import { type KeptPlan, keptPlans, sourceColumn } from "./kept.js";
import { JSON_PATHS } from "./metadata.js";
import { addFields, convertMember, jsonPathsOf, planShape, type Shape } from "./schema.js";
import { lazyBlob } from "./wasm.js";

type Row = Record<string, unknown>;
type Columns = [name: string, plan: KeptPlan][];

export interface ParquetTask {
  /** These are file descriptors, which the caller closes. */
  from: number;
  to: number;
  /** A row whose columns the file has even if none of its own rows does. */
  model: Row;
  /** These are the schemas of the run's Parquet inputs, and the names of the columns that were copied from them. */
  schemas: Uint8Array[];
  keep: readonly string[] | "all";
}

/** This much text is parsed into objects at a time. */
const BATCH_BYTES = 1 << 19;
/** An encoded row group, which bounds the memory here and in readers. */
const [GROUP_BYTES, GROUP_ROWS] = [8 << 20, 1 << 16];
const VERSION: [string, string] = ["finestep.format_version", String(FORMAT_VERSION)];

function* batchesOf(fd: number): Iterable<Row[]> {
  let buffer = Buffer.allocUnsafe(BATCH_BYTES);
  for (let position = 0; ; ) {
    const length = readSync(fd, buffer, { position });
    if (length === 0) return;
    const end = buffer.lastIndexOf(NEWLINE, length - 1);
    if (end < 0) buffer = Buffer.allocUnsafe(2 * buffer.length);
    else
      yield buffer
        .toString("utf8", 0, end)
        .split("\n")
        .map((line) => parseExact(line) as Row);
    position += end + 1;
  }
}

function holds(plan: KeptPlan, rows: readonly Row[], name: string): boolean {
  try {
    for (const row of rows) convertMember(plan, row, name);
    return true;
  } catch {
    return false;
  }
}

function survey({ from, model, schemas, keep }: ParquetTask): { columns: Columns; count: number } {
  const inputs = keptPlans(schemas, keep);
  const shapes = new Map<string, Shape>();
  /** The inputs' types that have held every value so far. */
  const fitting = new Map<string, KeptPlan[]>();
  let count = 0;
  addFields(shapes, model);
  for (const rows of batchesOf(from)) {
    count += rows.length;
    for (const row of rows) addFields(shapes, row);
    for (const name of shapes.keys()) {
      const source = sourceColumn(name, inputs, shapes);
      const plans = source === undefined ? [] : (fitting.get(name) ?? inputs.get(source) ?? []);
      fitting.set(
        name,
        plans.filter((plan) => holds(plan, rows, name)),
      );
    }
  }
  // A file needs one column at least.
  if (shapes.size === 0) shapes.set("error", undefined);
  return {
    columns: [...shapes].map(([name, shape]) => [name, fitting.get(name)?.[0] ?? planShape(name, shape)]),
    count,
  };
}

function tableOf(columns: Columns, rows: readonly Row[]): Table {
  const fields = columns.map(([name, { type, metadata }]) => field(name, type, true, metadata));
  const metadata = new Map([VERSION, [JSON_PATHS, JSON.stringify(jsonPathsOf(columns))]]);
  const data = columns.map(([name, plan]) =>
    columnFromArray(
      rows.map((row) => convertMember(plan, row, name)),
      plan.type,
    ),
  );
  return Table.fromIPCStream(
    tableToIPC(new ArrowTable({ fields, metadata }, data), { format: "stream" }) as Uint8Array,
  );
}

function properties(): WriterProperties {
  return (
    new WriterPropertiesBuilder()
      .setCompression(Compression.SNAPPY)
      .setStatisticsEnabled(EnabledStatistics.Chunk)
      .setMaxRowGroupBytes(GROUP_BYTES)
      .setMaxRowGroupSize(GROUP_ROWS)
      // The library would write several keys in an order that varies. Those of the Arrow schema it sorts.
      .setKeyValueMetadata(new Map([VERSION]))
      .build()
  );
}

/** The library's last write holds the indexes and the footer, which is all that this reads. */
async function countRows(tail: Uint8Array, size: number): Promise<number> {
  const start = size - tail.length;
  const fill = (bytes: Uint8Array, position: number): void =>
    bytes.set(
      tail.subarray(Math.max(0, position - start), position - start + bytes.length),
      Math.max(0, start - position),
    );
  return (await ParquetFile.fromFile(lazyBlob(size, fill))).metadata().fileMetadata().numRows();
}

async function writeRows({ from, to }: ParquetTask, columns: Columns, count: number): Promise<void> {
  const batches = batchesOf(from)[Symbol.iterator]();
  let failure: unknown;
  const input = new ReadableStream<RecordBatch>({
    pull(controller) {
      try {
        const { done, value } = batches.next();
        if (done) return controller.close();
        const table = tableOf(columns, value);
        for (const batch of table.recordBatches()) controller.enqueue(batch);
        table.free();
      } catch (error) {
        failure = error;
        controller.close();
      }
    },
  });
  let [tail, size] = [new Uint8Array(), 0];
  const output = await transformParquetStream(input, properties()).catch((error: unknown) => {
    throw failure ?? error;
  });
  for await (const bytes of output) {
    writeFileSync(to, bytes);
    [tail, size] = [bytes, size + bytes.length];
  }
  if (failure) throw failure;
  // The library passes over a batch that it cannot write, and says nothing.
  if ((await countRows(tail, size)) !== count) throw new Error("some rows cannot be stored as Parquet");
}

export async function writeParquet(task: ParquetTask): Promise<{ written: true }> {
  try {
    const { columns, count } = survey(task);
    if (count > 0) await writeRows(task, columns, count);
    else writeFileSync(task.to, encodeTable(tableOf(columns, []), properties()));
    return { written: true };
  } catch (error) {
    throw new FinestepError("bad_output", causeOf(error), { cause: error });
  }
}
