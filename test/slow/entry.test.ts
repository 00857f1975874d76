import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { MAIN, rowsOf, useScratch } from "../support/cli.js";

const scratch = useScratch();
const ROOT = join(dirname(MAIN), "..", "..");

function filesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
}

function expectSolves(...start: string[]): void {
  for (const threads of [[], ["--threads", "1"]]) {
    const args = [...start, "check", "game24", "3", "3", "8", "8", ...threads];
    const { status, stdout } = spawnSync(process.execPath, args, { encoding: "utf8" });
    expect([status, rowsOf(stdout)]).toMatchObject([0, [{ solvable: true }]]);
  }
}

describe("the entry", () => {
  it("neither reads nor writes bytecode under another Node", () => {
    const dist = scratch.path("dist");
    cpSync(join(ROOT, "dist"), dist, { recursive: true });
    for (const name of ["package.json", "node_modules"]) symlinkSync(join(ROOT, name), scratch.path(name));
    const before = filesIn(dist);
    const saved = before.filter((name) => name.endsWith(".bytecode"));
    expect(saved).not.toEqual([]);
    const otherNode = scratch.write(
      "other-node.cjs",
      `Object.defineProperty(process, "version", { value: "v99.0.0" });
       const fs = require("node:fs"), { readFileSync } = fs;
       fs.readFileSync = (path, ...rest) => /bytecode$/.test(path) ? process.exit(9) : readFileSync(path, ...rest);`,
    );
    expectSolves("--require", otherNode, join(dist, "bin", "finestep.cjs"));
    expect(filesIn(dist)).toEqual(before);

    for (const name of saved) writeFileSync(join(dist, name), "damaged");
    expectSolves(join(dist, "bin", "finestep.cjs"));
  });

  it("runs where V8 has other flags, and where `require` cannot load ES modules", () => {
    expectSolves("--no-opt", MAIN);
    expectSolves("--no-experimental-require-module", MAIN);
  });
});
