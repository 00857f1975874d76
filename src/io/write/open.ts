/** Opens the output that `-o` names. */

import { fstatSync, type Stats, statSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { badOption, FinestepError, printable, UsageError } from "../../errors.js";
import type { KeepOptions } from "../../types.js";
import { causeOf } from "../errors.js";
import { watchSchemas } from "../parquet/metadata.js";
import { STANDARD_INPUT } from "../read/files.js";
import { THIS_THREAD, type Workers } from "../workers.js";
import { checkOutputName, extensionOf, type Writes } from "./name.js";
import { type Output, standardOutput } from "./output.js";
import type { Recipe } from "./parts.js";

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
  const { isFolderFile } = await import("../manifest.js");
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

/** What an output of rows needs. */
export interface Containers {
  workers: Workers;
  /** A value for each column that every Parquet part must have. */
  columns?: Record<string, unknown>;
  /** The input columns that the rows may carry, which keep their types from Parquet to Parquet. */
  keep?: KeepOptions["keep"];
  recipe?(): Promise<Recipe>;
}

async function openContainer(
  target: string,
  containers: Containers | undefined,
  isPart = false,
): Promise<Output> {
  if (target === "-") return standardOutput();
  if (isFolder(target)) {
    if (!containers?.recipe) throw badOption("output", "this command writes one file, not a folder of parts");
    const { openParts } = await import("./parts.js");
    // The first part is opened only once an input has been read.
    if (extensionOf(target) === "parquet") watchSchemas();
    const recipe = await containers.recipe();
    return openParts(target, recipe, containers.workers, (path) => openContainer(path, containers, true));
  }
  const workers = containers?.workers ?? THIS_THREAD;
  const file = await (await import("./file.js")).openFile(target, workers, { isSwept: isPart });
  if (/\.parquet$/i.test(target) && containers)
    return (await import("./parquet.js")).asParquet(file, target, containers, isPart);
  return /\.gz$/i.test(target) ? (await import("./gzip.js")).gzipped(file, workers) : file;
}

export function isFolder(path: string | undefined): boolean {
  return /[/\\]$/.test(path ?? "");
}

/** Opens `path`, or standard output for `-` or none. Its name picks the container. */
export async function openOutput(
  path: string | undefined,
  inputs: readonly string[],
  writes: Writes,
  containers?: Containers,
): Promise<Output> {
  const target = path ?? "-";
  checkOutputName(target, writes);
  await refuseOverwritingInput(target, inputs);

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
    write: (bytes, counts) => output.write(bytes, counts).catch(fail),
    finish: () => output.finish().catch(fail),
    salvage: output.salvage?.bind(output),
  };
}
