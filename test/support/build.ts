/** Builds what has changed before any test runs, since `tsc` alone would leave the bundle stale. */
import { execFileSync } from "node:child_process";

export function setup(): void {
  execFileSync(process.execPath, ["scripts/build.mjs"], { stdio: "inherit" });
}
