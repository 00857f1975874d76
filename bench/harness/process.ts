import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import { Missing } from "./workload.js";

/** Every program of that name on the `PATH`. A name may also be a path. */
export function programsNamed(name: string): string[] {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return folders.map((folder) => resolve(folder, name)).filter(existsSync);
}

/** The path of a program on the `PATH`, or a `Missing` that passes on `howToGet`. */
export function requireProgram(name: string, howToGet: string): string {
  const [path] = programsNamed(name);
  if (!path) throw new Missing(`${name} is not installed: ${howToGet}`);
  return path;
}

/** Runs a program on some lines, and gives the lines that it prints. */
export function capture(program: string, args: string[], input: string[]): string[] {
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    input: `${input.join("\n")}\n`,
    encoding: "utf8",
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  if (status !== 0) throw new Error(`${program} failed: ${error?.message ?? stderr.trim()}`);
  return stdout.trimEnd().split("\n");
}
