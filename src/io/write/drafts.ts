/** Files that are not to outlast the process. */

import { readdirSync, rmSync } from "node:fs";
import { constants } from "node:os";
import { basename, dirname, join } from "node:path";
import { onExit } from "signal-exit";
import { OWNER, ownerStatus } from "./owner.js";

const DRAFT_NAME = /^\.(.+)\.(\w*-\d+-\d+)\.\d+\.tmp$/s;
const NAME_LENGTH = 40;

const cleanups = new Set<() => void>();
let draftCount = 0;

// signal-exit ends the process on any signal that has no other listener. Without this one, a file past the limit on
// sizes would kill the run, where Node alone reports a failed write.
process.on("SIGXFSZ", () => undefined);
onExit((_code, signal) => {
  for (const cleanup of cleanups) {
    try {
      cleanup();
    } catch {
      // The failure that ends the run is the one to report.
    }
  }
  // signal-exit now sends the signal again, which the first process of a container ignores.
  if (signal) process.nextTick(() => process.exit(128 + constants.signals[signal]));
});

/** Runs `cleanup` however the process ends, short of SIGKILL. The function returned runs it early. */
export function atExit(cleanup: () => void): () => void {
  cleanups.add(cleanup);
  return () => void (cleanups.delete(cleanup) && cleanup());
}

/** A new path beside `path`. Open it synchronously, so that no signal is handled while it is being made. */
export function draftBeside(path: string): { path: string; discard(): void } {
  const draft = join(dirname(path), `.${basename(path).slice(0, NAME_LENGTH)}.${OWNER}.${draftCount++}.tmp`);
  return { path: draft, discard: atExit(() => rmSync(draft, { force: true })) };
}

/** Removes the drafts in a folder that `isDue` picks, by the name that they were to get and by their owner. */
export function sweepDrafts(folder: string, isDue: (name: string, owner: string) => boolean): void {
  for (const file of readdirSync(folder)) {
    const [, name, owner] = DRAFT_NAME.exec(file) ?? [];
    if (name && isDue(name, owner)) rmSync(join(folder, file), { force: true });
  }
}

/** Removes what killed runs on this machine left beside `path`. */
export function sweepBeside(path: string): void {
  const wanted = basename(path).slice(0, NAME_LENGTH);
  try {
    sweepDrafts(dirname(path), (name, owner) => name === wanted && ownerStatus(owner) === "ended");
  } catch {
    // A folder may allow new files, but no listing, or no removal of another user's.
  }
}
