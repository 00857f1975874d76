/** The `manifest.json` of a folder of parts. */
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { FinestepError } from "../errors.js";
import { FORMAT_VERSION } from "../versions.js";
import { causeOf } from "./system-error.js";

export const MANIFEST = "manifest.json";
export const PART_NAME = /^part-\d{5,}\.(?:jsonl|jsonl\.gz|parquet)$/;

export interface Part {
  name: string;
  rows: number;
  /** Error rows, which are among `rows`. */
  errors: number;
  /** Of the file, and of its rows as JSON Lines. */
  sha256: string;
  rows_sha256: string;
}

export interface Manifest {
  format_version: number;
  generator_version: number;
  command: string;
  options: Record<string, unknown>;
  /** False until the last part is written. */
  complete: boolean;
  rows: number;
  parts: Part[];
}

/** Nothing when the folder has none. */
export async function readManifest(folder: string): Promise<Manifest | undefined> {
  const refuse = (cause: string): FinestepError => new FinestepError("bad_input", `its ${MANIFEST} ${cause}`);
  let manifest: Manifest;
  try {
    manifest = JSON.parse(await readFile(join(folder, MANIFEST), "utf8"));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw refuse(`cannot be read (${causeOf(error)})`);
  }
  if (manifest?.format_version > FORMAT_VERSION) throw refuse("is from a later release of finestep");
  const isSound =
    Array.isArray(manifest?.parts) && manifest.parts.every((part) => PART_NAME.test(part?.name));
  if (!isSound) throw refuse("is not one that finestep wrote");
  return manifest;
}

/** The files of a folder of parts, in order. */
export async function partPaths(folder: string): Promise<string[]> {
  const manifest = await readManifest(folder);
  if (!manifest) throw new FinestepError("bad_input", "is a directory; name the files in it");
  if (!manifest.complete)
    throw new FinestepError("bad_input", "is not complete; run the command that made it again");
  return manifest.parts.map(({ name }) => join(folder, name));
}
