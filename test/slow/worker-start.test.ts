import { expect, it } from "vitest";
import { useScratch } from "../support/cli.js";
import { ensure, NEEDS } from "../support/needs.js";

const { shell, write } = useScratch();

// Node aborts if a pool closes during such a call. The race itself is too rare to test.
it("never lets a worker `require` an ES module", (context) => {
  ensure(NEEDS.posix, context);
  write(
    "probe.cjs",
    `if (!require("node:worker_threads").isMainThread)
      require("node:fs").writeSync(2, "worker may: " + process.features.require_module + "\\n");`,
  );
  const { stderr } = shell(
    "export NODE_OPTIONS='--require ./probe.cjs'; echo 3 8 | finestep audit --threads 1",
  );
  expect(stderr.match(/worker may: \w+/g)).toEqual(["worker may: false"]);
});
