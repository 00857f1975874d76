/** Where a command's bytes go. */
import { fstatSync, writeFileSync } from "node:fs";

export interface Output {
  isTerminal?: boolean;
  /** The rows that an earlier run wrote, after which this one is to start. */
  kept?: number;
  /** Settles once the bytes are no longer needed, which holds the workers back behind a slow reader. */
  write(bytes: Uint8Array): Promise<void>;
  /** Until this is called, a file does not have its name. */
  finish(): Promise<void>;
  /** After a failure, waits until what was already whole is safe. */
  salvage?(): Promise<unknown>;
}

export function standardOutput(): Output {
  const { stdout } = process;
  const finish = async (): Promise<void> => undefined;
  // Node's stream for a file ignores a short write, which is how a full disk first shows.
  if (fstatSync(stdout.fd).isFile())
    return { write: async (bytes) => writeFileSync(stdout.fd, bytes), finish };
  const write = (bytes: Uint8Array): Promise<void> =>
    new Promise((resolve, reject) => stdout.write(bytes, (error) => (error ? reject(error) : resolve())));
  return { isTerminal: stdout.isTTY, write, finish };
}
