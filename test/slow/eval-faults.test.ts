import { once } from "node:events";
import { appendFileSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { describe, expect, it, vi } from "vitest";
import { Server } from "../../dist/eval/server.js";
import { evalSettings } from "../../dist/eval/settings.js";
import { rowsOf, useScratch } from "../support/cli.js";
import {
  type Act,
  cleanEnv,
  ended,
  prompted,
  RIGHT,
  refuse,
  reply,
  send,
  stall,
  standIn,
} from "../support/stand-in.js";

const scratch = useScratch();
const { path, write } = scratch;
const KEY = "sk-0123456789abcdefghijklmnop";
const NAMES = [..."abcdefgh"];

write("rows.jsonl", prompted(NAMES));

/** One request, without the cost of a process. */
function ask(baseUrl: string, options = {}, request = {}): Promise<unknown> {
  const { server } = evalSettings({ model: "m", baseUrl, ...options }, { OPENAI_API_KEY: KEY });
  const body = { model: "m", messages: [{ role: "user", content: "a" }], ...request };
  return new Server(server, () => undefined).ask(body, new AbortController().signal);
}

describe("a server's faults", () => {
  const PASSING: Record<string, Act> = {
    "rate limit": refuse(429, "Slow down"),
    "server fault": refuse(500, "Oops"),
    "proxy's page": send(502, "<html>Bad gateway</html>"),
    "dropped connection": (response) => response.destroy(),
    "half a body": (response) =>
      response.writeHead(200, { "content-length": 99 }).write('{"cho', () => response.destroy()),
    "no JSON": send(200, '{"choices": ['),
    "no choices": send(200, { choices: [] }),
    "broken off": reply({ content: "Solu" }, "error"),
  };

  it("are retried, and one that lasts is an error row that the next run mends", async () => {
    const lasting: Record<string, Act> = {
      down: refuse(503, "Down \u001b[2J"),
      long: refuse(400, "This model's maximum context length is 9 tokens"),
      filtered: reply({ content: null }, "content_filter"),
    };
    write("faults.jsonl", prompted([...Object.keys(PASSING), ...Object.keys(lasting)]));
    let isMended = false;
    const server = await standIn(scratch, ({ prompt, repeats }) =>
      isMended ? RIGHT : (lasting[prompt] ?? (repeats === 0 ? PASSING[prompt] : RIGHT)),
    );
    const { rows, status, stderr } = await server.run("faults.jsonl --retries 2");
    expect(rows.map(({ reward }) => reward)).toEqual([...Array(8).fill(1), undefined, undefined, undefined]);
    expect(rows[8]).toMatchObject({
      line: 9,
      model: "m",
      kind: "game24",
      error: "request: the server answered 503 Down \\u{1b}[2J",
    });
    const tries = (name: string): number => server.asked.filter(({ prompt }) => prompt === name).length;
    expect([...Object.keys(PASSING), ...Object.keys(lasting)].map(tries)).toEqual([
      ...Array(8).fill(2),
      3,
      1,
      1,
    ]);
    expect(stderr).toMatch(/11 rows, 100.0% correct \(8 of 8\); 3 rows had errors/);
    expect(status).toBe(1);

    isMended = true;
    server.asked.length = 0;
    expect((await server.run("faults.jsonl --retries 2")).rows.map(({ reward }) => reward)).toEqual(
      Array(11).fill(1),
    );
    expect(server.asked.map(({ prompt }) => prompt).sort()).toEqual(["down", "filtered", "long"]);
  });

  it.each<[string, Act]>([
    ["before its headers", stall],
    ["in its body", (response) => response.writeHead(200).write("{")],
  ])("include a reply that stalls %s", async (_where, act) => {
    const server = await standIn(scratch, () => act);
    await expect(ask(server.url, { timeout: 0.2, retries: 0 })).rejects.toMatchObject({
      code: "bad_row",
      message: "request: the server did not answer within --timeout",
    });
  });

  it("are not retried before the time that the server names", async () => {
    const times: number[] = [];
    const server = await standIn(scratch, () =>
      times.push(Date.now()) > 1 ? RIGHT : send(429, {}, { "retry-after": "1" }),
    );
    await ask(server.url);
    expect(times[1] - times[0]).toBeGreaterThan(900);
  });

  it("include refusing the name max_tokens, which is then changed", async () => {
    const message =
      "Unsupported parameter: 'max_tokens' is not supported. Use 'max_completion_tokens' instead.";
    const server = await standIn(scratch, ({ body }) =>
      "max_tokens" in body ? refuse(400, message) : RIGHT,
    );
    expect(await ask(server.url, {}, { max_tokens: 9 })).toMatchObject({ content: RIGHT });
    expect(server.asked[1].body.max_completion_tokens).toBe(9);
  });

  it.each<[Act, RegExp]>([
    [refuse(401, "No"), /check OPENAI_API_KEY/],
    [refuse(403, "No"), /check OPENAI_API_KEY/],
    [refuse(400, "API key not valid. Please pass a valid API key."), /check OPENAI_API_KEY/],
    [
      send(404, { object: "error", message: "The model `m` does not exist." }),
      /`m` does not exist.*check --model/,
    ],
    [send(400, { detail: "Server is pinned to 'x'; requested 'm'." }), /pinned.*check --model/],
    [refuse(429, "You exceeded your quota", "insufficient_quota"), /no credit/],
    [refuse(400, "Unsupported value: 'temperature'"), /check the sampling options/],
    [send(307, "", { location: "/elsewhere" }), /follows no redirect/],
  ])("stop the run when every row would meet them (%#)", async (act, message) => {
    const server = await standIn(scratch, () => act);
    await expect(ask(server.url)).rejects.toMatchObject({
      code: "bad_input",
      message: expect.stringMatching(message),
    });
    expect(server.asked).toHaveLength(1);
  });

  it("tell an address with no server from a server that went away", async () => {
    const server = await standIn(scratch, () => RIGHT);
    const { server: settings } = evalSettings({ model: "m", baseUrl: server.url, retries: 0 }, {});
    const request = { model: "m", messages: [{ role: "user", content: "a" }] };
    const known = new Server(settings, () => undefined);
    await known.ask(request, new AbortController().signal);
    await server.close();
    await expect(known.ask(request, new AbortController().signal)).rejects.toMatchObject({ code: "bad_row" });
    await expect(ask(server.url)).rejects.toThrow(/ECONNREFUSED.*check --base-url/);
  });

  it("stop the run at once, without waiting for other requests, and leave no file", async () => {
    const server = await standIn(scratch, ({ prompt }) =>
      prompt === "b" ? refuse(404, "No such model") : stall,
    );
    const { status, stderr } = await server.run("rows.jsonl --concurrency 2 -o stopped.jsonl");
    expect(stderr).toBe("finestep: the server answered 404 No such model; check --model and --base-url\n");
    expect(status).toBe(2);
    expect(server.asked.length).toBeLessThanOrEqual(2);
    expect(readdirSync(path(".")).filter((name) => name.includes("stopped"))).toEqual([]);
  });
});

describe("the key", () => {
  it("is neither printed nor stored, even if the server sends it back", async () => {
    const acts: Record<string, Act> = {
      a: `Your key is ${KEY}. ${RIGHT}`,
      b: refuse(500, `Failed for Bearer ${KEY}`),
      c: refuse(400, `Failed for ${KEY.slice(0, 14)}...`),
      d: send(200, `${KEY} is no JSON`),
    };
    const server = await standIn(scratch, ({ prompt }) => acts[prompt] ?? RIGHT);
    const env = { OPENAI_API_KEY: KEY, OPENAI_LOG: "debug" };
    const { stdout, stderr } = await server.run("rows.jsonl --retries 0 -o key.jsonl", env);
    const files = ["key.jsonl", "key.jsonl.replies"].map((name) => readFileSync(path(name), "utf8"));
    for (const text of [stderr, ...files]) expect(text).toContain("[key]");
    expect([stdout, stderr, ...files].join()).not.toContain(KEY.slice(0, 10));

    acts.b = refuse(401, `Incorrect API key provided: ${KEY}`);
    expect((await server.run("rows.jsonl --retries 0 -o key.jsonl", env)).stderr).toMatch(
      /saved in key.jsonl.replies.*\n.*provided: \[key\]; check OPENAI_API_KEY\n$/,
    );
  });
});

describe("resuming", () => {
  it.each([
    ["a file", "-o resumed.jsonl"],
    ["standard output", ""],
  ])("after SIGKILL asks for nothing twice, with verdicts to %s", async (_where, output) => {
    let stalls = true;
    let served = 0;
    // The first row holds back the verdicts of all the others.
    const server = await standIn(scratch, ({ prompt }) =>
      stalls && (prompt === "a" || prompt === "f") ? stall : `Reply ${++served}. ${RIGHT}`,
    );
    const command = `rows.jsonl --samples 2 --concurrency 3 ${output}`;
    const child = server.start(command);
    await vi.waitUntil(() => server.asked.some(({ prompt }) => prompt === "f"), { timeout: 60_000 });
    child.kill("SIGKILL");
    await once(child, "close");
    expect([served, existsSync(path("resumed.jsonl")) && output !== ""]).toEqual([8, false]);

    stalls = false;
    if (output) appendFileSync(path("resumed.jsonl.replies"), `["${"0".repeat(64)}",{"content":"half a li`);
    const { stdout, stderr, status } = await server.run(command);
    const rows = rowsOf(output ? readFileSync(path("resumed.jsonl"), "utf8") : stdout);
    expect(rows.map(({ id }) => id)).toEqual(NAMES.flatMap((name) => [name, name]));
    expect(new Set(rows.map(({ completion }) => completion)).size).toBe(16);
    expect(stderr).toMatch(/an earlier run had saved 8 of the replies/);
    expect([status, served]).toEqual([0, 16]);

    // Only replies beside a file outlast their run.
    await server.run(command);
    expect(served).toBe(output ? 16 : 32);
  });

  it("asks only for what is new, and judges saved replies by the options of the day", async () => {
    const server = await standIn(scratch, () => "8 / (3 - 8 / 3)");
    async function askedAndRewards(rows: string[], options: string): Promise<unknown[]> {
      server.asked.length = 0;
      write("growing.jsonl", prompted(rows));
      await server.run(`growing.jsonl -o grown.jsonl ${options}`);
      const verdicts = rowsOf(readFileSync(path("grown.jsonl"), "utf8"));
      return [server.asked.length, verdicts.map(({ reward }) => reward).join("")];
    }
    expect(await askedAndRewards(["a", "a"], "")).toEqual([2, "11"]);
    expect(await askedAndRewards(["b", "a", "a"], "--samples 2 --strict")).toEqual([4, "000000"]);
    expect(await askedAndRewards(["a"], "--temperature 1")).toEqual([1, "1"]);
  });
});

describe("the options of eval", () => {
  it("name the server, since there is no default", async () => {
    const { status, stderr } = await ended(scratch.start("eval missing.jsonl --model m", cleanEnv(scratch)));
    expect([status, stderr]).toEqual([2, expect.stringMatching(/^finestep: --base-url: is needed/)]);
  });

  it.each([
    [{ model: undefined }, /^model: is needed/],
    [{ baseUrl: "localhost:8000" }, /^baseUrl: expected an address/],
    [
      { baseUrl: "http://me:secret@localhost" },
      /^baseUrl: holds a name or a password; put the key in OPENAI_API_KEY$/,
    ],
    [{ samples: 0 }, /^samples: /],
    [{ temperature: -1 }, /^temperature: /],
    [{ timeout: 0 }, /^timeout: /],
    [{ extraBody: "top_k=1" }, /^extraBody: expected a JSON object/],
    [{ extraBody: '{"n": 2}' }, /^extraBody: cannot set n/],
    [{ tools: ["shell"] }, /^tools: expected one of calculator, solver, python/],
    [{ maxTurns: 3 }, /^maxTurns: needs --tools/],
    [{ sandbox: "python3 -" }, /^sandbox: needs --tools python/],
  ])("refuse %j", (options, message) => {
    expect(() => evalSettings({ model: "m", baseUrl: "http://localhost/v1", ...options }, {})).toThrow(
      message,
    );
  });
});
