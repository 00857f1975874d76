/** The failures that only a server has, and how any failure is told to a client. */
import { FinestepError } from "../errors.js";
import { causeOf } from "../io/errors.js";

export class Refusal extends Error {
  constructor(
    readonly code: "unauthorized" | "forbidden" | "not_found" | "too_slow" | "too_large" | "overloaded",
    message: string,
  ) {
    super(message);
  }
}

export function failureOf(error: unknown): { code: string; message: string } {
  return error instanceof FinestepError || error instanceof Refusal
    ? { code: error.code, message: error.message }
    : { code: "internal", message: causeOf(error) };
}
