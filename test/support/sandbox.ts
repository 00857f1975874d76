/** Whether bubblewrap can run Python here, found without the code under test. */
import { spawnSync } from "node:child_process";

const PROBE = [
  "--unshare-all",
  "--ro-bind",
  "/",
  "/",
  "--dev",
  "/dev",
  "--setenv",
  "PATH",
  "/usr/local/bin:/usr/bin",
];
const NOBODY = 65534;

const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {};

export const hasSandbox =
  spawnSync("bwrap", [...PROBE, "python3", "-c", ""], { cwd: "/", ...user }).status === 0;

if (!hasSandbox)
  process.stderr.write("Skipping the tests of the Python sandbox: bubblewrap cannot run python3 here.\n");
