/** Clients of `serve` that are slow, silent or gone. */
import { once } from "node:events";
import { connect } from "node:net";
import { setTimeout as pause } from "node:timers/promises";
import { expect, it, onTestFinished, vi } from "vitest";
import { rowsOf, useScratch } from "../support/cli.js";
import { ownServer } from "../support/server.js";

const scratch = useScratch();

const ENDLESS_ROWS = JSON.stringify({ kind: "sudoku", count: 1e9 });
const ENDLESS_SEARCH = JSON.stringify({
  rows: ["101 103 107 109 113 127 131 137 = 99999999999"],
  budget: 1e13,
});

const head = (route: string, framing: string) => `POST /${route} HTTP/1.1\r\nhost: a\r\n${framing}\r\n\r\n`;
const whole = (route: string, body: string) => head(route, `content-length: ${body.length}`) + body;
const chunked = (bytes: number) =>
  `${head("check", "transfer-encoding: chunked")}${bytes.toString(16)}\r\n${" ".repeat(bytes)}\r\n`;

async function serverWithClients(flags = "") {
  const server = await ownServer(scratch, `--threads 1 ${flags}`);
  /** A client that sends this much, and reads only when asked to. */
  async function client(text: string) {
    const socket = connect(Number(new URL(server.url).port), "127.0.0.1").on("error", () => undefined);
    onTestFinished(() => void socket.destroy());
    await once(socket, "connect");
    socket.write(text);
    return socket;
  }
  const answers = (status: number) =>
    vi.waitUntil(async () => (await server.post("check", ["4 6"])).status === status, { timeout: 60_000 });
  return { ...server, client, answers };
}

it("frees the place of a client that leaves while it waits or reads", async () => {
  const { child, client, answers } = await serverWithClients("--max-queue 1");
  const messages = child.stderr.toArray();
  for (const text of [whole("solve", ENDLESS_SEARCH), whole("label", ENDLESS_ROWS)]) {
    const socket = await client(text);
    await pause(300);
    await answers(429);
    socket.destroy();
    await answers(200);
  }
  child.kill("SIGTERM");
  expect(await once(child, "exit")).toEqual([0, null]);
  expect(await messages).toEqual([]);
});

it("does no work for a client that leaves while its rows are being found", async () => {
  const { client, post } = await serverWithClients("--max-queue 1");
  const socket = await client(whole("solve", ENDLESS_SEARCH.replace("[", `[${" ".repeat(30_000_000)}`)));
  await once(socket.end().resume(), "close");
  await pause(2000);
  // The one thread would otherwise be searching for ever.
  const { body } = await post("solve", ["4 6"], { signal: AbortSignal.timeout(20_000) });
  expect(body.rows).toMatchObject([{ solvable: true }]);
});

it("serves others while a client does not read, and gives that one every row later", async () => {
  const { url, post } = await serverWithClients();
  const body = JSON.stringify({ kind: "sudoku", count: 60_000 });
  const slow = await fetch(`${url}/label`, { method: "POST", body });
  await pause(300);
  expect((await post("check", ["4 6"])).body.rows).toMatchObject([{ solvable: true }]);
  const { rows } = (await slow.json()) as { rows: { id: string }[] };
  expect(new Set(rows.map(({ id }) => id)).size).toBe(60_000);
});

it("counts bodies that do not say their size against its limits, until their clients leave", async () => {
  const { client, post } = await serverWithClients("--max-body 1000");
  expect(String(await once(await client(chunked(1001)), "data"))).toMatch(/^HTTP\/1.1 413/);
  const senders = await Promise.all([0, 1, 2, 3, 4].map(() => client(chunked(999))));
  // Only four fit.
  expect(String(await Promise.race(senders.map((sender) => once(sender, "data"))))).toMatch(
    /^HTTP\/1.1 (429|408)/,
  );
  for (const sender of senders) sender.destroy();
  const largest = '["4 6"]'.padEnd(1000);
  await vi.waitUntil(async () => (await post("check", largest)).status === 200, { timeout: 60_000 });
  for (let round = 0; round < 8; round++) expect((await post("check", largest)).status).toBe(200);
});

it("gives no room and no place to clients that declare a body and send nothing", async () => {
  const { client, post } = await serverWithClients("--max-body 1000 --max-queue 1");
  const asking = head("check", "content-length: 1000\r\nexpect: 100-continue");
  const silent = await Promise.all(Array.from({ length: 20 }, () => client(asking)));
  await Promise.all(silent.map((socket) => once(socket, "data")));
  expect((await post("check", ["4 6"])).status).toBe(200);
  // One that is merely late is still served.
  silent[0].write("[]".padEnd(1000));
  expect(String(await once(silent[0], "data"))).toMatch(/^HTTP\/1.1 200/);
});

it("takes back the room of a client that trickles, when another needs it", async () => {
  const { client, post } = await serverWithClients("--max-body 100000");
  const senders = await Promise.all([0, 1, 2, 3].map(() => client(chunked(90_000))));
  const trickle = setInterval(() => {
    for (const sender of senders) sender.write("1\r\n \r\n");
  }, 100);
  onTestFinished(() => clearInterval(trickle));
  const firstAnswer = Promise.race(senders.map((sender) => once(sender, "data")));
  await pause(1500);
  expect((await post("check", '["4 6"]'.padEnd(90_000))).status).toBe(200);
  expect(String(await firstAnswer)).toMatch(/^HTTP\/1.1 408/);
});

it("stops on SIGTERM though clients say nothing, send half a request, or do not read", async () => {
  const { child, client } = await serverWithClients();
  await Promise.all(["", "POST /ch", chunked(10)].map(client));
  await once(await client(whole("label", ENDLESS_ROWS)), "readable");
  child.kill("SIGTERM");
  expect(await once(child, "exit")).toEqual([0, null]);
});

it("waits for a long search on SIGTERM, but not on a second signal", async () => {
  const { child, client, answers } = await serverWithClients("--max-queue 1");
  await client(whole("solve", ENDLESS_SEARCH));
  await pause(300);
  await answers(429);
  const exit = once(child, "exit");
  child.kill("SIGTERM");
  await pause(3500);
  child.kill("SIGINT");
  expect(await exit).toEqual([null, "SIGINT"]);
});

it("takes a seed in the address as it is written, and no rows that it would ignore", async () => {
  const { post } = await serverWithClients();
  for (const seed of ["007", "1.50"]) {
    const expected = rowsOf(scratch.run(`generate game24 --count 2 --seed ${seed} --target 10`).stdout);
    expect((await post(`generate?seed=${seed}&count=2&target=10`, { kind: "game24" })).body.rows).toEqual(
      expected,
    );
  }
  expect((await post("label?kind=game24", ["3 3 8 8"])).body.error.message).toContain(
    "give problems as from",
  );
});

it("ends over standard input when its reader leaves", async () => {
  const child = scratch.start("serve --stdio --threads 1");
  onTestFinished(() => void child.kill("SIGKILL"));
  child.stdin.write(`{"op":"label",${ENDLESS_ROWS.slice(1)}\n`);
  await once(child.stdout, "data");
  child.stdout.destroy();
  expect(await once(child, "exit")).toEqual([0, null]);
});
