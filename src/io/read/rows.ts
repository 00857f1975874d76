/** Turns a caller's rows into lines, one for each. */

import { FinestepError, quote } from "../../errors.js";
import { DRAWN_KIND } from "../../kinds/files.js";
import { errorLine } from "../../kinds/framer.js";
import { LIMITS } from "../../limits.js";
import { layoutOf } from "../../rows/text/layout.js";
import type { ReadOptions } from "../../types.js";
import { CHUNK_BYTES, FILLED_BYTES, NEWLINE, RETURN, release } from "../batch.js";
import { causeOf } from "../errors.js";
import { stringifyExact } from "../exact-json.js";
import { giveWay } from "../pace.js";
import type { Blocks } from "./blocks.js";
import { framesOf } from "./frame.js";
import { problemLine } from "./lines.js";

/** How long a row waits for others to share its chunk. */
const LINGER_MS = 2;
/** A long text is framed in pieces of this size, between which other work goes on. */
const PIECE_BYTES = 32 * 1024;
/** A text that holds more problems than this is not read to its end to count them. */
const MAX_COUNTED = 1000;
const TAB = 0x09;

/** A row that is JSON already, and goes on unparsed. Reading it may change or free its bytes. */
export class WrittenRow {
  constructor(readonly json: Buffer) {}

  /** A tab is white space between tokens and, like a line break, a fault inside a string. */
  get line(): Buffer {
    const { json } = this;
    if (!json.includes(NEWLINE) && !json.includes(RETURN)) return json;
    for (let at = 0; at < json.length; at++) if (json[at] === NEWLINE || json[at] === RETURN) json[at] = TAB;
    return json;
  }
}

/** A text of several lines, such as a grid or a DIMACS graph, as one record. */
async function framedLine(text: string, options: ReadOptions): Promise<string> {
  async function* blocks(): Blocks {
    const bytes = Buffer.from(text);
    for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
      await giveWay();
      yield bytes.subarray(start, start + PIECE_BYTES);
    }
  }
  await giveWay();
  try {
    const layout = layoutOf(text.slice(0, LIMITS.preambleBytes), true, { kind: options.kind ?? DRAWN_KIND });
    const frames = layout && (await framesOf(blocks(), layout, options));
    const lines: string[] = [];
    for await (const records of frames ?? []) {
      for (const record of records) lines.push(record.text);
      if (lines.length > MAX_COUNTED) return errorLine("row", `holds over ${MAX_COUNTED} problems, not one`);
    }
    if (lines.length === 1) return lines[0];
    return lines.length === 0
      ? problemLine(text)
      : errorLine("row", `holds ${lines.length} problems, not one`);
  } catch (error) {
    if (error instanceof FinestepError && error.code === "bad_input") return errorLine("row", error.message);
    throw error;
  }
}

const sourcesOfBigints = new WeakSet<object>();

/** Whether a bigint has been met in these rows so far. */
export function gaveBigint(rows: unknown): boolean {
  return sourcesOfBigints.has(rows as object);
}

/** `JSON.stringify` is several times faster, but has no form for a bigint. */
function jsonOf(row: object, source: object): string | undefined {
  try {
    return JSON.stringify(row);
  } catch (error) {
    if (!(error instanceof TypeError && error.message.includes("BigInt"))) throw error;
    sourcesOfBigints.add(source);
    return stringifyExact(row);
  }
}

function objectLine(row: unknown, source: object): string {
  if (typeof row !== "object" || row === null) {
    return errorLine(
      "row",
      `expected an object or text, not ${typeof row === "function" ? "a function" : quote(row)}`,
    );
  }
  if (ArrayBuffer.isView(row)) return errorLine("row", "expected an object or text, not bytes");
  try {
    return jsonOf(row, source) ?? errorLine("row", "cannot be written as JSON");
  } catch (error) {
    return errorLine("row", `cannot be written as JSON (${causeOf(error)})`);
  }
}

/** The one line that stands for a row. Only a text of several lines has to be waited for. */
function lineOf(row: unknown, source: object, options: ReadOptions): string | Buffer | Promise<string> {
  if (row instanceof WrittenRow) return row.line;
  if (typeof row !== "string") return objectLine(row, source);
  const text = row.trim();
  if (text.includes("\n")) return framedLine(text, options);
  return text === "" || text.startsWith("#") ? problemLine(text) : text;
}

/** Chunks start small and grow, so that one training step's rollouts are shared among the threads too. */
const FIRST_CHUNK_BYTES = 32 * 1024;
const CHUNK_GROWTH = 1.25;

class LineBuffer {
  private text = "";
  /** A long line follows the text and fills the buffer. It is passed on without a copy. */
  private long: Buffer | undefined;
  private size = FIRST_CHUNK_BYTES;

  get isFull(): boolean {
    return this.long !== undefined || this.text.length >= this.size;
  }

  add(line: string | Buffer): void {
    if (line.length < CHUNK_BYTES) this.text += `${line.toString()}\n`;
    else this.long = typeof line === "string" ? Buffer.from(line) : line;
  }

  *take(): Generator<Buffer> {
    const { text, long } = this;
    this.text = "";
    this.long = undefined;
    this.size = Math.min(this.size * CHUNK_GROWTH, FILLED_BYTES);
    if (text !== "") yield Buffer.from(text);
    if (!long) return;
    yield long;
    release(long);
    yield Buffer.of(NEWLINE);
  }
}

async function* fillFromIterable(buffer: LineBuffer, rows: Iterable<unknown>, options: ReadOptions): Blocks {
  for (const row of rows) {
    const line = lineOf(row, rows, options);
    buffer.add(line instanceof Promise ? await line : line);
    if (!buffer.isFull) continue;
    yield* buffer.take();
    await giveWay();
  }
}

async function* fillFromStream(
  buffer: LineBuffer,
  rows: AsyncIterable<unknown>,
  options: ReadOptions,
): Blocks {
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
        buffer.add(await lineOf(step.value, rows, options));
        lingered ??= new Promise((resolve) => setTimeout(resolve, LINGER_MS, undefined));
      }
      if (!step || buffer.isFull) {
        lingered = undefined;
        yield* buffer.take();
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
  const buffer = new LineBuffer();
  try {
    yield* Symbol.asyncIterator in rows
      ? fillFromStream(buffer, rows, options)
      : fillFromIterable(buffer, rows, options);
  } catch (error) {
    // The rows that came before the source failed still get their answers.
    yield* buffer.take();
    throw error;
  }
  yield* buffer.take();
}
