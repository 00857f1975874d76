// Builds the kernel and the TypeScript into dist/, each only when its sources have changed.
import { chmodSync, existsSync, rmSync } from "node:fs";
import { filesUnder, install, runNode, whenChanged } from "./steps.mjs";

// `npm pack` in a fresh clone comes here without an install.
if (!existsSync("node_modules/assemblyscript")) install();

whenChanged("ABI", ["assembly", "scripts/abi.mjs"], "src/kernel/abi.ts", () => runNode("scripts/abi.mjs"));

whenChanged(
  "code",
  ["src", "tsconfig.json", "package-lock.json", "scripts/bundle.mjs"],
  "dist/bin/main.js",
  () => {
    // A file whose source is gone must not reach a package. The kernel is slow to build, and stays.
    for (const file of existsSync("dist") ? filesUnder("dist") : [])
      if (!file.endsWith(".wasm")) rmSync(file);
    runNode("node_modules/typescript/bin/tsc");
    runNode("scripts/bundle.mjs");
    chmodSync("dist/bin/finestep.cjs", 0o755);
  },
);

whenChanged("kernel", ["assembly", "asconfig.json", "package-lock.json"], "dist/kernel/kernel.wasm", () =>
  runNode("node_modules/assemblyscript/bin/asc.js"),
);
