// Brings a clone to a runnable state: installs from the lock file where needed, then builds.
import { existsSync, readFileSync } from "node:fs";
import { install } from "./steps.mjs";

/** @param {string} path @returns {Record<string, { version?: string, optional?: boolean }>} */
function packagesIn(path) {
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")).packages : {};
}

const installed = packagesIn("node_modules/.package-lock.json");
const stale = Object.entries(packagesIn("package-lock.json")).some(
  ([path, { version, optional }]) => path !== "" && !optional && installed[path]?.version !== version,
);

if (stale) install();

await import("./build.mjs");
