/** Finds the public data sets, which live outside the repository. */
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, it } from "vitest";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const SHARED = resolve(ROOT, process.env.FINESTEP_SHARED || "../shared");
const MISSING = `no data in ${SHARED}: set FINESTEP_SHARED to the folder that holds data/`;

export const hasShared = existsSync(join(SHARED, "data"));

/** The path of a file in the shared folder, such as `data/game24/24.csv`. */
export function sharedPath(...parts: string[]): string {
  return join(SHARED, ...parts);
}

export function readShared(...parts: string[]): string {
  return readFileSync(sharedPath(...parts), "utf8");
}

/** A suite that reads the data. Without it the suite is skipped, but in CI a skip would hide a lost check. */
export function describeShared(name: string, suite: () => void): void {
  if (hasShared) {
    describe(name, suite);
    return;
  }
  it(name, (context) => {
    if (process.env.CI) throw new Error(MISSING);
    console.warn(`Skipped "${name}": ${MISSING}`);
    context.skip(MISSING);
  });
}
