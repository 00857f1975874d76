/** What a failed request means for the run. */
import { APIConnectionError, APIConnectionTimeoutError, APIError } from "openai";
import { Withheld } from "./turn.js";

export interface Fault {
  /** `retry` the request, give up the `row`, or `stop` the run because every row would fail. */
  remedy: "retry" | "row" | "stop";
  text: string;
  /** What the user can do about it. */
  advice?: string;
  /** The pause that the server asked for. */
  waitMs?: number;
}

const KEY_ADVICE = "check OPENAI_API_KEY";
const MODEL_ADVICE = "check --model and --base-url";
const TRANSIENT_STATUSES = [408, 409, 425, 429];
const UNREACHABLE = /^(ECONNREFUSED|ENOTFOUND|EPROTO|E(HOST|NET)UNREACH)$|CERT|^ERR_(SSL|TLS)|^UNABLE_TO_/;

// Servers do not agree on a status for these faults, so the text of the error is matched too.
const WRONG_KEY = /(invalid|incorrect|missing).api.key|api.key.{0,20}(not valid|invalid)/i;
const WRONG_MODEL =
  /\bmodel.{0,120}(not.found|not.exist)|(invalid|unknown|no such|not a valid).model|is pinned to/i;
const WRONG_FIELD =
  /unsupported.(parameter|value)|unexpected fields|(unrecognized|unknown).(request argument|parameter)|tool.choice|support tools/i;
const NO_CREDIT = /insufficient_quota/;
const MODERATED = /moderat|flagged/i;

function waitOf(headers: Headers | undefined): number | undefined {
  const after = headers?.get("retry-after") ?? "";
  const waits = [
    Number.parseFloat(headers?.get("retry-after-ms") ?? ""),
    /^[\d.]+$/.test(after) ? Number(after) * 1000 : Date.parse(after) - Date.now(),
  ];
  return waits.find((wait) => wait >= 0);
}

function adviceFor(status: number, words: string): string | undefined {
  if (status < 400) return "eval follows no redirect, so give the final address as --base-url";
  if (status === 402 || NO_CREDIT.test(words)) return "the account has no credit left";
  if (status === 401 || (status === 403 && !MODERATED.test(words))) return KEY_ADVICE;
  if (status === 404 || status === 405) return MODEL_ADVICE;
  if (TRANSIENT_STATUSES.includes(status)) return undefined;
  if (WRONG_KEY.test(words)) return KEY_ADVICE;
  if (WRONG_MODEL.test(words)) return MODEL_ADVICE;
  return status < 500 && WRONG_FIELD.test(words) ? "check the sampling options and --tools" : undefined;
}

/** `hasAnswered` leaksKey a server that went away, and may come back, from an address where there is none. */
export function faultOf(error: unknown, hasAnswered: boolean): Fault {
  if (error instanceof Withheld) return { remedy: "row", text: error.message };
  if (error instanceof APIConnectionTimeoutError)
    return { remedy: "retry", text: "the server did not answer within --timeout" };
  if (error instanceof APIConnectionError) {
    const { code = "", message = "" } = (error.cause ?? {}) as NodeJS.ErrnoException;
    const text = `the connection failed: ${message || code}`;
    const isAbsent = !hasAnswered && UNREACHABLE.test(code);
    return isAbsent ? { remedy: "stop", text, advice: "check --base-url" } : { remedy: "retry", text };
  }
  if (!(error instanceof APIError) || error.status === undefined) {
    // The parser's message would quote a piece of the body.
    const cause = error instanceof SyntaxError ? "it is not valid JSON" : (error as Error).message;
    return { remedy: "retry", text: `the server's reply is no chat completion: ${cause}` };
  }
  const { status, message, code, type, headers } = error;
  const text = `the server answered ${message}`;
  const advice = adviceFor(status, `${code}\n${type}\n${message}`);
  if (advice) return { remedy: "stop", text, advice };
  const isTransient = status >= 500 || TRANSIENT_STATUSES.includes(status);
  return { remedy: isTransient ? "retry" : "row", text, waitMs: waitOf(headers) };
}
