/** Files that are not to outlast the process. */
import { readdirSync, rmSync } from "node:fs";
import { constants } from "node:os";
import { basename, dirname, join } from "node:path";
import { fateOf, OWNER } from "./owner.js";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const DRAFT_NAME = /^\.(.+)\.(\w*-\d+-\d+)\.\d+\.tmp$/s;
const NAME_LENGTH = 40;

const chores = new Set<() => void>();
let isWatching = false;
let drafts = 0;

function tidy(): void {
  for (const chore of chores) {
    try {
      chore();
    } catch {
      // The failure that ends the run is the one to report.
    }
  }
}

/** Runs `chore` however the process ends, short of SIGKILL. The function returned runs it early. */
export function atEnd(chore: () => void): () => void {
  if (!isWatching) {
    process.once("exit", tidy);
    for (const signal of SIGNALS) {
      process.once(signal, () => {
        tidy();
        // With the handler gone this ends the process, and the shell sees which signal did.
        process.kill(process.pid, signal);
        // The first process of a container is immune to that.
        process.exit(128 + constants.signals[signal]);
      });
    }
  }
  isWatching = true;
  chores.add(chore);
  return () => void (chores.delete(chore) && chore());
}

/** A new path beside `path`. Open it synchronously, so that no signal is handled while it is being made. */
export function draftBeside(path: string): { path: string; discard(): void } {
  const draft = join(dirname(path), `.${basename(path).slice(0, NAME_LENGTH)}.${OWNER}.${drafts++}.tmp`);
  return { path: draft, discard: atEnd(() => rmSync(draft, { force: true })) };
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
    sweepDrafts(dirname(path), (name, owner) => name === wanted && fateOf(owner) === "ended");
  } catch {
    // A folder may allow new files, but no listing, or no removal of another user's.
  }
}
