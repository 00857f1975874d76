// The Python environments that checks need, each in an ignored folder.
import { spawnSync } from "node:child_process";
import { join, resolve } from "node:path";
import { whenChanged } from "./steps.mjs";

/** Runs a program, and exits if it fails. @param {string} program @param {string[]} args */
export function mustRun(program, ...args) {
  const { status, error } = spawnSync(program, args, { stdio: "inherit" });
  if (error) console.error(`finestep: cannot run ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

/**
 * The `bin` folder of an environment with these requirements, or of the one that `FINESTEP_NAME_ENV` names.
 * @param {string} name @param {string} requirements
 */
export function environment(name, requirements) {
  const named = process.env[`FINESTEP_${name.toUpperCase()}_ENV`];
  if (named) return resolve(process.env.INIT_CWD ?? "", named, "bin");
  const bin = resolve(".cache", name, "bin");
  whenChanged(`${name} environment`, [requirements], join(bin, "python"), () => {
    mustRun(process.env.PYTHON ?? "python3", "-m", "venv", join(".cache", name));
    mustRun(join(bin, "pip"), "install", "--quiet", "--no-compile", "-r", requirements);
  });
  return bin;
}
