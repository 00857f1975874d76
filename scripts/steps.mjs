// What the set-up scripts share. Their own output goes to standard error, which keeps rows clean.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const STAMPS = ".cache";

/** @param {string} path @returns {string[]} */
export function filesUnder(path) {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path)
    .sort()
    .flatMap((name) => filesUnder(join(path, name)));
}

/**
 * Runs `step` unless `product` exists and was made from the same `sources`.
 * @param {string} name @param {string[]} sources @param {string} product @param {() => void} step
 */
export function whenChanged(name, sources, product, step) {
  const hash = createHash("sha256");
  for (const file of sources.flatMap(filesUnder)) hash.update(file).update(readFileSync(file));
  const digest = hash.digest("hex");
  const stamp = join(STAMPS, name);
  if (existsSync(product) && existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;
  console.error(`finestep: preparing the ${name}`);
  mkdirSync(STAMPS, { recursive: true });
  writeFileSync(stamp, "");
  step();
  writeFileSync(stamp, digest);
}

/** Runs a script, and exits if it fails. @param {string[]} args */
export function runNode(...args) {
  const { status } = spawnSync(process.execPath, args, { stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

/** Installs from the lock file, whatever flags the npm that runs this script was given. */
export function install() {
  const npm = process.env.npm_execpath;
  if (!npm) {
    console.error("finestep: run this through npm, as `npm start` or `npm test`");
    process.exit(2);
  }
  console.error("finestep: installing the packages");
  runNode(npm, "ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--no-dry-run");
}
