import { spawnSync } from "node:child_process";

export const PYTHON = process.env.PYTHON ?? "python3";

export const hasPython =
  spawnSync(PYTHON, ["-c", "import sys; sys.exit(sys.version_info < (3, 10))"]).status === 0;
