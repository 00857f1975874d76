/** As much of a `Blob` as parquet-wasm asks for. Node's own needs a path, which a copy of a pipe lacks. */
export function lazyBlob(size: number, fill: (bytes: Uint8Array, position: number) => void, start = 0): Blob {
  const blob = {
    size,
    slice: (from: number, to: number) => lazyBlob(Math.max(0, Math.min(to, size) - from), fill, start + from),
    async arrayBuffer() {
      const bytes = new Uint8Array(size);
      fill(bytes, start);
      return bytes.buffer;
    },
  };
  return blob as Blob;
}
