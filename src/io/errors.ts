/** The errors that readers and writers share. */

import { getSystemErrorMap } from "node:util";
import { FinestepError, printable } from "../errors.js";

/** Why a call failed, such as "no such file or directory", without Node's call name and raw path. */
export function causeOf(error: unknown): string {
  if (!(error instanceof Error)) return "unknown failure";
  const { errno, syscall } = error as NodeJS.ErrnoException;
  const known = syscall && errno !== undefined ? getSystemErrorMap().get(errno) : undefined;
  return known?.[1] ?? printable(error.message.split("\n", 1)[0]);
}

/** Whether a system call failed with one of these codes. */
export function hasCode(error: unknown, ...codes: string[]): boolean {
  return codes.includes((error as NodeJS.ErrnoException).code ?? "");
}

export function badInput(message: string, cause?: unknown): FinestepError {
  return new FinestepError("bad_input", message, cause === undefined ? undefined : { cause });
}
