/** Requests of 30 MB in the shapes that cost most to parse. */
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { describe, expect, it, onTestFinished } from "vitest";
import { useScratch } from "../support/cli.js";
import { ownServer } from "../support/server.js";

const scratch = useScratch();
const SIZE = 30_000_000;
const MAX_MEGABYTES = 400;
const LABEL = JSON.stringify('{"kind":"game24","problem":"3 3 8 8"}');

const filled = (piece: string, size = SIZE): string => piece.repeat(size / piece.length);
const row = (members: string): string => `{"problem":"4 6",${members}}`;
const nested = (): string => filled("[", SIZE / 2) + filled("]", SIZE / 2);
const keys = (): string => Array.from({ length: SIZE / 20 }, (_, n) => `"${1e14 + n}":0`).join();

function peakMegabytes(pid: number | undefined): number {
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1000;
}

describe.runIf(process.platform === "linux")("within 400 MB", () => {
  describe.each<[string, () => string, string]>([
    ["many small values", () => `"rows":[${row(`"x":[${filled("{},")}0]`)}]`, "2 million values"],
    ["deep nesting", () => `"rows":[${row(`"x":${nested()}`)}]`, "2 million values"],
    ["many keys", () => `"rows":[${row(keys())}]`, "lists, objects and members"],
    ["many tiny rows", () => `"rows":[${filled("{},")}{}]`, "2 million rows"],
    ["one long string", () => `"rows":["${filled("3")}"]`, "far more than 81 cells"],
    ["a string of many grids", () => `"rows":["${filled("1 0 0 4\\n")}"]`, "problems, not one"],
    ["a huge option", () => `"rows":[],"map":${nested()}`, "all but the rows"],
  ])("refuses %s", (_, members, cause) => {
    it("over HTTP", async () => {
      const { child, send, post } = await ownServer(scratch, "--threads 2");
      expect((await send("check", `{${members()}}`)).text).toContain(cause);
      expect(peakMegabytes(child.pid)).toBeLessThan(MAX_MEGABYTES);
      expect((await post("check", ["4 6"])).body.rows).toMatchObject([{ solvable: true }]);
    });

    it("over standard input, under the request's id", async () => {
      const child = scratch.start("serve --stdio --threads 2");
      onTestFinished(() => void child.kill("SIGKILL"));
      child.stdin.write(`{"op":"check",${members()},"id":7}\n`);
      const [line] = await once(createInterface(child.stdout), "line");
      expect([JSON.parse(line).id, line]).toEqual([7, expect.stringContaining(cause)]);
      expect(peakMegabytes(child.pid)).toBeLessThan(MAX_MEGABYTES);
    });
  });

  const nearMiss = `"${filled("a", 4000)}b${filled("a", 4000)}"`;
  it.each<[string, () => string[], string]>([
    ["a label of many values", () => ['"ab"', '"a"', `[${filled("{},")}0]`], "2 million values"],
    ["a nested query", () => [nested(), '"a"', LABEL], "must be text"],
    ["many tiny queries", () => [`${filled('"",')}""`, '""', LABEL], "2 million rows"],
    [
      "a long query without its prompt",
      () => [`"${filled("b ")}"`, '"a"', LABEL],
      "does not hold its prompt",
    ],
    [
      "a long query that nearly has it everywhere",
      () => [`"${filled("a")}"`, nearMiss, LABEL],
      '"rewards":[0]',
    ],
  ])("answers /reward for %s", async (_, lists, answer) => {
    const { child, send } = await ownServer(scratch, "--threads 2");
    const [query, prompts, labels] = lists();
    const { text } = await send("reward", `{"query":[${query}],"prompts":[${prompts}],"labels":[${labels}]}`);
    expect(text).toContain(answer);
    expect(peakMegabytes(child.pid)).toBeLessThan(MAX_MEGABYTES);
  });
});
