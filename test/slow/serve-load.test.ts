/** `serve` while it has more work than threads. */
import { once } from "node:events";
import { setTimeout as pause } from "node:timers/promises";
import { describe, expect, it, vi } from "vitest";
import { useScratch } from "../support/cli.js";
import { ownServer } from "../support/server.js";

const scratch = useScratch();
const HAND = { kind: "game24", problem: "3 3 8 8" };
const RIGHT = "Solution: 8/(3-8/3)";
const ENDLESS = { rows: ["101 103 107 109 113 127 131 137 = 99999999999"], budget: 1e13 };

describe("over HTTP", () => {
  it("keeps small requests moving beside a large one, and frees the threads when its client leaves", async () => {
    const server = await ownServer(scratch, "--threads 2");
    const leaving = new AbortController();
    const large = fetch(`${server.url}/label`, {
      method: "POST",
      body: JSON.stringify({ kind: "sudoku", count: 1e9 }),
      signal: leaving.signal,
    }).then((response) => response.body?.pipeTo(new WritableStream()));
    const searches = [0, 1].map(() => server.post("solve", ENDLESS, { signal: leaving.signal }));
    const all = Promise.allSettled([large, ...searches]);
    await pause(300);
    expect((await server.post("verify", [{ ...HAND, completion: RIGHT }])).body.rows[0].reward).toBe(1);
    leaving.abort();
    expect((await all).map(({ status }) => status)).toEqual(["rejected", "rejected", "rejected"]);
    expect((await server.post("solve", ["4 6"])).body.rows[0].solvable).toBe(true);
  });
});

it("answers overload with 429, and recovers", async () => {
  const { post } = await ownServer(scratch, "--threads 1 --max-queue 1");
  const leaving = new AbortController();
  const busy = post("solve", ENDLESS, { signal: leaving.signal }).catch(() => undefined);
  await pause(300);
  const { status, headers } = await post("check", []);
  expect([status, headers.get("retry-after")]).toEqual([429, "1"]);
  leaving.abort();
  await busy;
  await vi.waitUntil(async () => (await post("check", ["4 6"])).status === 200, { timeout: 60_000 });
});

it("finishes its work on SIGTERM", async () => {
  const { child, url } = await ownServer(scratch, "--threads 1");
  const exit = once(child, "exit");
  const body = JSON.stringify({ kind: "sudoku", count: 100_000 });
  const response = await fetch(`${url}/label`, { method: "POST", body });
  child.kill("SIGTERM");
  expect(((await response.json()) as { rows: unknown[] }).rows.length).toBe(100_000);
  expect(await exit).toEqual([0, null]);
});
