/** Keeps two runs from writing one folder of parts. */
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { UsageError } from "../../errors.js";
import { atEnd } from "./drafts.js";
import { fateOf, OWNER } from "./owner.js";

const LOCK = ".finestep.lock";

export interface Lock {
  /** Throws once another run has taken the folder. */
  assertHeld(): void;
}

function ownerOf(path: string): string | undefined {
  try {
    return readFileSync(path, "utf8");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw error;
  }
}

/**
 * A run on another machine cannot be seen, and a job that a cluster has moved must be able to go on. So this
 * run takes the folder from such a one, which stops before it lists another part.
 */
export function lockFolder(folder: string): Lock {
  const path = join(folder, LOCK);
  const isHeld = (): boolean => ownerOf(path) === OWNER;
  atEnd(() => isHeld() && rmSync(path));
  try {
    writeFileSync(path, OWNER, { flag: "wx" });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    if (fateOf(ownerOf(path) ?? "") === "running")
      throw new UsageError("another run is writing to the folder; give each run, and each shard, its own");
    writeFileSync(path, OWNER);
  }
  return {
    assertHeld() {
      if (!isHeld()) throw new UsageError("another run has taken over the folder");
    },
  };
}
