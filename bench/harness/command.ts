import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { closeSync, createReadStream, openSync, rmSync } from "node:fs";
import { createInterface } from "node:readline";
import { expectEqual } from "../validate/expect.js";
import { CLI, scratchFile } from "./paths.js";
import { timed } from "./timer.js";
import { type Contender, lazy } from "./workload.js";

/** Fixed, so that figures from different machines compare. */
export const THREADS = 2;

export interface Command<Row> {
  args: string[];
  threads?: number;
  /** The rows that it must write. */
  rows: number;
  /** The units of work that it does, where those are not its rows. */
  units?: number;
  validate: (row: Row, index: number) => void;
}

function runInto(path: string, args: string[]): void {
  const output = openSync(path, "w");
  const { status, stderr } = spawnSync(process.execPath, [CLI, ...args], {
    stdio: ["ignore", output, "pipe"],
    encoding: "utf8",
  });
  closeSync(output);
  if (status !== 0) throw new Error(`finestep ${args[0]} exited with ${status}: ${stderr.trim()}`);
}

async function checksum(path: string): Promise<string> {
  const hash = createHash("sha1");
  for await (const bytes of createReadStream(path)) hash.update(bytes);
  return hash.digest("hex");
}

async function validateRows<Row>(path: string, { rows, validate }: Command<Row>): Promise<void> {
  let index = 0;
  for await (const line of createInterface(createReadStream(path))) validate(JSON.parse(line), index++);
  expectEqual(index, rows, "rows written");
}

/**
 * Times a finestep command from start to exit, writing to a file, in units a second. The first round's
 * rows are validated one by one, and later rounds must write the same bytes. Rounds can share an input
 * because it is far too large for a branch predictor to learn.
 */
export function commandSpeed<Row>(prepare: () => Command<Row>): Contender {
  const prepared = lazy(prepare);
  let validated: string | undefined;
  return async () => {
    const command = prepared();
    const args = [...command.args, "--threads", String(command.threads ?? THREADS)];
    const path = scratchFile();
    const { seconds } = await timed(() => runInto(path, args));
    const written = await checksum(path);
    if (validated === undefined) await validateRows(path, command);
    validated ??= written;
    expectEqual(written, validated, "the checksum of a repeated run");
    rmSync(path);
    return (command.units ?? command.rows) / seconds;
  };
}
