/** Starts `finestep serve` on a free loopback port. */
import { once } from "node:events";
import { request } from "node:http";
import { createInterface } from "node:readline";
import { onTestFinished } from "vitest";
import type { Scratch } from "./cli.js";

export async function startServer(scratch: Scratch, flags = "") {
  const child = scratch.start(`serve --port 0 ${flags}`);
  const [line] = await once(createInterface(child.stderr), "line");
  const url = /http:\S+/.exec(line)?.[0];
  if (!url) throw new Error(line);
  async function post(route: string, body: unknown, init: RequestInit = {}) {
    const text = typeof body === "string" ? body : JSON.stringify(body);
    const response = await fetch(`${url}/${route}`, { method: "POST", body: text, ...init });
    // biome-ignore lint/suspicious/noExplicitAny: any JSON
    return { status: response.status, headers: response.headers, body: (await response.json()) as any };
  }
  /** Unlike `fetch`, this can send any `Host`, and leaves the answer as text. */
  async function send(route: string, body?: string | Buffer, headers: Record<string, string> = {}) {
    const asked = request(`${url}/${route}`, {
      method: body === undefined ? "GET" : "POST",
      headers,
      agent: false,
    });
    const [response] = await once(asked.end(body), "response");
    return { status: response.statusCode as number, text: String(Buffer.concat(await response.toArray())) };
  }
  return { child, url, post, send };
}

/** A server that ends with the test. */
export async function ownServer(scratch: Scratch, flags: string) {
  const server = await startServer(scratch, flags);
  onTestFinished(() => void server.child.kill("SIGKILL"));
  return server;
}
