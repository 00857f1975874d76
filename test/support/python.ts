/** Runs the Python package's own tests, which need only the standard library, on this checkout's build. */
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { ensure, NEEDS, PYTHON } from "./needs.js";

const PACKAGE = fileURLToPath(new URL("../../python", import.meta.url));

export function itPassesInPython(name: string): void {
  it(`the Python package passes ${name}`, (context) => {
    ensure(NEEDS.python, context);
    const { status, stderr } = spawnSync(PYTHON, ["-m", "unittest", name], {
      cwd: `${PACKAGE}/tests`,
      env: { ...process.env, PYTHONPATH: PACKAGE, FINESTEP_URL: "" },
      encoding: "utf8",
      timeout: 600_000,
    });
    expect(status, stderr).toBe(0);
    expect(stderr).toMatch(/^Ran [1-9]\d* tests/m);
  });
}
