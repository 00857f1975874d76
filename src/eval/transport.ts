/**
 * The `fetch` of the client. Node's own gives up on a reply that takes five minutes, which reasoning models
 * do, and follows redirects to servers that the user did not name. This one also waits for the whole body,
 * so that the client's time limit covers a server that stalls halfway.
 */
import { request as http, type IncomingMessage } from "node:http";
import { request as https } from "node:https";
import { LIMITS } from "../limits.js";

const WITHOUT_BODY = [204, 205, 304];

async function bodyOf(message: IncomingMessage): Promise<string> {
  const parts: Buffer[] = [];
  let length = 0;
  for await (const part of message as AsyncIterable<Buffer>) {
    length += part.length;
    if (length > LIMITS.rowBytes)
      throw new Error(`the reply is longer than ${LIMITS.rowBytes / 2 ** 20} MiB`);
    parts.push(part);
  }
  return Buffer.concat(parts).toString();
}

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

export async function wholeFetch(url: string | URL | Request, init: RequestInit = {}): Promise<Response> {
  const address = new URL(String(url));
  const message = await new Promise<IncomingMessage>((resolve, reject) => {
    const headers = Object.fromEntries(new Headers(init.headers));
    const options = { method: init.method, headers, signal: init.signal ?? undefined };
    (address.protocol === "https:" ? https : http)(address, options, resolve)
      .on("error", reject)
      .end(init.body);
  });
  const body = await bodyOf(message).catch((error) => {
    throw init.signal?.aborted ? init.signal.reason : error;
  });
  const status = message.statusCode as number;
  const headers = new Headers({ "content-type": "application/json" });
  for (const name of ["retry-after", "retry-after-ms"]) {
    const value = message.headers[name];
    if (typeof value === "string") headers.set(name, value);
  }
  if (WITHOUT_BODY.includes(status)) return new Response(null, { status, headers });
  return new Response(status < 300 ? body : asError(body), { status, headers });
}
