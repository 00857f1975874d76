/** The `manifest.json` of a folder of parts. */

import { open, readFile } from "node:fs/promises";
import { join } from "node:path";
import { isFields } from "../kinds/values.js";
import { FORMAT_VERSION } from "../versions.js";
import { badInput, causeOf, hasCode } from "./errors.js";
import type { Workers } from "./workers.js";

export const MANIFEST = "manifest.json";
export const PART_NAME = /^part-\d{5,}\.(?:jsonl|jsonl\.gz|parquet)$/;

export interface Part {
  name: string;
  rows: number;
  /** Error rows, which are among `rows`. */
  errors: number;
  /** These are the checksums of the file, and of its rows as JSON Lines. */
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

/** Whether a name is one of those that make up a folder of parts. */
export function isFolderFile(name: string): boolean {
  return name === MANIFEST || PART_NAME.test(name);
}

export async function checksumOf(path: string, workers: Workers): Promise<string> {
  const file = await open(path);
  try {
    return (await workers.run("checksum", { fd: file.fd })).sha256;
  } finally {
    await file.close();
  }
}

function isValid(manifest: Manifest): boolean {
  if (!isFields(manifest?.options) || !Array.isArray(manifest.parts)) return false;
  let rows = 0;
  for (const [index, part] of manifest.parts.entries()) {
    if (!PART_NAME.test(part?.name) || Number(/\d+/.exec(part.name)) !== index) return false;
    rows += part.rows;
  }
  return rows === manifest.rows;
}

/** Returns undefined if the folder has no manifest. */
export async function readManifest(folder: string): Promise<Manifest | undefined> {
  let manifest: Manifest;
  try {
    manifest = JSON.parse(await readFile(join(folder, MANIFEST), "utf8"));
  } catch (error) {
    if (hasCode(error, "ENOENT")) return undefined;
    throw badInput(`its ${MANIFEST} cannot be read (${causeOf(error)})`);
  }
  if (manifest?.format_version > FORMAT_VERSION)
    throw badInput(`its ${MANIFEST} is from a later release of finestep`);
  if (!isValid(manifest)) throw badInput(`its ${MANIFEST} is not as finestep wrote it`);
  return manifest;
}
