import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { hasPython, PYTHON } from "../support/python.js";

const PACKAGE = fileURLToPath(new URL("../../python", import.meta.url));

// They need only the standard library, and run on this checkout's build.
it.for(["test_client", "test_rewards"])("the Python package passes %s", (name, { skip }) => {
  skip(!hasPython && !process.env.CI, "Python 3.10 or later is not on the path, nor named by PYTHON");
  const { status, stderr } = spawnSync(PYTHON, ["-m", "unittest", name], {
    cwd: `${PACKAGE}/tests`,
    env: { ...process.env, PYTHONPATH: PACKAGE, FINESTEP_URL: "" },
    encoding: "utf8",
    timeout: 600_000,
  });
  expect(status, stderr).toBe(0);
  expect(stderr).toMatch(/^Ran [1-9]\d* tests/m);
});
