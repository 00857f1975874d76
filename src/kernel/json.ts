/**
 * Writes rows as JSON Lines into the kernel's output, byte for byte as `JSON.stringify` would. That takes several
 * nanoseconds for each character of a prompt, whereas the kernel escapes sixteen at a time.
 */
import type { Instance } from "./instance.js";

const [NEWLINE, SPACE, QUOTE, COMMA, COLON, BACKSLASH, TILDE] = Buffer.from('\n ",:\\~');
const [OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from("[]{}");
/** Text up to this long is copied in less time than a call to the kernel takes. */
const SHORT_TEXT = 32;
/** Enough for a short text or a number, and the punctuation up to the next one. */
const ROOM = 1024;

export class JsonLines {
  private memory: Buffer;
  private at: number;

  /** It goes on from the end of the output, which nothing else may write to until `finish`. */
  constructor(private readonly wasm: Instance) {
    this.at = wasm.calls.outputEnd();
    this.memory = wasm.memory;
  }

  /** The row must be plain data. */
  add(row: object): void {
    this.value(row);
    this.memory[this.at++] = NEWLINE;
  }

  finish(): void {
    this.wasm.calls.seekOutput(this.at, 0);
  }

  private value(value: unknown): void {
    if (this.at + ROOM > this.memory.length) {
      this.wasm.calls.seekOutput(this.at, ROOM);
      this.memory = this.wasm.memory;
    }
    if (typeof value === "string") this.string(value);
    else if (Array.isArray(value)) this.list(value);
    else if (typeof value === "object" && value !== null) this.object(value as Record<string, unknown>);
    else this.copy(JSON.stringify(value) ?? "null");
  }

  private list(items: readonly unknown[]): void {
    this.memory[this.at++] = OPEN_LIST;
    for (let index = 0; index < items.length; index++) {
      if (index > 0) this.memory[this.at++] = COMMA;
      this.value(items[index]);
    }
    this.memory[this.at++] = CLOSE_LIST;
  }

  private object(members: Record<string, unknown>): void {
    this.memory[this.at++] = OPEN_OBJECT;
    const start = this.at;
    for (const name in members) {
      const value = members[name];
      if (value === undefined) continue;
      if (this.at > start) this.memory[this.at++] = COMMA;
      this.string(name);
      this.memory[this.at++] = COLON;
      this.value(value);
    }
    this.memory[this.at++] = CLOSE_OBJECT;
  }

  private string(text: string): void {
    this.memory[this.at++] = QUOTE;
    if (text.length > SHORT_TEXT || !this.copy(text)) this.escape(text);
    this.memory[this.at++] = QUOTE;
  }

  /** Writes nothing, and gives false, unless the text is ASCII that needs no escape. */
  private copy(text: string): boolean {
    const { memory, at } = this;
    const { length } = text;
    for (let index = 0; index < length; index++) {
      const code = String.prototype.charCodeAt.call(text, index);
      if (code < SPACE || code > TILDE || code === QUOTE || code === BACKSLASH) return false;
      memory[at + index] = code;
    }
    this.at = at + length;
    return true;
  }

  private escape(text: string): void {
    const { wasm, at } = this;
    wasm.calls.seekOutput(at, 0);
    const isEscaped = text.isWellFormed() && wasm.append(text) > 0 && wasm.calls.escapeOutput(at);
    if (!isEscaped) wasm.append(JSON.stringify(text).slice(1, -1));
    this.at = wasm.calls.outputEnd();
    this.memory = wasm.memory;
  }
}
