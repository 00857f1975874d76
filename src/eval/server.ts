/** Asks the one server that the user named, through the official client. */
import { setTimeout as sleep } from "node:timers/promises";
import OpenAI, { BadRequestError } from "openai";
import { badRow, FinestepError, printable } from "../errors.js";
import type { Fields } from "../kinds/kind.js";
import { type Fault, faultOf } from "./faults.js";
import { withoutKey, withoutTraceOf } from "./secret.js";
import { wholeFetch } from "./transport.js";
import { type Turn, turnOf } from "./turn.js";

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

/** The jitter keeps requests that failed together from coming back together. */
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
      // Its own retries would go on with an empty account, and give up on a body that is cut short.
      maxRetries: 0,
      // Its log quotes the server's errors, and goes to standard output.
      logLevel: "off",
      fetch: wholeFetch,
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
      const text = this.shown(fault.text);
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
      return withoutKey(this.settings.key, turnOf(reply));
    } catch (error) {
      const wantsRenaming =
        error instanceof BadRequestError && /use .?max_completion_tokens/i.test(error.message);
      if (renames || limit === undefined || !wantsRenaming) throw error;
      this.renamesLimit = true;
      return this.send(request, signal);
    }
  }

  private shown(text: string): string {
    const safe = withoutTraceOf(this.settings.key, text).replace(/\s+/g, " ").trim();
    return printable(safe.length > MAX_ERROR_LENGTH ? `${safe.slice(0, MAX_ERROR_LENGTH)}...` : safe);
  }
}
