/** JSON Lines as the kernel has sorted them into columns. assembly/rows/columns.ts says how. */
import { Form } from "./abi.js";
import type { Instance } from "./instance.js";

/** The values at one path of names. */
export interface Column {
  address: number;
  /** A set of `Sort`. If it has `Other`, the members and the item are incomplete. */
  sorts: number;
  /** The values that are not null. */
  count: number;
  members: Map<string, Column>;
  item: Column | undefined;
  /** The slots of `item`. */
  items: number;
}

/** The most that a slot takes besides its text: a 64-bit number and a bit, or `null` and a comma. */
const SLOT_BYTES = 9;
const ALIGNMENT = 8;

const aligned = (bytes: number): number => Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;

export class Columns {
  /** The column of the rows themselves. */
  readonly rows: Column;
  private readonly textBytes: number;
  private readonly notesEnd: number;

  constructor(
    private readonly wasm: Instance,
    lines: Uint8Array,
  ) {
    const { calls, outputAt } = wasm;
    this.textBytes = lines.length;
    calls.seekOutput(outputAt + aligned(lines.length), 0);
    wasm.memory.set(lines, outputAt);
    this.rows = this.columnAt(calls.scanRows(outputAt, outputAt + lines.length));
    this.notesEnd = aligned(calls.outputEnd());
  }

  /** The JSON of a list of the values in a column's slots. */
  json(column: Column | undefined, length: number): string {
    const end = this.gather(column, length, Form.Json, 0);
    return `[${this.wasm.memory.toString("utf8", this.notesEnd, end - 1)}]`;
  }

  /** Copies out a column's Arrow buffers. `body` holds its offsets, if it has any, and then its values. */
  buffers(column: Column | undefined, length: number, form: Form): { validity: Buffer; body: Buffer } {
    const bitmapBytes = aligned(length / 8);
    const end = this.gather(column, length, form, bitmapBytes);
    const bytes = Buffer.allocUnsafeSlow(end - this.notesEnd);
    this.wasm.memory.copy(bytes, 0, this.notesEnd, end);
    return { validity: bytes.subarray(0, bitmapBytes), body: bytes.subarray(bitmapBytes) };
  }

  private gather(column: Column | undefined, length: number, form: Form, bitmapBytes: number): number {
    const { calls } = this.wasm;
    calls.seekOutput(this.notesEnd, this.textBytes + SLOT_BYTES * length);
    calls.gatherColumn(column?.address ?? 0, length, form, bitmapBytes);
    return calls.outputEnd();
  }

  private columnAt(address: number): Column {
    const { memory } = this.wasm;
    const fieldsAt = (at: number): Uint32Array => new Uint32Array(memory.buffer, at, 8);
    const [, , first, , item, items, count, sorts] = fieldsAt(address);
    const members = new Map<string, Column>();
    for (let at = first; at !== 0; ) {
      const [name, nameEnd, , next] = fieldsAt(at);
      members.set(memory.toString("utf8", name, nameEnd), this.columnAt(at));
      at = next;
    }
    return { address, sorts, count, members, item: item === 0 ? undefined : this.columnAt(item), items };
  }
}
