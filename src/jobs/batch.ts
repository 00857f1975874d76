import type { Bytes } from "../kernel/kernel.js";

/** Output rows as JSON Lines. */
export interface Batch {
  /** Owns its buffer, which is transferred between threads. */
  bytes: Bytes;
  /** Error rows among them. */
  rows: number;
  errors: number;
}

export function ownedBytes(text: string): Bytes {
  const bytes = Buffer.allocUnsafeSlow(Buffer.byteLength(text));
  bytes.write(text);
  return bytes;
}

/** Gathers a batch from text and from the kernel's bytes. */
export class BatchWriter {
  private readonly parts: Bytes[] = [];
  private text = "";
  private rows = 0;
  private errors = 0;

  /** Adds one row's JSON. */
  addRow(json: string): void {
    this.text += `${json}\n`;
    this.rows++;
  }

  addError(json: string): void {
    this.addRow(json);
    this.errors++;
  }

  addBytes(bytes: Bytes, rows: number): void {
    this.flushText();
    this.parts.push(bytes);
    this.rows += rows;
  }

  finish(): Batch {
    this.flushText();
    const { parts, rows, errors } = this;
    if (parts.length === 1) return { bytes: parts[0], rows, errors };
    const bytes = Buffer.allocUnsafeSlow(parts.reduce((sum, part) => sum + part.length, 0));
    let offset = 0;
    for (const part of parts) {
      bytes.set(part, offset);
      offset += part.length;
    }
    return { bytes, rows, errors };
  }

  private flushText(): void {
    if (this.text !== "") this.parts.push(ownedBytes(this.text));
    this.text = "";
  }
}
