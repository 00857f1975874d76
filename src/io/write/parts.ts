/** A folder of numbered parts with a manifest. The same command goes on where a killed one stopped. */

import { createHash, type Hash } from "node:crypto";
import { mkdir, readdir, rm } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { printable, UsageError } from "../../errors.js";
import type { Bytes } from "../../kernel/kernel.js";
import { FORMAT_VERSION, GENERATOR_VERSION } from "../../versions.js";
import { type Batch, free, joinOwned, NEWLINE } from "../batch.js";
import {
  checksumOf,
  isFolderFile,
  MANIFEST,
  type Manifest,
  PART_NAME,
  type Part,
  readManifest,
} from "../manifest.js";
import { THIS_THREAD, type Workers } from "../workers.js";
import { sweepDrafts } from "./drafts.js";
import { openFile, syncFolder } from "./file.js";
import { lockFolder } from "./lock.js";
import type { Output } from "./output.js";

/** Matches the start of an error row. It cannot match inside a string, where the quotes would be escaped. */
const ERROR_ROW = /^\{"line":\d+(?:,"(?:id|file)":"(?:[^"\\]|\\.)*")*,"error":/gm;

const INPUT_CHANGED =
  "the input has changed, or finestep's answers to it have, since the folder's parts were made; choose another folder, or empty this one";

/** What makes two runs the same. */
export interface Recipe {
  command: string;
  options: Record<string, unknown>;
  partRows: number;
  /** Whether its rows come from the generator, whose version must then be the same. */
  generates: boolean;
  /** Whether the run starts after the rows that are kept. If not, it writes them again, and they must agree. */
  skipsKept: boolean;
}

function rowsIn(parts: readonly Part[]): number {
  return parts.reduce((total, { rows }) => total + rows, 0);
}

function requireSameRun(earlier: Manifest, wanted: Manifest, generates: boolean): void {
  const both = { ...earlier.options, ...wanted.options };
  const option = Object.keys(both).find(
    (name) => !isDeepStrictEqual(earlier.options[name], wanted.options[name]),
  );
  let other = option && `another value of ${option}`;
  if (earlier.command !== wanted.command) other = `the command ${earlier.command}`;
  for (const part of ["generator", "format"] as const) {
    const [then, now] = [earlier[`${part}_version`], wanted[`${part}_version`]];
    if (then !== now && (part === "format" || generates))
      other = `${part} version ${then}, and this release has version ${now}`;
  }
  if (other)
    throw new UsageError(
      `the folder's parts were made with ${printable(other)}; choose another folder, or empty this one`,
    );
}

/** An earlier run's manifest, unless that run finished no part, as when its command had a mistake. */
async function earlierManifest(
  folder: string,
  wanted: Manifest,
  { generates }: Recipe,
): Promise<Manifest | undefined> {
  const earlier = await readManifest(folder);
  if (!earlier && (await readdir(folder)).some((name) => PART_NAME.test(name)))
    throw new UsageError(`the folder holds parts but no ${MANIFEST}; choose another, or empty it`);
  if (!earlier?.parts.length) return undefined;
  requireSameRun(earlier, wanted, generates);
  return earlier;
}

/** The listed parts, up to the first that is missing or has changed. */
async function intactParts(folder: string, listed: readonly Part[], workers: Workers): Promise<Part[]> {
  const names = new Set(await readdir(folder));
  const isIntact = async ({ name, sha256 }: Part): Promise<boolean> =>
    names.has(name) && (await checksumOf(join(folder, name), workers)) === sha256;
  for (let start = 0; start < listed.length; start += workers.threads) {
    const first = (await Promise.all(listed.slice(start, start + workers.threads).map(isIntact))).indexOf(
      false,
    );
    if (first >= 0) return listed.slice(0, start + first);
  }
  return [...listed];
}

interface OpenPart {
  name: string;
  rows: number;
  errors: number;
  /** Stays empty if the output has a checksum of its own. */
  hash: Hash;
  /** A part that is kept from an earlier run has no output. */
  output: Output | undefined;
}

class Parts implements Output {
  readonly kept: number;
  private index: number;
  private part: OpenPart | undefined;
  /** Parts are listed in order, while later ones are already being written. */
  private readonly listings: Promise<void>[] = [];

  constructor(
    private readonly folder: string,
    private readonly assertLocked: () => void,
    private readonly manifest: Manifest,
    private readonly recipe: Recipe,
    private readonly extension: string,
    private readonly openOne: (path: string) => Promise<Output>,
    private readonly workers: Workers,
  ) {
    this.index = recipe.skipsKept ? manifest.parts.length : 0;
    this.kept = rowsIn(manifest.parts.slice(0, this.index));
  }

  async write(bytes: Bytes, counts?: Omit<Batch, "bytes">): Promise<void> {
    const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    const { length } = buffer;
    const { partRows } = this.recipe;
    for (let start = 0, end = 0; start < length; start = end) {
      const part = await this.current();
      if (start === 0 && counts && part.rows + counts.rows <= partRows) {
        part.rows += counts.rows;
        end = length;
      }
      for (; end < length && part.rows < partRows; part.rows++) end = buffer.indexOf(NEWLINE, end) + 1;
      const rows = buffer.subarray(start, end);
      if (counts?.errors !== 0) part.errors += rows.toString("latin1").match(ERROR_ROW)?.length ?? 0;
      if (!part.output?.checksum) part.hash.update(rows);
      // Only the last rows can take the buffer with them.
      if (part.output) await part.output.write(end < length ? joinOwned([rows]) : rows);
      else if (end === length) free(rows);
      if (part.rows === partRows) await this.close(part);
    }
  }

  async finish(): Promise<void> {
    if (this.part || this.index === 0) await this.close(await this.current());
    await Promise.all(this.listings);
    if (this.index < this.manifest.parts.length) throw new UsageError(INPUT_CHANGED);
    this.assertLocked();
    // Other programs read every part in a folder, listed or not.
    const listed = new Set(this.manifest.parts.map(({ name }) => name));
    for (const name of await readdir(this.folder))
      if (PART_NAME.test(name) && !listed.has(name)) await rm(join(this.folder, name));
    await this.save(true);
  }

  salvage(): Promise<unknown> {
    return Promise.allSettled(this.listings);
  }

  async save(complete: boolean): Promise<void> {
    const file = await openFile(join(this.folder, MANIFEST), THIS_THREAD, { isSwept: true });
    const manifest = { ...this.manifest, complete, rows: rowsIn(this.manifest.parts) };
    await file.write(Buffer.from(`${JSON.stringify(manifest, null, 2)}\n`));
    await this.commit(file);
  }

  /** A run that takes the folder removes this one's drafts, so none of them can get its name afterwards. */
  private async commit(file: Output): Promise<void> {
    this.assertLocked();
    await file.finish().catch((error) => {
      this.assertLocked();
      throw error;
    });
  }

  private async current(): Promise<OpenPart> {
    if (this.part) return this.part;
    const name = `part-${String(this.index).padStart(5, "0")}.${this.extension}`;
    const isKept = this.index < this.manifest.parts.length;
    const output = isKept ? undefined : await this.openOne(join(this.folder, name));
    this.part = { name, rows: 0, errors: 0, hash: createHash("sha256"), output };
    return this.part;
  }

  private async close({ name, rows, errors, hash, output }: OpenPart): Promise<void> {
    const index = this.index++;
    this.part = undefined;
    if (!output) {
      if (this.manifest.parts[index].rows_sha256 !== hash.digest("hex")) throw new UsageError(INPUT_CHANGED);
      return;
    }
    const summed = output.checksum?.() ?? hash.digest("hex");
    const stored = this.commit(output).then(() =>
      name.endsWith(".jsonl") ? summed : checksumOf(join(this.folder, name), this.workers),
    );
    const listing = Promise.all([summed, stored, this.listings.at(-1)]).then(async ([rowsSum, sha256]) => {
      this.manifest.parts.push({ name, rows, errors, sha256, rows_sha256: rowsSum });
      await this.save(false);
    });
    // A failure is reported when this listing is waited for.
    listing.catch(() => undefined);
    this.listings.push(listing);
    if (this.listings.length > this.workers.threads) await this.listings.shift();
  }
}

/** Makes a folder and its parents, and syncs their names to the disk. */
async function makeFolder(path: string): Promise<void> {
  const first = await mkdir(path, { recursive: true });
  for (let made = path; first !== undefined && made.length >= first.length; made = dirname(made))
    await syncFolder(dirname(made));
}

/** `openOne` opens a file by its path, in the container that its name picks. */
export async function openParts(
  folder: string,
  recipe: Recipe,
  workers: Workers,
  openOne: (path: string) => Promise<Output>,
): Promise<Output> {
  const extension = /\.(parquet|jsonl\.gz)[/\\]+$/i.exec(folder)?.[1].toLowerCase() ?? "jsonl";
  const options = Object.entries({ ...recipe.options, partRows: recipe.partRows });
  options.sort(([a], [b]) => (a < b ? -1 : 1));
  const manifest: Manifest = {
    format_version: FORMAT_VERSION,
    generator_version: GENERATOR_VERSION,
    command: recipe.command,
    options: JSON.parse(JSON.stringify(Object.fromEntries(options))),
    complete: false,
    rows: 0,
    parts: [],
  };
  await makeFolder(resolve(folder));
  // This is also checked before locking, so that a run which will be refused does not stop another.
  await earlierManifest(folder, manifest, recipe);
  const assertLocked = lockFolder(folder);
  sweepDrafts(folder, isFolderFile);
  const earlier = await earlierManifest(folder, manifest, recipe);
  if (earlier && !earlier.parts[0].name.endsWith(extension))
    throw new UsageError(`the folder's parts are not .${extension} files, as its name asks; choose another`);
  manifest.generator_version = earlier?.generator_version ?? GENERATOR_VERSION;
  manifest.parts = await intactParts(folder, earlier?.parts ?? [], workers);
  const parts = new Parts(folder, assertLocked, manifest, recipe, extension, openOne, workers);
  // A finished folder stays marked so, unless a part is written again.
  if (manifest.parts.length !== earlier?.parts.length) await parts.save(false);
  return parts;
}
