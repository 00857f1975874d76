/** Finds the public data sets, which live outside the repository. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describeWith, NEEDS, SHARED } from "./needs.js";

/** The path of a file in the shared folder, such as `data/game24/24.csv`. */
export function sharedPath(...parts: string[]): string {
  return join(SHARED, ...parts);
}

export function readShared(...parts: string[]): string {
  return readFileSync(sharedPath(...parts), "utf8");
}

export function describeShared(name: string, suite: () => void): void {
  describeWith(NEEDS.sharedData, name, suite);
}
