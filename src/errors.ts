export type ErrorCode =
  /** One row cannot be read, or is past a limit. In a batch, the other rows go on. */
  | "bad_row"
  /** An option or argument is wrong. */
  | "bad_option"
  /** An input cannot be read at all. */
  | "bad_input"
  /** No problem meets the options of `generate` or `label`. */
  | "no_problem"
  /** The output cannot be written. */
  | "bad_output"
  /** The caller's signal fired, or the pool was closed. */
  | "aborted"
  /** A worker died or a kernel trapped: a fault of finestep or the machine, never of the input. */
  | "internal";

/** The one error that finestep throws. */
export class FinestepError extends Error {
  override readonly name = "FinestepError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: { cause?: unknown },
  ) {
    super(message, options);
  }
}

/** A wrong command line that is no one option's fault. */
export class UsageError extends Error {}

export function badRow(field: string, cause: string): FinestepError {
  return new FinestepError("bad_row", `${field}: ${cause}`);
}

export function badOption(option: string, cause: string): FinestepError {
  return new FinestepError("bad_option", `${option}: ${cause}`);
}

export function isRowError(error: unknown): error is FinestepError {
  return error instanceof FinestepError && error.code === "bad_row";
}

const QUOTE_LENGTH = 40;

/** Escapes what a terminal would act on: control codes and direction overrides. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Cf}]/gu, (code) => `\\u{${code.codePointAt(0)?.toString(16)}}`);
}

/** A user's value, made short and safe for a message. */
export function quote(value: unknown): string {
  if (typeof value === "object" && value !== null) return Array.isArray(value) ? "a list" : "an object";
  if (typeof value !== "string") return String(value);
  return `'${printable(value.length > QUOTE_LENGTH ? `${value.slice(0, QUOTE_LENGTH)}...` : value)}'`;
}
