/** Turns a caller's rows into lines, one for each. */

import { FinestepError, quote } from "../../errors.js";
import { errorLine } from "../../rows/text/framer.js";
import { layoutOf } from "../../rows/text/layout.js";
import type { ReadOptions } from "../../types.js";
import { CHUNK_BYTES } from "../chunk.js";
import { causeOf } from "../system-error.js";
import type { Blocks } from "./blocks.js";
import { framesOf } from "./frame.js";
import { problemLine } from "./framer.js";

/** How long a row waits for others to share its chunk. */
const LINGER_MS = 2;

/** A text of several lines, such as a grid or a DIMACS graph, as one record. */
async function framedLine(text: string, options: ReadOptions): Promise<string> {
  async function* blocks(): Blocks {
    yield Buffer.from(text);
  }
  try {
    // As the text is one record, lines that could be hands are the rows of a grid.
    const layout = layoutOf(text, true, { kind: options.kind ?? "sudoku" });
    const frames = layout && (await framesOf(blocks(), layout, options));
    const lines: string[] = [];
    if (frames) for await (const records of frames) for (const record of records) lines.push(record.text);
    if (lines.length === 1) return lines[0];
    return lines.length === 0
      ? problemLine(text)
      : errorLine("row", `holds ${lines.length} problems, not one`);
  } catch (error) {
    if (error instanceof FinestepError && error.code === "bad_input") return errorLine("row", error.message);
    throw error;
  }
}

function objectLine(row: unknown): string {
  if (typeof row !== "object" || row === null) {
    return errorLine(
      "row",
      `expected an object or text, not ${typeof row === "function" ? "a function" : quote(row)}`,
    );
  }
  if (ArrayBuffer.isView(row)) return errorLine("row", "expected an object or text, not bytes");
  try {
    return JSON.stringify(row) ?? errorLine("row", "cannot be written as JSON");
  } catch (error) {
    return errorLine("row", `cannot be written as JSON (${causeOf(error)})`);
  }
}

/** The one line that stands for a row. Only a text of several lines has to be waited for. */
export function lineOf(row: unknown, options: ReadOptions): string | Promise<string> {
  if (typeof row !== "string") return objectLine(row);
  const text = row.trim();
  if (text.includes("\n")) return framedLine(text, options);
  return text === "" || text.startsWith("#") ? problemLine(text) : text;
}

/** Chunks start small and grow, so that one training step's rollouts are shared among the threads too. */
const FIRST_CHUNK_BYTES = 32 * 1024;
const CHUNK_GROWTH = 1.25;

class Batch {
  private text = "";
  private size = FIRST_CHUNK_BYTES;

  get isEmpty(): boolean {
    return this.text === "";
  }

  get isFull(): boolean {
    return this.text.length >= this.size;
  }

  add(line: string): void {
    this.text += `${line}\n`;
  }

  take(): Buffer {
    const block = Buffer.from(this.text);
    this.text = "";
    // Short of a chunk, so that the last row does not usually spill into one of its own.
    this.size = Math.min(this.size * CHUNK_GROWTH, CHUNK_BYTES * 0.95);
    return block;
  }
}

async function* fillFromIterable(batch: Batch, rows: Iterable<unknown>, options: ReadOptions): Blocks {
  for (const row of rows) {
    const line = lineOf(row, options);
    batch.add(typeof line === "string" ? line : await line);
    if (batch.isFull) yield batch.take();
  }
}

async function* fillFromStream(batch: Batch, rows: AsyncIterable<unknown>, options: ReadOptions): Blocks {
  const iterator = rows[Symbol.asyncIterator]();
  let next: Promise<IteratorResult<unknown>> | undefined;
  let lingered: Promise<undefined> | undefined;
  try {
    for (;;) {
      next ??= iterator.next();
      const step = await (lingered ? Promise.race([lingered, next]) : next);
      if (step?.done) return;
      if (step) {
        next = undefined;
        batch.add(await lineOf(step.value, options));
        lingered ??= new Promise((resolve) => setTimeout(resolve, LINGER_MS, undefined));
      }
      if (!step || batch.isFull) {
        lingered = undefined;
        yield batch.take();
      }
    }
  } finally {
    const closed = iterator.return?.();
    // A source that is still working on a row closes only after it, which may be never.
    if (next) Promise.resolve(closed).catch(() => undefined);
    else await closed;
  }
}

export async function* blocksOfRows(
  rows: Iterable<unknown> | AsyncIterable<unknown>,
  options: ReadOptions,
): Blocks {
  const batch = new Batch();
  try {
    yield* Symbol.asyncIterator in rows
      ? fillFromStream(batch, rows, options)
      : fillFromIterable(batch, rows, options);
  } catch (error) {
    // The rows that came before the source failed still get their answers.
    if (!batch.isEmpty) yield batch.take();
    throw error;
  }
  yield batch.take();
}
