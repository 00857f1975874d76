/** The routes: `POST /OPERATION`, `POST /reward` and `GET /health`. */
import { createHash, timingSafeEqual } from "node:crypto";
import type { HttpBindings } from "@hono/node-server";
import { type Context, Hono, type MiddlewareHandler } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { FinestepError } from "../errors.js";
import type { Batch } from "../jobs/batch.js";
import type { Fields } from "../kinds/kind.js";
import { isFields } from "../kinds/values.js";
import { FORMAT_VERSION, GENERATOR_VERSION } from "../versions.js";
import { rewardsOf, rolloutsOf } from "./openrlhf.js";
import { type Call, failureOf, listItems, OPERATION_NAMES, type Service } from "./service.js";
import type { Bounds } from "./stdio.js";

export interface Guards extends Bounds {
  token: string | undefined;
}

type Env = { Bindings: HttpBindings; Variables: { body: string } };

const STATUSES: Record<string, ContentfulStatusCode | undefined> = {
  internal: 500,
  aborted: 503,
  no_problem: 422,
};
/** An answer up to this size is sent whole, so that a failure still gets its status. */
const WHOLE_BYTES = 4 << 20;
/** The bodies under way may together be so many times the largest. */
const BODIES_HELD = 4;

function sendJson(context: Context, body: Buffer<ArrayBuffer> | ReadableStream): Response {
  return context.body(body, 200, { "content-type": "application/json" });
}

function refuse(context: Context, status: ContentfulStatusCode, code: string, message: string): Response {
  return context.json({ error: { code, message } }, status);
}

/** OpenRLHF sends no headers, so the token may be in the address. */
function authorised(token: string): MiddlewareHandler<Env> {
  const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
  return async (context, next) => {
    const given =
      context.req.header("authorization")?.replace(/^Bearer +/i, "") ?? context.req.query("token") ?? "";
    if (timingSafeEqual(digest(given), digest(token))) return next();
    context.header("www-authenticate", "Bearer");
    return refuse(context, 401, "unauthorized", "the token is missing or wrong");
  };
}

/** Reads the body, within the limits. A request counts until its response ends, long after its route has returned. */
function bounded({ maxBody, maxQueue }: Bounds): MiddlewareHandler<Env> {
  const held = { requests: 0, bytes: 0 };
  return async (context, next) => {
    const { incoming, outgoing } = context.env;
    let reserved = 0;
    /** Gives a refusal when there is no room for a body of this size. */
    function reserve(size: number): Response | undefined {
      if (size > maxBody) return tooLarge(context, maxBody);
      if (size <= reserved) return undefined;
      if (held.bytes + size - reserved > BODIES_HELD * maxBody) return overloaded(context);
      held.bytes += size - reserved;
      reserved = size;
      return undefined;
    }
    if (held.requests >= maxQueue) return overloaded(context);
    held.requests++;
    outgoing.once("close", () => {
      held.requests--;
      held.bytes -= reserved;
    });
    let refusal = reserve(Number(incoming.headers["content-length"] ?? 0));
    if (refusal) return refusal;
    const parts: Buffer[] = [];
    let size = 0;
    // A body that comes in chunks has not said how large it is.
    for await (const part of incoming.iterator({ destroyOnReturn: false })) {
      size += part.length;
      refusal = reserve(size);
      if (refusal) return refusal;
      parts.push(part);
    }
    context.set("body", new TextDecoder().decode(Buffer.concat(parts.splice(0))));
    return next();
  };
}

function overloaded(context: Context): Response {
  context.header("retry-after", "1");
  return refuse(context, 429, "overloaded", "too many requests are under way; try again");
}

function tooLarge(context: Context, maxBody: number): Response {
  // The rest of the body is not read, so the connection is of no more use.
  context.header("connection", "close");
  return refuse(
    context,
    413,
    "too_large",
    `the body is larger than the limit of ${maxBody} bytes; send fewer rows at a time`,
  );
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new FinestepError("bad_input", "the body is not valid JSON");
  }
}

function queryValue(name: string, text: string): unknown {
  // As a number, it would lose zeros and digits.
  if (name === "seed") return text;
  if (text === "true" || text === "false") return text === "true";
  return /^-?\d+(\.\d+)?(e\d+)?$/.test(text) ? Number(text) : text;
}

/** Options may also be in the address, where a trainer's fixed body has no room for them. */
function queryOptions(context: Context): Fields {
  const entries = Object.entries(context.req.query()).filter(([name]) => name !== "token");
  return Object.fromEntries(entries.map(([name, text]) => [name, queryValue(name, text)]));
}

async function* batchesOf(
  service: Service,
  call: Call,
  signal: AbortSignal,
  warnings: string[],
): AsyncGenerator<Batch> {
  const quick = service.quickly(call);
  yield* quick ? [quick] : service.start(call, { signal, onWarning: (message) => warnings.push(message) });
}

async function respond(context: Context<Env>, service: Service, call: Call): Promise<Response> {
  const warnings: string[] = [];
  const batches = batchesOf(service, call, context.req.raw.signal, warnings);
  const closing = (): Buffer => Buffer.from(`],"warnings":${JSON.stringify(warnings)}}`);
  const parts: Buffer[] = [Buffer.from('{"rows":[')];
  const comma = Buffer.from(",");
  for (let size = 0; size < WHOLE_BYTES; size += parts[parts.length - 1].length) {
    const next = await batches.next();
    if (next.done) return sendJson(context, Buffer.concat([...parts, closing()]));
    parts.push(...(size > 0 ? [comma] : []), listItems(next.value));
  }
  // A later failure breaks the connection off, so the part that was sent is not valid JSON.
  const body = new ReadableStream<Uint8Array>({
    start: (stream) => stream.enqueue(Buffer.concat(parts.splice(0))),
    async pull(stream) {
      // The adapter would print a stream's error with its stack, and add it to the body.
      const next = await batches.next().catch(() => void context.env.outgoing.destroy());
      if (!next) return stream.close();
      stream.enqueue(next.done ? closing() : Buffer.concat([comma, listItems(next.value)]));
      if (next.done) stream.close();
    },
    cancel: async () => void (await batches.return(undefined)),
  });
  return sendJson(context, body);
}

export function createApp(service: Service, guards: Guards): Hono<Env> {
  const app = new Hono<Env>();
  const versions = { format_version: FORMAT_VERSION, generator_version: GENERATOR_VERSION };
  app.get("/health", (context) => context.json({ status: "ok", threads: service.threads, ...versions }));
  if (guards.token !== undefined) app.use(authorised(guards.token));
  app.use(bounded(guards));

  app.post("/reward", async (context) => {
    const request = parseJson(context.var.body);
    const call = service.callOf("verify", {
      ...queryOptions(context),
      rows: rolloutsOf(isFields(request) ? request : {}),
    });
    const verdicts = [];
    for await (const batch of batchesOf(service, call, context.req.raw.signal, []))
      verdicts.push(JSON.parse(`[${listItems(batch)}]`));
    return context.json(rewardsOf(verdicts.flat()));
  });
  for (const name of OPERATION_NAMES) {
    app.post(`/${name}`, async (context) => {
      const body = parseJson(context.var.body);
      const request = Array.isArray(body) ? { rows: body } : body;
      return respond(
        context,
        service,
        service.callOf(name, isFields(request) ? { ...queryOptions(context), ...request } : request),
      );
    });
  }

  const routes = ["GET /health", ...["reward", ...OPERATION_NAMES].map((name) => `POST /${name}`)].join(", ");
  app.notFound((context) => refuse(context, 404, "not_found", `the routes are ${routes}`));
  app.onError((error, context) => {
    const { code, message } = failureOf(error);
    return refuse(context, STATUSES[code] ?? 400, code, message);
  });
  return app;
}
