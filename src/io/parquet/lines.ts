/** Writes Arrow's columns as JSON Lines. Text goes from bytes to bytes, and no row becomes an object. */

import { type Batch, type Column, type Field, Type, tableFromIPC } from "@uwdata/flechette";
import { quote } from "../../errors.js";
import type { Bytes } from "../../kernel/kernel.js";
import { LIMITS } from "../../limits.js";
import { free, LARGE_CHUNK_BYTES, LARGE_FILLED_BYTES } from "../batch.js";
import { badInput } from "../errors.js";
import type { Path } from "./metadata.js";
import { pathsBelow } from "./metadata.js";
import { scalarOf } from "./scalars.js";

/** Whole lines, which own their buffer. */
export interface Block {
  bytes: Bytes;
  rows: number;
}

type Cells = Batch<unknown>;
type WriteCell = (index: number) => void;

const EXACT = { useBigInt: true, useBigIntTimestamp: true, useDecimalInt: true };
const [QUOTE, BACKSLASH, ZERO] = [0x22, 0x5c, 0x30];
/** Text is copied four bytes at a time, and so may run this far past its end. */
const SLACK = 3;

class RowTooLong extends Error {}

function viewOf({ buffer, byteOffset, length }: Uint8Array): DataView {
  return new DataView(buffer, byteOffset, length);
}

/** Whether four bytes hold a control code, a quote or a backslash. Flipping one bit puts the quote just above the codes. */
function needsEscape(word: number): boolean {
  return (
    ((((word ^ 0x02020202) - 0x21212121) | ((word ^ 0x5c5c5c5c) - 0x01010101)) & ~word & 0x80808080) !== 0
  );
}

/** A text that is written often. */
class Constant {
  readonly length: number;
  readonly words: Int32Array;

  constructor(text: string) {
    this.length = Buffer.byteLength(text);
    this.words = new Int32Array(Math.ceil(this.length / 4));
    Buffer.from(this.words.buffer).write(text);
  }
}

const [NULL, TRUE, FALSE] = ["null", "true", "false"].map((text) => new Constant(text));
const ESCAPES = Array.from(
  { length: 0x80 },
  (_, code) => new Constant(JSON.stringify(String.fromCharCode(code)).slice(1, -1)),
);

export class LineWriter {
  private bytes = Buffer.allocUnsafeSlow(LARGE_CHUNK_BYTES);
  private view = viewOf(this.bytes);
  private rows = 0;
  private length = 0;
  private rowStart = 0;

  /** `tooLong` is the line that stands for a row past the limit. */
  constructor(
    private readonly jsonPaths: readonly Path[],
    private readonly tooLong: string,
  ) {}

  /** Adds the rows of an Arrow stream, and gives each block that they fill. */
  *add(ipc: Uint8Array): Generator<Block> {
    const { schema, children, numRows } = tableFromIPC(ipc, EXACT);
    const write = this.record(
      schema.fields,
      children.map(({ data }) => data[0]),
      this.jsonPaths,
    );
    for (let row = 0; row < numRows; row++) {
      this.rowStart = this.length;
      try {
        write(row);
      } catch (error) {
        if (!(error instanceof RowTooLong)) throw error;
        this.length = this.rowStart;
        this.addText(this.tooLong);
      }
      this.rowStart = this.length;
      this.addAscii("\n");
      this.rows++;
      if (this.length >= LARGE_FILLED_BYTES) yield this.take();
    }
    free(ipc);
  }

  take(): Block {
    const block = { bytes: this.bytes.subarray(0, this.length), rows: this.rows };
    this.bytes = Buffer.allocUnsafeSlow(LARGE_CHUNK_BYTES);
    this.view = viewOf(this.bytes);
    this.length = this.rows = 0;
    return block;
  }

  private reserve(count: number): void {
    if (this.length + count + SLACK > this.bytes.length) this.grow(this.length + count);
  }

  /** A row may name one long text of a dictionary any number of times, so its length is watched as it grows. */
  private grow(needed: number): void {
    if (needed - this.rowStart > LIMITS.rowBytes) throw new RowTooLong();
    const larger = Buffer.allocUnsafeSlow(Math.min(2 * needed, this.rowStart + LIMITS.rowBytes) + SLACK);
    this.bytes.copy(larger, 0, 0, this.length);
    free(this.bytes);
    this.bytes = larger;
    this.view = viewOf(larger);
  }

  private addConstant({ length, words }: Constant): void {
    this.reserve(length);
    const { view, length: start } = this;
    for (let at = 0; at < words.length; at++) view.setInt32(start + 4 * at, words[at], true);
    this.length = start + length;
  }

  private addDigits(value: number): void {
    let count = 1;
    for (let bound = 10; bound <= value; bound *= 10) count++;
    this.reserve(count);
    this.length += count;
    for (let at = 1, rest = value; at <= count; at++, rest = (rest / 10) | 0)
      this.bytes[this.length - at] = ZERO + (rest % 10);
  }

  private addAscii(text: string): void {
    this.reserve(text.length);
    for (let at = 0; at < text.length; at++) this.bytes[this.length++] = text.charCodeAt(at);
  }

  private addText(text: string): void {
    this.reserve(Buffer.byteLength(text));
    this.length += this.bytes.write(text, this.length);
  }

  /** The library has checked that the text is UTF-8. */
  private addString(text: DataView, start: number, end: number): void {
    this.reserve(end - start + 2);
    let { view, length } = this;
    view.setUint8(length++, QUOTE);
    for (let at = start; at < end; ) {
      for (; at + 4 <= end; at += 4, length += 4) {
        const word = text.getInt32(at, true);
        if (needsEscape(word)) break;
        view.setInt32(length, word, true);
      }
      for (const stop = Math.min(at + 4, end); at < stop; at++) {
        const byte = text.getUint8(at);
        if (byte >= 0x20 && byte !== QUOTE && byte !== BACKSLASH) {
          view.setUint8(length++, byte);
          continue;
        }
        this.length = length;
        this.reserve(ESCAPES[byte].length + end - at);
        this.addConstant(ESCAPES[byte]);
        ({ view, length } = this);
      }
    }
    view.setUint8(length++, QUOTE);
    this.length = length;
  }

  private record(fields: readonly Field[], columns: readonly Cells[], paths: readonly Path[]): WriteCell {
    const names = fields.map(({ name }, at) => new Constant(`${at > 0 ? "," : ""}${JSON.stringify(name)}:`));
    const members = fields.map((field, at) =>
      this.nullable(field, columns[at], pathsBelow(paths, field.name)),
    );
    return (index) => {
      this.addAscii("{");
      for (let at = 0; at < members.length; at++) {
        this.addConstant(names[at]);
        members[at](index);
      }
      this.addAscii("}");
    };
  }

  private sequence(brackets: string, start: (index: number) => number, item: WriteCell): WriteCell {
    return (index) => {
      this.addAscii(brackets[0]);
      for (let first = start(index), end = start(index + 1), at = first; at < end; at++) {
        if (at > first) this.addAscii(",");
        item(at);
      }
      this.addAscii(brackets[1]);
    };
  }

  /** An entry of a map. A key that is not text stands as its JSON. */
  private entry({ type }: Field, { children = [] }: Cells): WriteCell {
    const fields = (type as { children: Field[] }).children;
    const [key, value] = fields.map((field, at) => this.nullable(field, children[at], []));
    return (index) => {
      const start = this.length;
      key(index);
      if (this.bytes[start] !== QUOTE) {
        const json = this.bytes.toString("utf8", start, this.length);
        this.length = start;
        this.addText(JSON.stringify(json));
      }
      this.addAscii(":");
      value(index);
    };
  }

  private nullable(field: Field, cells: Cells, paths: readonly Path[]): WriteCell {
    if (field.type.typeId === Type.Null) return () => this.addConstant(NULL);
    const write = this.present(field, cells, paths);
    if (cells.nullCount === 0) return write;
    return (index) => (cells.isValid(index) ? write(index) : this.addConstant(NULL));
  }

  private present(field: Field, cells: Cells, paths: readonly Path[]): WriteCell {
    const { type } = field;
    const { children = [], offsets = [], values = [] } = cells;
    const offset = (index: number): number => Number(offsets[index]);
    const scalar = scalarOf(type);
    if (type.typeId === Type.Bool) return (index) => this.addConstant(cells.value(index) ? TRUE : FALSE);
    if (type.typeId === Type.Int && values instanceof BigInt64Array) {
      // Most whole numbers are small, and a bigint is slow to make and to write.
      const halves = new Int32Array(values.buffer, values.byteOffset, 2 * values.length);
      return (index) =>
        halves[2 * index + 1] === 0 && halves[2 * index] >= 0
          ? this.addDigits(halves[2 * index])
          : this.addAscii(String(values[index]));
    }
    if (scalar) {
      const isBytes = values instanceof Uint8Array;
      return (index) => this[isBytes ? "addText" : "addAscii"](scalar.toJson(cells.value(index)));
    }
    switch (type.typeId) {
      case Type.Utf8:
      case Type.LargeUtf8:
        if (!paths.some((path) => path.length === 0)) {
          const text = viewOf(values as Uint8Array);
          return (index) => this.addString(text, offset(index), offset(index + 1));
        }
        return (index) => {
          // Text that is not JSON, or that runs over lines, could pass for other columns or rows.
          const json = cells.value(index) as string;
          JSON.parse(json);
          this.addText(json.replace(/[\r\n]/g, " "));
        };
      case Type.Utf8View:
        return (index) => {
          const text = (cells as Cells & { view(index: number): Uint8Array }).view(index);
          this.addString(viewOf(text), 0, text.length);
        };
      case Type.Dictionary: {
        const [words] = (cells as Cells & { dictionary: Column<unknown> }).dictionary.data;
        const word = words && this.nullable({ ...field, type: type.dictionary }, words, paths);
        return (index) => word(Number(values[index]));
      }
      case Type.List:
      case Type.LargeList:
      case Type.FixedSizeList: {
        const start = type.typeId === Type.FixedSizeList ? (index: number) => index * type.stride : offset;
        return this.sequence(
          "[]",
          start,
          this.nullable(type.children[0], children[0], pathsBelow(paths, null)),
        );
      }
      case Type.Map:
        return this.sequence("{}", offset, this.entry(type.children[0], children[0]));
      case Type.Struct:
        return this.record(type.children, children, paths);
      default:
        // The library drops the months of an interval, without a word.
        throw badInput(
          `has a type that cannot be read, in the column ${quote(field.name)}; cast it or leave it out`,
        );
    }
  }
}
