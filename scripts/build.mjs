// Builds the kernel and the TypeScript into dist/, each only when its sources have changed.
import { chmodSync, rmSync } from "node:fs";
import { runNode, whenChanged } from "./steps.mjs";

whenChanged("code", ["src", "tsconfig.json", "package-lock.json"], "dist/index.js", () => {
  // A file whose source is gone must not reach a package.
  rmSync("dist", { recursive: true, force: true });
  runNode("node_modules/typescript/bin/tsc");
  chmodSync("dist/cli/main.js", 0o755);
});

whenChanged("kernel", ["assembly", "asconfig.json", "package-lock.json"], "dist/kernel/kernel.wasm", () =>
  runNode("node_modules/assemblyscript/bin/asc.js"),
);
