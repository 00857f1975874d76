// Brings a clone to a runnable state: installs from the lock file where needed, then builds.
import { existsSync, readFileSync } from "node:fs";
import { runNode } from "./steps.mjs";

/** @param {string} path @returns {Record<string, { version?: string, optional?: boolean }>} */
function packagesIn(path) {
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")).packages : {};
}

const installed = packagesIn("node_modules/.package-lock.json");
const stale = Object.entries(packagesIn("package-lock.json")).some(
  ([path, { version, optional }]) => path !== "" && !optional && installed[path]?.version !== version,
);

if (stale) {
  const npm = process.env.npm_execpath;
  if (!npm) {
    console.error("finestep: run this through npm, as `npm start` or `npm test`");
    process.exit(2);
  }
  runNode(npm, "ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund");
}

await import("./build.mjs");
