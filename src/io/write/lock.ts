/**
 * Keeps two runs from writing one folder of parts. proper-lockfile would not do: it can tell that a run was killed
 * only by waiting for its lock to go stale, and a job that was moved must resume at once.
 */

import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { UsageError } from "../../errors.js";
import { hasCode } from "../errors.js";
import { atExit } from "./drafts.js";
import { OWNER, ownerStatus } from "./owner.js";

const LOCK = ".finestep.lock";

function ownerOf(path: string): string | undefined {
  try {
    return readFileSync(path, "utf8");
  } catch (error) {
    if (hasCode(error, "ENOENT")) return undefined;
    throw error;
  }
}

/**
 * Locks the folder, and returns a function that throws once the lock is lost. Whether a run on another machine is
 * alive cannot be seen, so this run takes the folder from it, and that one stops before it lists another part.
 */
export function lockFolder(folder: string): () => void {
  const path = join(folder, LOCK);
  const isHeld = (): boolean => ownerOf(path) === OWNER;
  atExit(() => isHeld() && rmSync(path));
  try {
    writeFileSync(path, OWNER, { flag: "wx" });
  } catch (error) {
    if (!hasCode(error, "EEXIST")) throw error;
    if (ownerStatus(ownerOf(path) ?? "") === "running")
      throw new UsageError("another run is writing to the folder; give each run, and each shard, its own");
    writeFileSync(path, OWNER);
  }
  return () => {
    if (!isHeld()) throw new UsageError("another run has taken over the folder");
  };
}
