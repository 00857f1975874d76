/** Asks the one server that the user named, through the official client. */
import { setTimeout as sleep } from "node:timers/promises";
import OpenAI, { BadRequestError } from "openai";
import { badRow, FinestepError, printable } from "../errors.js";
import type { Fields } from "../kinds/kind.js";
import { type Fault, faultOf } from "./faults.js";
import { redactError, redactReply } from "./secret.js";
import { bufferedFetch } from "./transport.js";
import { parseTurn, type Turn } from "./turn.js";

export interface ServerSettings {
  url: URL;
  key: string | undefined;
  /** In seconds, for one request. */
  timeout: number;
  retries: number;
}

const FIRST_WAIT_MS = 500;
const MAX_WAIT_MS = 60_000;
const MAX_ASKED_WAIT_MS = 600_000;
const MAX_ERROR_LENGTH = 300;

/**
 * Exponential back-off, with jitter so that requests that failed together do not return together. The retry
 * loop is ours because p-retry cannot replace its pause with the one in a server's Retry-After.
 */
function pauseAfter(attempt: number, { waitMs }: Fault): number {
  if (waitMs !== undefined) return Math.min(waitMs, MAX_ASKED_WAIT_MS);
  return Math.min(FIRST_WAIT_MS * 2 ** attempt, MAX_WAIT_MS) * (1 - Math.random() / 4);
}

export class Server {
  private readonly client: OpenAI;
  private hasAnswered = false;
  /** OpenAI's reasoning models refuse the name `max_tokens`, and most other servers know no other. */
  private renamesLimit = false;

  constructor(
    private readonly settings: ServerSettings,
    private readonly warn: (message: string) => void,
  ) {
    const { url, key, timeout } = settings;
    this.client = new OpenAI({
      baseURL: url.origin + url.pathname.replace(/\/+$/, ""),
      defaultQuery: Object.fromEntries(url.searchParams),
      // The client insists on a key, which a local server does not need.
      apiKey: key ?? "unused",
      defaultHeaders: key === undefined ? { Authorization: null } : undefined,
      adminAPIKey: null,
      timeout: Math.ceil(timeout * 1000),
      // The client's own retries would go on when the account is empty, and give up on a truncated body.
      maxRetries: 0,
      // The client's log would print the server's errors, and so perhaps the key, on standard output.
      logLevel: "off",
      fetch: bufferedFetch,
    });
  }

  /** Throws a row error when this request keeps failing, and another error when every request would. */
  async ask(request: Fields, signal: AbortSignal): Promise<Turn> {
    for (let attempt = 0; ; attempt++) {
      let fault: Fault;
      try {
        return await this.send(request, signal);
      } catch (error) {
        signal.throwIfAborted();
        fault = faultOf(error, this.hasAnswered);
      }
      const text = this.redact(fault.text);
      if (fault.remedy === "stop") throw new FinestepError("bad_input", `${text}; ${fault.advice}`);
      const givesUp = fault.remedy === "row" || attempt >= this.settings.retries;
      this.warn(`${text}; ${givesUp ? "its row is an error" : "trying again"}`);
      if (givesUp) throw badRow("request", text);
      await sleep(pauseAfter(attempt, fault), undefined, { signal });
    }
  }

  private async send(request: Fields, signal: AbortSignal): Promise<Turn> {
    const renames = this.renamesLimit;
    const { max_tokens: limit, ...rest } = request;
    const body = (renames ? { ...rest, max_completion_tokens: limit } : request) as unknown;
    try {
      // The client never takes its listener off a signal, so each request gets one of its own.
      const options = { signal: AbortSignal.any([signal]) };
      const reply = await this.client.chat.completions.create(
        body as OpenAI.ChatCompletionCreateParams,
        options,
      );
      this.hasAnswered = true;
      return redactReply(this.settings.key, parseTurn(reply));
    } catch (error) {
      const wantsRenaming =
        error instanceof BadRequestError && /use .?max_completion_tokens/i.test(error.message);
      if (renames || limit === undefined || !wantsRenaming) throw error;
      this.renamesLimit = true;
      return this.send(request, signal);
    }
  }

  private redact(text: string): string {
    const safe = redactError(this.settings.key, text).replace(/\s+/g, " ").trim();
    return printable(safe.length > MAX_ERROR_LENGTH ? `${safe.slice(0, MAX_ERROR_LENGTH)}...` : safe);
  }
}
