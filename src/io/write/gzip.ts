import type { Output } from "./output.js";

export async function gzipped(output: Output): Promise<Output> {
  const gzip = (await import("node:zlib")).createGzip({ chunkSize: 256 * 1024 });
  const drained = (async (): Promise<void> => {
    for await (const bytes of gzip) await output.write(bytes);
  })();
  // A failure that comes between two writes is reported by the next one.
  drained.catch(() => undefined);
  return {
    write: (bytes) =>
      new Promise((resolve, reject) => {
        const onClose = (): void => void drained.then(resolve, reject);
        gzip.once("close", onClose);
        gzip.write(bytes, (error) => {
          gzip.off("close", onClose);
          if (error) onClose();
          else resolve();
        });
      }),
    async finish() {
      gzip.end();
      await drained;
      await output.finish();
    },
  };
}
