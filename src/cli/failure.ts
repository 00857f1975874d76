/** Exit statuses, and the one line that a user sees of a failure. */

import { CommanderError } from "commander";
import { FinestepError, printable, UsageError } from "../errors.js";
import { causeOf } from "../io/errors.js";
import { kebabCase, respell } from "../options/check.js";

export const EXIT = { handled: 0, rowErrors: 1, failed: 2 } as const;

const CLEAR_LINE = "\r\x1b[K";

export function say(message: string): void {
  process.stderr.write(`finestep: ${message}\n`);
}

export function warn(message: string): void {
  // A progress bar may be on the line.
  if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
  say(`warning: ${printable(message)}`);
}

/** The library names an option `maxSolutions`, which a user typed as `--max-solutions`. */
function withFlag(message: string): string {
  // A kind is usually given as an operand, and then there is no flag to name.
  if (message.startsWith("kind: ") && !process.argv.some((word) => /^--kind(=|$)/.test(word))) return message;
  return respell(message, (name) => `--${kebabCase(name)}`);
}

function messageOf(error: unknown): string {
  if (error instanceof FinestepError)
    return error.code === "bad_option" ? withFlag(error.message) : error.message;
  if (error instanceof UsageError) return error.message;
  const isWrite = (error as NodeJS.ErrnoException | undefined)?.syscall === "write";
  return `${isWrite ? "cannot write standard output" : "internal error"}: ${causeOf(error)}`;
}

function readerLeft(error: unknown): boolean {
  const cause = error instanceof FinestepError ? error.cause : error;
  return (cause as NodeJS.ErrnoException | undefined)?.code === "EPIPE";
}

/** Says what went wrong, and returns the exit status. */
export function reportFailure(error: unknown): number {
  if (readerLeft(error)) return EXIT.handled;
  // Commander has printed its own message, or the help that was asked for.
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.handled : EXIT.failed;
  say(printable(messageOf(error)));
  return error instanceof FinestepError && error.code === "bad_row" ? EXIT.rowErrors : EXIT.failed;
}
