/** `serve`: starts a transport on a warm pool, and finishes its work when told to stop. */
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { badOption } from "../errors.js";
import { causeOf } from "../formats/system-error.js";
import { LIMITS } from "../limits.js";
import { wholeNumber } from "../options.js";
import type { Guards } from "./http.js";
import { Service } from "./service.js";
import { serveStdio } from "./stdio.js";

export interface ServeOptions {
  stdio?: boolean;
  host?: string;
  port?: number;
  token?: string;
  maxBody?: number;
  maxQueue?: number;
  threads?: number;
}

const DEFAULT_PORT = 8024;
const DEFAULT_QUEUE = 256;
const LOOPBACK = /^(?:localhost|::1|127(?:\.(?:25[0-5]|2[0-4]\d|1?\d?\d)){3})$/i;
const IDLE_SWEEP_MS = 50;

async function serveHttp(
  service: Service,
  guards: Guards,
  { host = "127.0.0.1", port }: ServeOptions,
  stop: AbortSignal,
  say: (message: string) => void,
): Promise<void> {
  if (!LOOPBACK.test(host) && guards.token === undefined) {
    throw badOption("host", "is not a loopback address, so it needs a token; set FINESTEP_TOKEN");
  }
  const wanted = wholeNumber("port", port, 0, 65_535) ?? DEFAULT_PORT;
  const [{ createAdaptorServer }, { createApp }] = await Promise.all([
    import("@hono/node-server"),
    import("./http.js"),
    service.warmUp(),
  ]);
  const server = createAdaptorServer({ fetch: createApp(service, guards).fetch }) as Server;
  await new Promise<void>((resolve, reject) => {
    server.once("error", (error) =>
      reject(badOption("port", `cannot listen on ${host}:${wanted}: ${causeOf(error)}`)),
    );
    server.listen(wanted, host, resolve);
  });
  say(
    `listening on http://${host.includes(":") ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
  );
  if (!stop.aborted) await new Promise((resolve) => stop.addEventListener("abort", resolve));
  // A kept-alive connection would hold the server open after its last answer.
  setInterval(() => server.closeIdleConnections(), IDLE_SWEEP_MS).unref();
  await new Promise((resolve) => server.close(resolve));
}

export async function serve(options: ServeOptions, say: (message: string) => void): Promise<void> {
  const { stdio = false } = options;
  const address = (["host", "port", "token"] as const).find((name) => options[name] !== undefined);
  if (stdio && address) throw badOption(address, "does not go with --stdio");
  const guards = {
    maxBody: wholeNumber("maxBody", options.maxBody, 1, LIMITS.largestRequestBytes) ?? LIMITS.requestBytes,
    maxQueue: wholeNumber("maxQueue", options.maxQueue, 1) ?? DEFAULT_QUEUE,
    token: (options.token ?? process.env.FINESTEP_TOKEN) || undefined,
  };
  const service = new Service(options.threads, stdio);
  const stopping = new AbortController();
  // A second signal ends the process at once.
  for (const signal of ["SIGTERM", "SIGINT"]) process.once(signal, () => stopping.abort());
  await (stdio
    ? serveStdio(service, guards, stopping.signal)
    : serveHttp(service, guards, options, stopping.signal, say));
  await service.close();
}
