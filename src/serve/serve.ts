/** `serve`: starts a transport on a warm pool, and finishes its work when told to stop. */

import type { IncomingMessage, Server } from "node:http";
import type { AddressInfo, Socket } from "node:net";
import { badOption } from "../errors.js";
import { causeOf } from "../io/errors.js";
import { SERVE, type Values } from "../options/table.js";
import type { Guards } from "./http.js";
import { Service } from "./service.js";
import { serveStdio } from "./stdio.js";

type ServeOptions = Values<typeof SERVE>;

const LOOPBACK = /^(?:localhost|::1|127(?:\.(?:25[0-5]|2[0-4]\d|1?\d?\d)){3})$/i;
const SIGNALS = ["SIGTERM", "SIGINT"];
const IDLE_SWEEP_MS = 50;
/** How long a server that is stopping waits for a client that neither sends nor reads. */
const SILENCE_MS = 3000;

/** Gives a function that stops the server once its answers are out. */
function gracefulCloser(server: Server): () => Promise<unknown> {
  const requests = new Map<Socket, IncomingMessage | undefined>();
  server.on("connection", (socket: Socket) => {
    requests.set(socket, undefined);
    socket.once("close", () => requests.delete(socket));
  });
  server.on("request", (request, response) => {
    const { socket } = request;
    requests.set(socket, request);
    response.once("finish", () => requests.get(socket) === request && requests.set(socket, undefined));
  });
  return () => {
    server.on("timeout", (socket: Socket) => {
      const awaitsAnswer = requests.get(socket)?.complete && socket.writableLength === 0;
      if (!awaitsAnswer) socket.destroy();
    });
    server.timeout = SILENCE_MS;
    for (const socket of requests.keys()) socket.setTimeout(SILENCE_MS);
    // A kept-alive connection would hold the server open after its last answer.
    setInterval(() => server.closeIdleConnections(), IDLE_SWEEP_MS).unref();
    return new Promise((resolve) => server.close(resolve));
  };
}

async function serveHttp(
  service: Service,
  guards: Guards,
  { host = SERVE.host.default, port = SERVE.port.default }: ServeOptions,
  stop: AbortSignal,
  say: (message: string) => void,
): Promise<void> {
  if (!LOOPBACK.test(host) && guards.token === undefined) {
    throw badOption("host", "is not a loopback address, so it needs a token; set FINESTEP_TOKEN");
  }
  const [{ createAdaptorServer }, { createApp }] = await Promise.all([
    import("@hono/node-server"),
    import("./http.js"),
    service.warmUp(),
  ]);
  const server = createAdaptorServer({ fetch: createApp(service, guards).fetch }) as Server;
  const close = gracefulCloser(server);
  await new Promise<void>((resolve, reject) => {
    server.once("error", (error) =>
      reject(badOption("port", `cannot listen on ${host}:${port}: ${causeOf(error)}`)),
    );
    server.listen(port, host, resolve);
  });
  say(
    `listening on http://${host.includes(":") ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
  );
  if (!stop.aborted) await new Promise((resolve) => stop.addEventListener("abort", resolve));
  await close();
}

export async function serve(options: ServeOptions, say: (message: string) => void): Promise<void> {
  const { stdio = false } = options;
  const address = (["host", "port", "token"] as const).find((name) => options[name] !== undefined);
  if (stdio && address) throw badOption(address, "does not go with --stdio");
  const guards = {
    maxBody: options.maxBody ?? SERVE.maxBody.default,
    maxQueue: options.maxQueue ?? SERVE.maxQueue.default,
    token: (options.token ?? process.env.FINESTEP_TOKEN) || undefined,
  };
  const service = new Service(options.threads, stdio);
  const stopping = new AbortController();
  const stop = (): void => {
    // A second signal, of either kind, ends the process at once.
    for (const signal of SIGNALS) process.off(signal, stop);
    stopping.abort();
  };
  for (const signal of SIGNALS) process.on(signal, stop);
  await (stdio
    ? serveStdio(service, guards, stopping.signal)
    : serveHttp(service, guards, options, stopping.signal, say));
  await service.close();
}
