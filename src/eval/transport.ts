/**
 * The `fetch` that the OpenAI client uses. The standard one gives up after five minutes, which a reasoning
 * model can exceed, and refuses some ports. This one follows no redirect, and reads the whole body before it
 * returns, so that the client's time limit also covers a server that stalls halfway.
 */
import { Agent, errors, request } from "undici";
import { LIMITS } from "../limits.js";

const WITHOUT_BODY = [204, 205, 304];

const dispatcher = new Agent({
  connectTimeout: 0,
  headersTimeout: 0,
  bodyTimeout: 0,
  maxResponseSize: LIMITS.rowBytes,
});

/** The client drops an error's body unless it has OpenAI's layout, which vLLM's and FastAPI's do not. */
function asError(body: string): string {
  try {
    const parsed = JSON.parse(body);
    const error = parsed.error ?? parsed.detail ?? parsed;
    return JSON.stringify({ error: typeof error === "string" ? { message: error } : error });
  } catch {
    return body;
  }
}

export async function bufferedFetch(url: string | URL | Request, init: RequestInit = {}): Promise<Response> {
  const reply = await request(String(url), {
    dispatcher,
    method: init.method,
    headers: Object.fromEntries(new Headers(init.headers)),
    body: init.body as string,
    signal: init.signal,
  });
  const body = await reply.body.text().catch((error) => {
    if (!(error instanceof errors.ResponseExceededMaxSizeError)) throw error;
    throw new Error(`the reply is longer than ${LIMITS.rowBytes / 2 ** 20} MiB`);
  });
  const status = reply.statusCode;
  if (WITHOUT_BODY.includes(status)) return new Response(null, { status });
  const headers = new Headers({ "content-type": "application/json" });
  for (const name of ["retry-after", "retry-after-ms"]) headers.set(name, String(reply.headers[name] ?? ""));
  return new Response(status < 300 ? body : asError(body), { status, headers });
}
