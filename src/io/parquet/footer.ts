/**
 * Joins Parquet files of one schema into one. Pages do not say where they lie, so only the footer changes. It is in
 * Thrift's compact protocol, and parquet-wasm has no call that writes one.
 */
import type { Bytes } from "../../kernel/kernel.js";
import { joinOwned } from "../batch.js";

/** A whole number stays as it is stored, which for those that change here is doubled. */
type Value = number | Uint8Array | Struct | List;
type Field = { type: number; value: Value };
type Struct = Map<number, Field>;
type List = { type: number; items: Value[] };

const [STOP, FALSE, I16, I64, BINARY, LIST, STRUCT] = [0, 2, 4, 6, 8, 9, 12];
const LONG_LIST = 15;
const MAGIC = Buffer.from("PAR1");
/** The footer's length, and the magic. */
const TAIL_BYTES = 8;

/** The numbers of the fields in parquet.thrift. */
const FILE = { rows: 3, groups: 4 };
const GROUP = { columns: 1, offset: 5, ordinal: 7 };
const CHUNK = { metadata: 3, indexes: [4, 5, 6, 7] };
const METADATA = { storedBytes: 7, dataOffset: 9, dictionaryOffset: 11 };

class Reader {
  constructor(
    private readonly bytes: Uint8Array,
    private at: number,
  ) {}

  struct(): Struct {
    const struct: Struct = new Map();
    for (let id = 0, head = this.bytes[this.at++]; head !== STOP; head = this.bytes[this.at++]) {
      id = head >> 4 === 0 ? this.varint() / 2 : id + (head >> 4);
      const type = head & 15;
      // A flag is all in its type.
      struct.set(id, { type, value: type <= FALSE ? 0 : this.value(type) });
    }
    return struct;
  }

  private varint(): number {
    let value = 0;
    for (let scale = 1; scale === 1 || this.bytes[this.at - 1] >= 0x80; scale *= 0x80)
      value += (this.bytes[this.at++] & 0x7f) * scale;
    return value;
  }

  private value(type: number): Value {
    if (type >= I16 && type <= I64) return this.varint();
    if (type === STRUCT) return this.struct();
    if (type === LIST) {
      const head = this.bytes[this.at++];
      const length = head >> 4 === LONG_LIST ? this.varint() : head >> 4;
      return { type: head & 15, items: Array.from({ length }, () => this.value(head & 15)) };
    }
    if (type > BINARY) throw new Error("a Parquet footer has a field of an unknown type");
    const length = type === BINARY ? this.varint() : type < I16 ? 1 : Float64Array.BYTES_PER_ELEMENT;
    this.at += length;
    // A copy, since the pages are given away.
    return new Uint8Array(this.bytes.subarray(this.at - length, this.at));
  }
}

function writeVarint(out: number[], value: number): void {
  let rest = value;
  for (; rest >= 0x80; rest = Math.floor(rest / 0x80)) out.push((rest % 0x80) | 0x80);
  out.push(rest);
}

/** A struct may be given as its bytes. */
function writeValue(out: number[], type: number, value: Value): void {
  if (typeof value === "number") writeVarint(out, value);
  else if (value instanceof Uint8Array) {
    if (type === BINARY) writeVarint(out, value.length);
    for (const byte of value) out.push(byte);
  } else if (value instanceof Map) {
    let last = 0;
    for (const [id, field] of value) {
      out.push(id - last > 15 ? field.type : ((id - last) << 4) | field.type);
      if (id - last > 15) writeVarint(out, 2 * id);
      if (field.type > FALSE) writeValue(out, field.type, field.value);
      last = id;
    }
    out.push(STOP);
  } else {
    out.push((Math.min(value.items.length, LONG_LIST) << 4) | value.type);
    if (value.items.length >= LONG_LIST) writeVarint(out, value.items.length);
    for (const item of value.items) writeValue(out, value.type, item);
  }
}

function bytesOf(struct: Struct): Bytes {
  const out: number[] = [];
  writeValue(out, STRUCT, struct);
  return Uint8Array.from(out);
}

const numberIn = (struct: Struct, id: number): number => (struct.get(id)?.value as number) / 2;
const itemsIn = (struct: Struct, id: number): Value[] => ((struct.get(id) as Field).value as List).items;

function addTo(struct: Struct, id: number, amount: number): void {
  const field = struct.get(id);
  if (field) field.value = (field.value as number) + 2 * amount;
}

function footerOf(file: Uint8Array): Struct {
  const end = file.length - TAIL_BYTES;
  return new Reader(file, end - new DataView(file.buffer, file.byteOffset).getUint32(end, true)).struct();
}

export function rowsIn(file: Uint8Array): number {
  return numberIn(footerOf(file), FILE.rows);
}

export class Footer {
  /** The first file's, which gains the others' rows. */
  private whole: Struct | undefined;
  private readonly groups: Uint8Array[] = [];
  private size = MAGIC.length;

  /** Takes the next file, and gives the part of it that comes next in the joined one. */
  add(file: Bytes): Bytes {
    const footer = footerOf(file);
    const shift = this.size - MAGIC.length;
    let end = MAGIC.length;
    for (const group of itemsIn(footer, FILE.groups) as Struct[]) {
      for (const chunk of itemsIn(group, GROUP.columns) as Struct[]) {
        const metadata = chunk.get(CHUNK.metadata)?.value as Struct;
        end += numberIn(metadata, METADATA.storedBytes);
        addTo(metadata, METADATA.dataOffset, shift);
        addTo(metadata, METADATA.dictionaryOffset, shift);
        // The indexes of pages are optional, and hold places too.
        for (const id of CHUNK.indexes) chunk.delete(id);
      }
      addTo(group, GROUP.offset, shift);
      group.delete(GROUP.ordinal);
      this.groups.push(bytesOf(group));
    }
    this.size = shift + end;
    if (this.whole) addTo(this.whole, FILE.rows, numberIn(footer, FILE.rows));
    const start = this.whole ? MAGIC.length : 0;
    this.whole ??= footer;
    return file.subarray(start, end);
  }

  /** The end of the joined file, after one `add` at least. */
  finish(): Bytes {
    const whole = this.whole as Struct;
    whole.set(FILE.groups, { type: LIST, value: { type: STRUCT, items: this.groups } });
    const bytes = bytesOf(whole);
    const length = Buffer.alloc(TAIL_BYTES - MAGIC.length);
    length.writeUInt32LE(bytes.length);
    return joinOwned([bytes, length, MAGIC]);
  }
}
