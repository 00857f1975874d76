/** What some tests need of the machine, and the one rule for when it is missing. */
import { type SpawnSyncOptions, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, it, type TestContext } from "vitest";

export interface Need {
  /** Found without the code under test, so that a fault there cannot pass for a missing program. */
  isMet(): boolean;
  missing: string;
}

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const FOLDERS = (process.env.PATH ?? "").split(delimiter);
const NOBODY = 65534;

export const PYTHON = process.env.PYTHON ?? "python3";
export const SHARED = resolve(ROOT, process.env.FINESTEP_SHARED || "../shared");
export const CHROMIUM =
  process.env.FINESTEP_CHROMIUM ||
  ["chromium", "chromium-browser", "google-chrome"]
    .flatMap((name) => FOLDERS.map((folder) => join(folder, name)))
    .find(existsSync);

function succeeds(program: string, args: string[], options: SpawnSyncOptions = {}): boolean {
  return spawnSync(program, args, options).status === 0;
}

function sandboxRunsPython(): boolean {
  const sandbox = "--unshare-all --ro-bind / / --dev /dev --setenv PATH /usr/local/bin:/usr/bin".split(" ");
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  return succeeds("bwrap", [...sandbox, "python3", "-c", ""], { cwd: "/", ...user });
}

export const NEEDS = {
  chromium: {
    isMet: () => CHROMIUM !== undefined,
    missing: "no Chromium on PATH: install it, or set FINESTEP_CHROMIUM to its path",
  },
  fullDevice: { isMet: () => existsSync("/dev/full"), missing: "there is no /dev/full" },
  /** They give a test a small disk of its own, and a process the number 1. */
  namespaces: {
    isMet: () => succeeds("unshare", ["-rmpf", "--mount-proc", "true"]),
    missing: "unshare cannot make user, mount and process namespaces here",
  },
  posix: { isMet: () => process.platform !== "win32", missing: "Windows has no POSIX shell or signals" },
  python: {
    isMet: () => succeeds(PYTHON, ["-c", "import sys; sys.exit(sys.version_info < (3, 10))"]),
    missing: "Python 3.10 or later is not on PATH, nor named by PYTHON",
  },
  sandbox: { isMet: sandboxRunsPython, missing: "bubblewrap cannot run python3 here" },
  sharedData: {
    isMet: () => existsSync(join(SHARED, "data")),
    missing: `no data in ${SHARED}: set FINESTEP_SHARED to the folder that holds data/`,
  },
} satisfies Record<string, Need>;

/** Skips the running test if the need is not met. In CI it fails, since a skip there would hide a lost check. */
export function ensure(need: Need, context: TestContext): void {
  if (need.isMet()) return;
  if (process.env.CI) throw new Error(need.missing);
  console.warn(`Skipped "${context.task.name}": ${need.missing}`);
  context.skip(need.missing);
}

/** If the need is not met, one test stands for the suite, whose set-up could not run either. */
export function describeWith(need: Need, name: string, suite: () => void): void {
  if (need.isMet()) describe(name, suite);
  else it(name, (context) => ensure({ ...need, isMet: () => false }, context));
}
