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

export async function gzipped(output: Output): Promise<Output> {
  const gzip = (await import("node:zlib")).createGzip({ chunkSize: 256 * 1024 });
  const drained = (async (): Promise<void> => {
    for await (const bytes of gzip) await output.write(bytes);
  })();
  // A destroyed stream may never call back the write that is under way. A failure between writes fails the next one.
  let failWrite: ((error: unknown) => void) | undefined;
  drained.catch((error) => failWrite?.(error));
  return {
    write: (bytes) =>
      new Promise((resolve, reject) => {
        failWrite = reject;
        gzip.write(bytes, (error) => (error ? drained.then(resolve, reject) : resolve()));
      }),
    async finish() {
      gzip.end();
      await drained;
      await output.finish();
    },
  };
}
