/** The tasks of a command, carried by a pipe to another process as Ray would carry them. */
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { expect, it, onTestFinished } from "vitest";
import { useScratch } from "../support/cli.js";

const scratch = useScratch();
/** Answers that are held back arrive in one read, and so in one buffer. */
const HOLD_MS = 300;

async function relayed(command: string): Promise<void> {
  const [asker, answerer] = [scratch.start(`${command} --relay 3`), scratch.start("relay")];
  asker.stdout.pipe(answerer.stdin);
  let held: Buffer[] = [];
  answerer.stdout.on("data", (bytes: Buffer) => held.push(bytes));
  const timer = setInterval(() => {
    if (held.length > 0) asker.stdin.write(Buffer.concat(held));
    held = [];
  }, HOLD_MS);
  onTestFinished(() => {
    clearInterval(timer);
    for (const child of [asker, answerer]) child.kill();
  });
  const [messages, [status]] = await Promise.all([text(asker.stderr), once(asker, "exit")]);
  expect(status, messages).toBe(0);
}

it.each(["jsonl", "jsonl.gz", "parquet"])("writes the same .%s as the command alone", async (ending) => {
  const command = "label sudoku coloring --count 40000 --seed a -o";
  await relayed(`${command} relayed.${ending}`);
  expect(scratch.run(`${command} own.${ending}`).status).toBe(0);
  const [first, second] = ["relayed", "own"].map((name) => readFileSync(scratch.path(`${name}.${ending}`)));
  expect(first.equals(second)).toBe(true);
});
