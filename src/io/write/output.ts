/** Where a command's bytes go. */
import { fstatSync, writeFileSync } from "node:fs";
import type { Bytes } from "../../kernel/kernel.js";
import { type Batch, free } from "../batch.js";

export interface Output {
  isTerminal?: boolean;
  /** The rows that an earlier run wrote, after which this one is to start. */
  kept?: number;
  /**
   * The bytes are given away, with the rest of their buffer. Waiting for this holds the workers back behind a slow
   * reader. `counts` spare a folder of parts a look at each row.
   */
  write(bytes: Bytes, counts?: Omit<Batch, "bytes">): Promise<void>;
  /** The SHA-256 of all that was written, where a worker can read that back. It must be asked for before `finish`. */
  checksum?(): Promise<string>;
  /** Until this is called, a file does not have its name. */
  finish(): Promise<void>;
  /** After a failure, waits until what was already whole is safe. */
  salvage?(): Promise<unknown>;
}

export function standardOutput(): Output {
  const { stdout } = process;
  const finish = async (): Promise<void> => undefined;
  // Node's stream for a file ignores a short write, which is how a full disk first shows.
  const isFile = fstatSync(stdout.fd).isFile();
  async function write(bytes: Bytes): Promise<void> {
    if (isFile) writeFileSync(stdout.fd, bytes);
    else
      await new Promise<void>((resolve, reject) =>
        stdout.write(bytes, (error) => (error ? reject(error) : resolve())),
      );
    free(bytes);
  }
  return { isTerminal: stdout.isTTY, write, finish };
}
