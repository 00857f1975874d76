/** The routes: `POST /OPERATION`, `POST /reward`, `POST /checkBatch` and `GET /health`. */
import type { HttpBindings } from "@hono/node-server";
import { type Context, Hono } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import type { Batch } from "../io/batch.js";
import type { Fields } from "../kinds/kind.js";
import { FORMAT_VERSION, GENERATOR_VERSION } from "../versions.js";
import { guardAccess } from "./access.js";
import { type Bounds, Intake } from "./intake.js";
import { rewardsOf, rolloutsOf } from "./openrlhf.js";
import { failureOf, Refusal } from "./refusal.js";
import { numberOption, Request } from "./request.js";
import { type Call, listItems, OPERATION_NAMES, type Service } from "./service.js";
import { labelStates, splitStates } from "./states.js";

export interface Guards extends Bounds {
  token: string | undefined;
}

type Env = { Bindings: HttpBindings };

/** The status and headers for each error code; any other is a 400. An unread body closes the connection. */
const FAILURES: Record<string, [ContentfulStatusCode, Record<string, string>?] | undefined> = {
  unauthorized: [401, { "www-authenticate": "Bearer" }],
  forbidden: [403],
  not_found: [404],
  too_slow: [408, { connection: "close" }],
  too_large: [413, { connection: "close" }],
  no_problem: [422],
  overloaded: [429, { "retry-after": "1" }],
  internal: [500],
  aborted: [503],
};
/** An answer up to this size is sent whole, so that a failure still gets its status. */
const WHOLE_BYTES = 4 << 20;

function sendJson(context: Context, body: Buffer<ArrayBuffer> | ReadableStream): Response {
  return context.body(body, 200, { "content-type": "application/json" });
}

function refuse(error: unknown, context: Context): Response {
  const failure = failureOf(error);
  const [status, headers] = FAILURES[failure.code] ?? [400];
  return context.json({ error: failure }, status, headers);
}

function queryValue(name: string, text: string): unknown {
  if (name !== "seed" && (text === "true" || text === "false")) return text === "true";
  return /^-?\d+(\.\d+)?(e\d+)?$/.test(text) ? numberOption(name, text) : text;
}

/** Options may also be in the address, where a trainer's fixed body has no room for them. */
function queryOptions(context: Context): Fields {
  const entries = Object.entries(context.req.query()).filter(([name]) => name !== "token");
  return Object.fromEntries(entries.map(([name, text]) => [name, queryValue(name, text)]));
}

/** Fires when the client leaves. The adapter's own signal misses one that left before it was asked for. */
function disconnectSignal({ env }: Context<Env>): AbortSignal {
  const controller = new AbortController();
  if (env.outgoing.destroyed) controller.abort();
  else env.outgoing.once("close", () => env.outgoing.writableFinished || controller.abort());
  return controller.signal;
}

async function* batchesOf(
  service: Service,
  call: Call,
  signal: AbortSignal,
  warnings: string[],
): AsyncGenerator<Batch> {
  const quick = await service.quickly(call);
  yield* quick ? [quick] : service.start(call, { signal, onWarning: (message) => warnings.push(message) });
}

async function respond(context: Context<Env>, service: Service, call: Call): Promise<Response> {
  const warnings: string[] = [];
  const batches = batchesOf(service, call, disconnectSignal(context), warnings);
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
  const intake = new Intake(guards);
  const read = async ({ env }: Context<Env>): Promise<Request> =>
    Request.read(await intake.receive(env.incoming, env.outgoing), guards.maxBody);

  app.use(guardAccess(guards.token));
  app.get("/health", (context) => context.json({ status: "ok", threads: service.threads, ...versions }));
  app.post("/reward", async (context) => {
    const rows = await rolloutsOf(await read(context));
    const call = service.callOf("verify", { ...queryOptions(context), rows });
    return context.json(await rewardsOf(batchesOf(service, call, disconnectSignal(context), [])));
  });
  app.post("/checkBatch", async (context) => {
    const [json, states] = splitStates(await intake.receive(context.env.incoming, context.env.outgoing));
    const options = {
      ...queryOptions(context),
      ...(await (await Request.read(json, guards.maxBody)).fields()),
    };
    const labels = await labelStates(service.runner, options, states, { signal: disconnectSignal(context) });
    return context.json({ rows: [labels], warnings: [] });
  });
  for (const name of OPERATION_NAMES) {
    app.post(`/${name}`, async (context) => {
      const fields = await (await read(context)).fields();
      return respond(context, service, service.callOf(name, { ...queryOptions(context), ...fields }));
    });
  }

  const routes = [
    "GET /health",
    ...["reward", "checkBatch", ...OPERATION_NAMES].map((name) => `POST /${name}`),
  ].join(", ");
  app.notFound((context) => refuse(new Refusal("not_found", `the routes are ${routes}`), context));
  app.onError(refuse);
  return app;
}
