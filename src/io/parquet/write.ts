/** A worker's share of writing Parquet: one row group, from its range of a file of JSON Lines. */

import { readSync } from "node:fs";
import {
  Compression,
  EnabledStatistics,
  type RecordBatch,
  Table,
  transformParquetStream,
  type WriterProperties,
  WriterPropertiesBuilder,
  writeParquet,
} from "parquet-wasm";
import type { Bytes } from "../../kernel/kernel.js";
import { free, joinOwned, NEWLINE } from "../batch.js";
import { type Plans, Rows, VERSION } from "./arrow.js";
import { rowsIn } from "./footer.js";
import { type KeptPlan, keptPlans, sourceColumn } from "./kept.js";
import { convertValue, planShape } from "./schema.js";
import type { Shapes, Trials } from "./shapes.js";

export interface KeptTask {
  fd: number;
  start: number;
  end: number;
  /** Of the whole file. */
  shapes: Shapes;
  /** These are the schemas of the run's Parquet inputs, and the names of the columns that were copied from them. */
  schemas: Uint8Array[];
  keep: readonly string[] | "all";
}

export interface GroupTask extends KeptTask {
  /** Which of its types in the inputs each kept column has, or -1. */
  kept: Map<string, number>;
}

export interface EncodedGroup {
  /** A whole Parquet file. */
  bytes: Bytes;
}

/** This much text becomes columns at a time. */
const BATCH_BYTES = 1 << 19;
/** A column with more different text than this in one group gains little from a dictionary, which is slow to build. */
const DICTIONARY_BYTES = 1 << 16;

function* batchesOf({ fd, start, end }: KeptTask): Generator<Rows> {
  let buffer = Buffer.allocUnsafeSlow(BATCH_BYTES);
  for (let position = start; position < end; ) {
    const length = Math.min(buffer.length, end - position);
    if (readSync(fd, buffer, { position, length }) < length) throw new Error("its draft was cut short");
    const whole = buffer.lastIndexOf(NEWLINE, length - 1) + 1;
    if (whole > 0) yield new Rows(buffer.subarray(0, whole));
    else buffer = Buffer.allocUnsafeSlow(2 * buffer.length);
    position += whole;
  }
  free(buffer);
}

/** The types that each column had in the inputs. */
function inputPlans({ shapes, schemas, keep }: KeptTask): Map<string, KeptPlan[]> {
  const inputs = keptPlans(schemas, keep);
  const plansOf = (source: string | undefined): KeptPlan[] =>
    (source !== undefined && inputs.get(source)) || [];
  return new Map([...shapes.keys()].map((name) => [name, plansOf(sourceColumn(name, inputs, shapes))]));
}

function holds(plan: KeptPlan, values: readonly unknown[]): boolean {
  try {
    for (const value of values) convertValue(plan, value);
    return true;
  } catch {
    return false;
  }
}

export function tryKeptTypes(task: KeptTask): { trials: Trials } {
  const tried = [...inputPlans(task)].filter(([, plans]) => plans.length > 0);
  const trials: Trials = new Map(tried.map(([name, plans]) => [name, plans.map((plan) => plan.categories)]));
  for (const rows of tried.length > 0 ? batchesOf(task) : []) {
    for (const [name, plans] of tried) {
      const values = rows.values(name);
      trials.set(
        name,
        plans.map((plan, at) =>
          trials.get(name)?.[at] && holds(plan, values) ? plan.categories : undefined,
        ),
      );
    }
  }
  return { trials };
}

function properties(): WriterProperties {
  return (
    new WriterPropertiesBuilder()
      .setCompression(Compression.SNAPPY)
      .setStatisticsEnabled(EnabledStatistics.Chunk)
      .setDictionaryPageSizeLimit(DICTIONARY_BYTES)
      // The library would write several keys in an order that varies. Those of the Arrow schema it sorts.
      .setKeyValueMetadata(new Map([VERSION]))
      .build()
  );
}

function tableOf(rows: Rows, plans: Plans): Table {
  const stream = rows.toArrow(plans);
  const table = Table.fromIPCStream(stream);
  free(stream);
  return table;
}

async function encodeBatches(batches: Iterator<Rows>, plans: Plans): Promise<Bytes> {
  let count = 0;
  let failure: unknown;
  const input = new ReadableStream<RecordBatch>({
    pull(controller) {
      try {
        const { done, value } = batches.next();
        if (done) return controller.close();
        count += value.count;
        const table = tableOf(value, plans);
        for (const batch of table.recordBatches()) controller.enqueue(batch);
        table.free();
      } catch (error) {
        failure = error;
        controller.close();
      }
    },
  });
  const output = await transformParquetStream(input, properties()).catch((error: unknown) => {
    throw failure ?? error;
  });
  const pieces: Uint8Array[] = [];
  for await (const piece of output) pieces.push(piece);
  if (failure) throw failure;
  const file = joinOwned(pieces);
  pieces.forEach(free);
  // The library passes over a batch that it cannot write, and says nothing.
  if (rowsIn(file) !== count) throw new Error("some rows cannot be stored as Parquet");
  return file;
}

export async function encodeGroup(task: GroupTask): Promise<EncodedGroup> {
  const inputs = inputPlans(task);
  const plans: Plans = [...task.shapes].map(([name, shape]) => [
    name,
    inputs.get(name)?.[task.kept.get(name) ?? -1] ?? planShape(name, shape),
  ]);
  if (task.end > task.start) return { bytes: await encodeBatches(batchesOf(task), plans) };
  return { bytes: joinOwned([writeParquet(tableOf(new Rows(new Uint8Array()), plans), properties())]) };
}
