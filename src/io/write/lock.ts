/** Keeps two runs from writing one folder of parts. */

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
 * A run on another machine cannot be seen, and a job that a cluster has moved must be able to go on. So this
 * run takes the folder from such a one, which stops before it lists another part.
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
