/** Writes Arrow's columns as JSON Lines. Text goes from bytes to bytes, and no row becomes an object. */

import { type Batch, type Column, type Field, Type, tableFromIPC } from "@uwdata/flechette";
import { quote } from "../../errors.js";
import { LIMITS } from "../../limits.js";
import { CHUNK_BYTES, FILLED_BYTES } from "../batch.js";
import { badInput } from "../errors.js";
import type { Path } from "./metadata.js";
import { pathsBelow } from "./metadata.js";
import { scalarOf } from "./scalars.js";

type Cells = Batch<unknown>;
type WriteCell = (index: number) => void;

const EXACT = { useBigInt: true, useBigIntTimestamp: true, useDecimalInt: true };
const [QUOTE, BACKSLASH] = [0x22, 0x5c];
const ESCAPES = Array.from({ length: 0x80 }, (_, code) =>
  JSON.stringify(String.fromCharCode(code)).slice(1, -1),
);

class RowTooLong extends Error {}

export class LineWriter {
  private bytes = Buffer.allocUnsafeSlow(CHUNK_BYTES);
  private length = 0;
  private rowStart = 0;

  /** `tooLong` is the line that stands for a row past the limit. */
  constructor(
    private readonly jsonPaths: readonly Path[],
    private readonly tooLong: string,
  ) {}

  /** Adds the rows of an Arrow stream, and gives each block that they fill. */
  *add(ipc: Uint8Array): Generator<Uint8Array> {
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
      if (this.length >= FILLED_BYTES) yield this.take();
    }
  }

  take(): Uint8Array {
    const block = this.bytes.subarray(0, this.length);
    this.bytes = Buffer.allocUnsafeSlow(CHUNK_BYTES);
    this.length = 0;
    return block;
  }

  /** A row may name one long text of a dictionary any number of times, so its length is watched as it grows. */
  private reserve(count: number): void {
    const needed = this.length + count;
    if (needed <= this.bytes.length) return;
    if (needed - this.rowStart > LIMITS.rowBytes) throw new RowTooLong();
    const larger = Buffer.allocUnsafeSlow(Math.min(2 * needed, this.rowStart + LIMITS.rowBytes));
    this.bytes.copy(larger, 0, 0, this.length);
    this.bytes = larger;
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
  private addString(text: Uint8Array, start: number, end: number): void {
    this.reserve(end - start + 2);
    let { bytes, length } = this;
    bytes[length++] = QUOTE;
    for (let at = start; at < end; at++) {
      const byte = text[at];
      if (byte >= 0x20 && byte !== QUOTE && byte !== BACKSLASH) {
        bytes[length++] = byte;
        continue;
      }
      this.length = length;
      this.reserve(ESCAPES[byte].length + end - at);
      this.addAscii(ESCAPES[byte]);
      ({ bytes, length } = this);
    }
    bytes[length++] = QUOTE;
    this.length = length;
  }

  private record(fields: readonly Field[], columns: readonly Cells[], paths: readonly Path[]): WriteCell {
    // Each character is one byte of the name in UTF-8.
    const names = fields.map(({ name }, at) =>
      Buffer.from(`${at > 0 ? "," : ""}${JSON.stringify(name)}:`).toString("latin1"),
    );
    const members = fields.map((field, at) =>
      this.nullable(field, columns[at], pathsBelow(paths, field.name)),
    );
    return (index) => {
      this.addAscii("{");
      for (let at = 0; at < members.length; at++) {
        this.addAscii(names[at]);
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
    if (field.type.typeId === Type.Null) return () => this.addAscii("null");
    const write = this.present(field, cells, paths);
    if (cells.nullCount === 0) return write;
    return (index) => (cells.isValid(index) ? write(index) : this.addAscii("null"));
  }

  private present(field: Field, cells: Cells, paths: readonly Path[]): WriteCell {
    const { type } = field;
    const { children = [], offsets = [], values = [] } = cells;
    const offset = (index: number): number => Number(offsets[index]);
    const scalar = scalarOf(type);
    if (scalar) {
      const isBytes = values instanceof Uint8Array;
      return (index) => this[isBytes ? "addText" : "addAscii"](scalar.toJson(cells.value(index)));
    }
    switch (type.typeId) {
      case Type.Utf8:
      case Type.LargeUtf8:
        if (!paths.some((path) => path.length === 0))
          return (index) => this.addString(values as Uint8Array, offset(index), offset(index + 1));
        return (index) => {
          // Text that is not JSON, or that runs over lines, could pass for other columns or rows.
          const json = cells.value(index) as string;
          JSON.parse(json);
          this.addText(json.replace(/[\r\n]/g, " "));
        };
      case Type.Utf8View:
        return (index) => {
          const text = (cells as Cells & { view(index: number): Uint8Array }).view(index);
          this.addString(text, 0, text.length);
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
