/** The runners of `pool/`, given the operations' tasks. */
import { inlineRunner, type TaskRunner, threadRunner } from "../pool/runner.js";
import type { Tasks } from "./tasks.js";

export type Runner = TaskRunner<Tasks>;

export function createRunner(threads?: number): Runner {
  return threadRunner(new URL("worker.js", import.meta.url), threads);
}

/** For work that is done sooner than a thread starts. */
export function createInlineRunner(): Runner {
  return inlineRunner(async () => (await import("./tasks.js")).TASKS_BY_NAME);
}

/** Has other machines run `slots` tasks at once. Parquet is written here, where its files are. */
export async function createRelayRunner(slots: number): Promise<Runner> {
  return (await import("../pool/relay.js")).relayRunner(slots, createRunner(), ["writeParquet"]);
}
