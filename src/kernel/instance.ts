/** The raw calls and the memory of one instance of the kernel. Only this folder uses them. */
import { FinestepError } from "../errors.js";
import type { KernelExports, Op, Param } from "./abi.js";
import { instantiate } from "./module.js";

export const MAX_BYTES_PER_CHARACTER = 3;

export class Instance {
  readonly calls: KernelExports = instantiate();
  readonly outputAt = this.calls.outputStart();
  private readonly paramsAt = this.calls.PARAMS.value;
  private view = Buffer.from(this.calls.memory.buffer);
  /** The number of the kind that `run` goes to. */
  kind = 0;
  /** A trap leaves the memory half changed, so the instance must not be used again. */
  hasTrapped = false;

  constructor() {
    this.clearOutput();
  }

  /** Growing the memory empties every view of it. */
  get memory(): Buffer<ArrayBuffer> {
    if (this.view.length === 0) this.view = Buffer.from(this.calls.memory.buffer);
    return this.view;
  }

  get(param: Param): number {
    return this.memory.readDoubleLE(this.paramsAt + param * Float64Array.BYTES_PER_ELEMENT);
  }

  set(param: Param, value: number | boolean): void {
    this.memory.writeDoubleLE(Number(value), this.paramsAt + param * Float64Array.BYTES_PER_ELEMENT);
  }

  run(op: Op, first = 0, second = 0): number {
    try {
      return this.calls.run(this.kind, op, first, second);
    } catch (error) {
      throw this.trapped(error);
    }
  }

  trapped(error: unknown): FinestepError {
    this.hasTrapped = true;
    return new FinestepError("internal", `the kernel failed: ${(error as Error).message}`, { cause: error });
  }

  clearOutput(): void {
    this.calls.seekOutput(this.outputAt, 0);
  }

  /** Adds text to the output, and gives its length in bytes. */
  append(text: string): number {
    const start = this.calls.outputEnd();
    this.calls.seekOutput(start, text.length * MAX_BYTES_PER_CHARACTER);
    const length = this.memory.write(text, start);
    this.calls.seekOutput(start + length, 0);
    return length;
  }

  /** Clears the output, and gives what it held from the address `start` on. That is valid until it is next written. */
  takeOutput(start = this.outputAt): Uint8Array {
    const bytes = this.memory.subarray(start, this.calls.outputEnd());
    this.clearOutput();
    return bytes;
  }
}
