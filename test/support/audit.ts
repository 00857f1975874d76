/** Runs the command `audit`. */
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { MAIN } from "./cli.js";

export async function runAudit(...args: string[]) {
  const result = await promisify(execFile)(process.execPath, [MAIN, "audit", ...args]).catch(
    (error) => error,
  );
  return { status: result.code ?? 0, stdout: result.stdout, stderr: result.stderr };
}

export const audit = async (...args: string[]) => JSON.parse((await runAudit(...args, "--json")).stdout);
