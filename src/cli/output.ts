/** Where a command's bytes go. */
import { fstatSync, type Stats, statSync, writeFileSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { badOption, FinestepError, printable } from "../errors.js";
import { STANDARD_INPUT } from "../io/read/files.js";
import { causeOf } from "../io/system-error.js";
import type { Runner } from "../pool/runner.js";
import { UsageError } from "./failure.js";
import { optionFiles } from "./options.js";
import type { Recipe } from "./output-parts.js";

export interface Output {
  isTerminal?: boolean;
  /** The rows that an earlier run wrote, after which this one is to start. */
  kept?: number;
  /** Settles once the bytes are no longer needed, which holds the workers back behind a slow reader. */
  write(bytes: Uint8Array): Promise<void>;
  /** Until this is called, a file does not have its name. */
  finish(): Promise<void>;
  /** After a failure, waits until what was already whole is safe. */
  salvage?(): Promise<unknown>;
}

function standardOutput(): Output {
  const { stdout } = process;
  const finish = async (): Promise<void> => undefined;
  // Node's stream for a file ignores a short write, which is how a full disk first shows.
  if (fstatSync(stdout.fd).isFile())
    return { write: async (bytes) => writeFileSync(stdout.fd, bytes), finish };
  const write = (bytes: Uint8Array): Promise<void> =>
    new Promise((resolve, reject) => stdout.write(bytes, (error) => (error ? reject(error) : resolve())));
  return { isTerminal: stdout.isTTY, write, finish };
}

async function gzipped(output: Output): Promise<Output> {
  const gzip = (await import("node:zlib")).createGzip({ chunkSize: 256 * 1024 });
  const drained = (async (): Promise<void> => {
    for await (const bytes of gzip) await output.write(bytes);
  })();
  // A failure that comes between two writes is reported by the next one.
  drained.catch(() => undefined);
  return {
    write: (bytes) =>
      new Promise((resolve, reject) => {
        const onClose = (): void => void drained.then(resolve, reject);
        gzip.once("close", onClose);
        gzip.write(bytes, (error) => {
          gzip.off("close", onClose);
          if (error) onClose();
          else resolve();
        });
      }),
    async finish() {
      gzip.end();
      await drained;
      await output.finish();
    },
  };
}

/** A path that cannot be examined is reported by whoever opens it. */
function statsOf(path: string, standardFd: number): Stats | undefined {
  try {
    return path === STANDARD_INPUT ? fstatSync(standardFd) : statSync(path);
  } catch {
    return undefined;
  }
}

/** What a path stands for: itself, and in a folder the manifest and the parts. */
async function identitiesOf(path: string, standardFd: number): Promise<string[]> {
  const stats = statsOf(path, standardFd);
  if (!stats?.isFile() && !stats?.isDirectory()) return [];
  const identities = [`${stats.dev}:${stats.ino}`];
  if (stats.isFile() || path === STANDARD_INPUT) return identities;
  const { isFolderFile } = await import("../io/manifest.js");
  for (const name of await readdir(path).catch(() => []))
    if (isFolderFile(name)) identities.push(...(await identitiesOf(join(path, name), standardFd)));
  return identities;
}

/** Answers do not repeat their problems, so writing them over an input would lose it. */
async function refuseOverwritingInput(path: string, inputs: readonly string[]): Promise<void> {
  const written = new Set(await identitiesOf(path, 1));
  for (const input of written.size > 0 ? inputs : []) {
    if (!(await identitiesOf(input, 0)).some((identity) => written.has(identity))) continue;
    const name = input === STANDARD_INPUT ? "standard input" : input;
    throw new UsageError(`the output is also an input (${name}); write to another file`);
  }
}

/** What the containers other than JSON Lines need. */
export interface Containers {
  runner: Runner;
  recipe?(): Promise<Recipe>;
}

async function openContainer(
  target: string,
  containers: Containers | undefined,
  partOf?: Recipe,
): Promise<Output> {
  if (target === "-") return standardOutput();
  const isParquet = /\.parquet$/i.test(target);
  if (isFolder(target)) {
    if (!containers?.recipe) throw badOption("output", "this command writes one file, not a folder of parts");
    const { openParts } = await import("./output-parts.js");
    const recipe = await containers.recipe();
    return openParts(target, recipe, containers.runner.threads, (path) =>
      openContainer(path, containers, recipe),
    );
  }
  if (isParquet && !containers) throw badOption("output", "this command does not write Parquet");
  const file = await (await import("./output-file.js")).openFile(target, { isSwept: partOf !== undefined });
  if (isParquet && containers)
    return (await import("./output-parquet.js")).asParquet(file, target, containers.runner, partOf);
  return /\.gz$/i.test(target) ? gzipped(file) : file;
}

export function isFolder(path: string | undefined): boolean {
  return /[/\\]$/.test(path ?? "");
}

/** Opens `path`, or standard output for `-` or none. Its name picks the container. */
export async function openOutput(
  path: string | undefined,
  inputs: readonly string[],
  containers?: Containers,
): Promise<Output> {
  const target = path ?? "-";
  const foreign = /\.((?:csv|tsv|xlsx|zip|zst|xz|bz2)(?=(?:\.gz)?$)|parquet\.gz$)/i.exec(target)?.[1];
  if (foreign) throw badOption("output", `.${foreign} cannot be written; use .jsonl, .jsonl.gz or .parquet`);
  await refuseOverwritingInput(target, [...inputs, ...optionFiles]);

  function fail(error: unknown): never {
    if (error instanceof UsageError || (error instanceof FinestepError && error.code === "bad_option"))
      throw error;
    const name = target === "-" ? "standard output" : printable(target);
    throw new FinestepError("bad_output", `cannot write ${name}: ${causeOf(error)}`, { cause: error });
  }
  const output = await openContainer(target, containers).catch(fail);
  return {
    isTerminal: output.isTerminal,
    kept: output.kept,
    write: (bytes) => output.write(bytes).catch(fail),
    finish: () => output.finish().catch(fail),
    salvage: output.salvage?.bind(output),
  };
}
