/** The runners of `pool/`, given the operations' tasks. */

import type { Runner } from "../pool/runner.js";
import { inlineRunner, threadRunner } from "../pool/runner.js";
import { findTask } from "./tasks.js";

export function createRunner(threads?: number): Runner {
  return threadRunner(new URL("worker.js", import.meta.url), threads);
}

/** For work that is done sooner than a thread starts. */
export function createInlineRunner(): Runner {
  return inlineRunner(findTask);
}

/** Has other machines run `slots` tasks at once. Files are written by threads of this one. */
export async function createRelayRunner(slots: number): Promise<Runner> {
  return (await import("../pool/relay.js")).relayRunner(slots, createRunner());
}
