/** Frees large buffers at once. The collector would let tens of megabytes of them pile up in each thread. */
import type { MessagePort } from "node:worker_threads";

/** Smaller ones may share their memory with others, and cost less to leave. */
const LEAST_BYTES = 16 * 1024;

let nowhere: MessagePort | undefined;

/** Empties `bytes`, unless they are only a part of their buffer. */
export function release(bytes: Uint8Array): void {
  if (bytes.length < LEAST_BYTES || bytes.length < bytes.buffer.byteLength) return;
  if (!nowhere) {
    nowhere = new MessageChannel().port1;
    nowhere.close();
  }
  // What is transferred to a closed port is dropped, and Node 20 has no other way to detach a buffer.
  nowhere.postMessage(null, [bytes.buffer as ArrayBuffer]);
}
