/** Runs the built command line in a scratch folder. */
import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll } from "vitest";

export const MAIN = fileURLToPath(new URL("../../dist/bin/finestep.cjs", import.meta.url));

export interface Outcome {
  status: number | null;
  stdout: string;
  stderr: string;
}

export interface Scratch {
  path(name: string): string;
  /** Returns the file's path. */
  write(name: string, content: string | Uint8Array): string;
  /** Words are parted by spaces, unless they are in double quotes. */
  run(command: string, input?: string | Uint8Array): Outcome;
  start(command: string | string[], env?: NodeJS.ProcessEnv): ChildProcessWithoutNullStreams;
  /** A line of `sh` in which `finestep` is a command. */
  shell(line: string): Outcome;
}

function argumentsOf(command: string | string[]): string[] {
  if (Array.isArray(command)) return [MAIN, ...command];
  return [MAIN, ...(command.match(/"[^"]*"|\S+/g) ?? []).map((word) => word.replaceAll('"', ""))];
}

/** A folder that is removed when the test file is done. */
export function useScratch(): Scratch {
  const cwd = mkdtempSync(join(tmpdir(), "finestep-"));
  afterAll(() => rmSync(cwd, { recursive: true }));
  const options = { cwd, encoding: "utf8", maxBuffer: 2 ** 26 } as const;
  return {
    path: (name) => join(cwd, name),
    write(name, content) {
      writeFileSync(join(cwd, name), content);
      return join(cwd, name);
    },
    run: (command, input = "") => spawnSync(process.execPath, argumentsOf(command), { ...options, input }),
    start: (command, env) => spawn(process.execPath, argumentsOf(command), { cwd, env }),
    shell: (line) =>
      spawnSync("sh", ["-c", `finestep() { "$NODE" "$MAIN" "$@"; }; ${line}`], {
        ...options,
        env: { ...process.env, NODE: process.execPath, MAIN },
      }),
  };
}

export function rowsOf(text: string): Record<string, unknown>[] {
  return text
    .split("\n")
    .slice(0, -1)
    .map((line) => JSON.parse(line));
}

export function jsonLines(rows: readonly unknown[]): string {
  return rows.map((row) => `${JSON.stringify(row)}\n`).join("");
}
