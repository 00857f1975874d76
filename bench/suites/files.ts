/** Commands from file to file: what gzip and Parquet cost, and how much of the work is left to one thread. */
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { createReadStream, existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { isDeepStrictEqual } from "node:util";
import { createGunzip } from "node:zlib";
import { asyncBufferFromFile, parquetMetadataAsync, parquetReadObjects } from "hyparquet";
import { outputOf, THREADS } from "../harness/command.js";
import { BUILD, CLI, scratchFile } from "../harness/paths.js";
import { timed } from "../harness/timer.js";
import { type Contender, lazy, Missing, type Suite, type Workload } from "../harness/workload.js";
import { writeLines } from "../inputs/files.js";
import { floor } from "../peers/floor.js";
import { expectEqual } from "../validate/expect.js";
import { SHORT_ROLLOUTS } from "./verify.js";

/** A command, and the file of JSON Lines that it gives on standard output. The other suites validate such rows. */
interface Job {
  args: () => string[];
  rows: number;
  expected: () => string;
}

const REPORT_CPU = join(BUILD, "harness", "report-cpu.cjs");
const MOST_SERIAL_PERCENT = 5;
const PARTS = 4;
/** Comparing every row of Parquet would take minutes. */
const COMPARED_EVERY = 11;

function job(args: () => string[], rows: number): Job {
  return { args, rows, expected: lazy(() => outputOf(args())) };
}

function labelJob(rows: number, ...more: string[]): Job {
  const args = [
    "label",
    "sudoku",
    "--count",
    String(rows),
    "--per-problem",
    "20",
    "--seed",
    "files",
    ...more,
  ];
  return job(() => args, rows);
}

/** Writes a new file or folder whose name has this ending, and gives its path and what descriptor 3 got. */
function write(args: string[], ending: string, nodeFlags: string[] = [], threads = THREADS) {
  const path = `${scratchFile()}${ending}`;
  const words = [...nodeFlags, CLI, ...args, "--threads", String(threads), "-o", path];
  const { status, stderr, output } = spawnSync(process.execPath, words, {
    stdio: ["ignore", "ignore", "pipe", "pipe"],
    encoding: "utf8",
  });
  if (status !== 0) throw new Error(`finestep ${args[0]} exited with ${status}: ${stderr.trim()}`);
  return { path, report: output[3] as string };
}

function filesOf(path: string): string[] {
  if (!statSync(path).isDirectory()) return [path];
  const parts = readdirSync(path).filter((name) => name.startsWith("part-"));
  return parts.sort().map((name) => join(path, name));
}

async function checksum(path: string): Promise<string> {
  const hash = createHash("sha1");
  for (const file of filesOf(path)) {
    const stored = createReadStream(file, { highWaterMark: 2 ** 20 });
    for await (const bytes of file.endsWith(".gz") ? stored.pipe(createGunzip()) : stored) hash.update(bytes);
  }
  return hash.digest("hex");
}

/** Parquet has a null wherever a row lacks a column, and a bigint for a whole number. */
function plain(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return typeof value === "bigint" ? Number(value) : value;
  if (Array.isArray(value)) return value.map(plain);
  const given = Object.entries(value).filter(([, member]) => member !== null && member !== undefined);
  return Object.fromEntries(given.map(([name, member]) => [name, plain(member)]));
}

/** Holds the rows, as another reader of Parquet finds them, to their lines. */
async function validateParquet(path: string, { expected, rows }: Job): Promise<void> {
  const lines = createInterface(createReadStream(expected()))[Symbol.asyncIterator]();
  let count = 0;
  for (const part of filesOf(path)) {
    const file = await asyncBufferFromFile(part);
    const metadata = await parquetMetadataAsync(file);
    let rowStart = 0;
    for (const group of metadata.row_groups) {
      const rowEnd = rowStart + Number(group.num_rows);
      for (const row of await parquetReadObjects({ file, metadata, rowStart, rowEnd })) {
        const { value: line } = await lines.next();
        if (count++ % COMPARED_EVERY !== 0) continue;
        if (!isDeepStrictEqual(plain(row), plain(JSON.parse(line)))) throw new Error(`Parquet lacks ${line}`);
      }
      rowStart = rowEnd;
    }
  }
  expectEqual(count, rows, "rows in Parquet");
}

/** Gives a function that validates an output of the job and removes it. Later ones must have the first one's bytes. */
function validator(work: Job, ending: string): (path: string) => Promise<void> {
  let wanted: string | undefined;
  return async (path) => {
    const written = await checksum(path);
    if (wanted === undefined && ending.includes("parquet")) {
      await validateParquet(path, work);
      wanted = written;
    }
    wanted ??= await checksum(work.expected());
    expectEqual(written, wanted, `the checksum of ${ending}`);
    rmSync(path, { recursive: true });
  };
}

function speed(work: Job, ending: string, threads = THREADS): Contender {
  const validate = validator(work, ending);
  return async () => {
    const args = work.args();
    const { result, seconds } = await timed(() => write(args, ending, [], threads));
    await validate(result.path);
    return work.rows / seconds;
  };
}

/** `start` is the same command on next to no rows, whose times are taken off. */
function serialShare(name: string, work: Job, start: () => string[], ending: string): Workload {
  const validate = validator(work, ending);
  const parts = ending.endsWith("/") ? ["--part-rows", String(work.rows / PARTS)] : [];
  const measure = (args: string[]) => write([...args, ...parts], ending, ["--require", REPORT_CPU]);
  return {
    name: `main thread's share, ${name}`,
    unit: "%",
    async finestep() {
      if (!existsSync("/proc/self/schedstat"))
        throw new Missing("the threads' own CPU clocks, which Linux gives");
      const [serialStart, totalStart] = JSON.parse(measure(start()).report);
      const { path, report } = measure(work.args());
      const [serial, total] = JSON.parse(report);
      await validate(path);
      return (100 * (serial - serialStart)) / (total - totalStart);
    },
    target: { of: "figure", atMost: MOST_SERIAL_PERCENT },
  };
}

const LABELS = labelJob(1_000_000);
const FEW_LABELS = labelJob(2);
const GZIPPED = labelJob(400_000);
const VERL = labelJob(200_000, "--format", "verl");
const CHECKED = labelJob(2_000_000);

const checkedParquet = lazy(() => write(CHECKED.args(), ".parquet").path);
const fewParquet = lazy(() => write(FEW_LABELS.args(), ".parquet").path);
const CHECK = job(() => ["check", CHECKED.expected()], CHECKED.rows);
const CHECK_PARQUET = { ...CHECK, args: () => ["check", checkedParquet()] };

const VERIFY = job(() => ["verify", SHORT_ROLLOUTS.path()], SHORT_ROLLOUTS.rows);
const oneRollout = lazy(() => writeLines(1, () => '{"problem":"3 8","completion":"3 * 8"}'));

function againstLines(name: string, finestep: Contender, lines: Contender, atMost: number): Workload {
  return {
    name,
    unit: "rows/s",
    finestep,
    peer: { name: "JSON Lines", measure: lines },
    target: { of: "time", atMost },
  };
}

export const filesSuite: Suite = {
  name: "files",
  level: "process",
  workloads: [
    againstLines("label to Parquet", speed(LABELS, ".parquet"), speed(LABELS, ".jsonl"), 2),
    {
      name: "label --format verl to Parquet",
      unit: "rows/s",
      finestep: speed(VERL, ".parquet"),
      peer: floor(VERL.expected, VERL.rows),
      target: { of: "time", atMost: 3 },
    },
    againstLines("check on Parquet", speed(CHECK_PARQUET, ".jsonl"), speed(CHECK, ".jsonl"), 3),
    {
      name: "two threads, label to gzip",
      unit: "rows/s",
      finestep: speed(GZIPPED, ".jsonl.gz"),
      peer: { name: "one thread", measure: speed(GZIPPED, ".jsonl.gz", 1) },
      target: { of: "ratio", atLeast: 1.8 },
    },
    serialShare("label to JSON Lines", LABELS, FEW_LABELS.args, ".jsonl"),
    serialShare("label to Parquet parts", LABELS, FEW_LABELS.args, ".parquet/"),
    serialShare("check, JSON Lines", CHECK, () => ["check", FEW_LABELS.expected()], ".jsonl"),
    serialShare("check, Parquet to parts", CHECK_PARQUET, () => ["check", fewParquet()], ".parquet/"),
    serialShare("verify, JSON Lines", VERIFY, () => ["verify", oneRollout()], ".jsonl"),
    serialShare("verify to Parquet parts", VERIFY, () => ["verify", oneRollout()], ".parquet/"),
  ],
};
