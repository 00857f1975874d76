import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import { expect, it, onTestFinished, vi } from "vitest";
import { rowsOf, useScratch } from "../support/cli.js";
import { describeWith, ensure, NEEDS } from "../support/needs.js";

const scratch = useScratch();
const { path, shell, write } = scratch;

const ENDLESS_ROWS = "label sudoku --count 1000000000";
const ENDLESS_SEARCH = "solve game24 101 103 107 109 113 127 131 137 = 99999999999 --budget 1e13";

const filesNamed = (name: string): string[] => readdirSync(path(".")).filter((file) => file.includes(name));

function start(command: string) {
  const child = scratch.start(command);
  onTestFinished(() => void child.kill("SIGKILL"));
  return child;
}

it("ends quietly with 0 when the reader closes the pipe", async () => {
  const child = start(ENDLESS_ROWS);
  const messages = child.stderr.toArray();
  await once(child.stdout, "data");
  child.stdout.destroy();
  expect(await once(child, "exit")).toEqual([0, null]);
  expect(await messages).toEqual([]);
});

it("answers a row before its input ends", async () => {
  const child = start("check");
  child.stdin.write("3 3 8 8\n");
  expect(rowsOf(String(await once(child.stdout, "data")))).toMatchObject([{ solvable: true }]);
});

it("loses nothing to a slow reader", async () => {
  const child = start(`check ${write("many.txt", "3 3 8 8\n".repeat(100_000))}`);
  let text = "";
  for await (const bytes of child.stdout) {
    if (text === "") await pause(200);
    text += bytes;
  }
  const rows = rowsOf(text);
  expect(rows).toHaveLength(100_000);
  expect(rows.findIndex((row, index) => row.line !== index + 1)).toBe(-1);
});

describeWith(NEEDS.posix, "an output", () => {
  it.each([
    ["SIGINT", ENDLESS_ROWS],
    ["SIGTERM", ENDLESS_ROWS],
    ["SIGINT", ENDLESS_SEARCH],
  ] as const)("is left as it was by %s during `%s`", async (signal, command) => {
    write("old.jsonl", "old");
    const child = start(`${command} -o old.jsonl`);
    await vi.waitUntil(() => filesNamed("old.jsonl").length === 2, { timeout: 60_000 });
    await pause(300);
    child.kill(signal);
    expect(await once(child, "exit")).toEqual([null, signal]);
    expect(filesNamed("old.jsonl")).toEqual(["old.jsonl"]);
    expect(readFileSync(path("old.jsonl"), "utf8")).toBe("old");
  });

  it.for(["-o /dev/full", "> /dev/full"])("names a full disk: %s", (target, context) => {
    ensure(NEEDS.fullDevice, context);
    const { status, stderr } = shell(`finestep solve game24 3 8 ${target}`);
    expect(stderr).toMatch(/^finestep: cannot write .*: no space left on device\n$/);
    expect(status).toBe(2);
  });

  it.each(["part.jsonl", "part.jsonl.gz"])("that fails halfway does not appear as %s", (name) => {
    expect(shell(`ulimit -f 20; finestep ${ENDLESS_ROWS} -o ${name}`).status).toBe(2);
    expect(filesNamed("part")).toEqual([]);
  });

  it.each([
    "check in.txt -o ./in.txt",
    "check -o in.txt < in.txt",
    "check in.txt >> in.txt",
    "label --from in.txt -o in.txt",
  ])("may not be an input: %s", (command) => {
    write("in.txt", "3 8\n");
    const { status, stderr } = shell(`finestep ${command}`);
    expect(stderr).toContain("the output is also an input");
    expect(status).toBe(2);
    expect(readFileSync(path("in.txt"), "utf8")).toBe("3 8\n");
  });
});
