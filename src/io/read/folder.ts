/** The files of a folder: the parts that its manifest lists, or else someone else's Parquet shards. */

import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { quote } from "../../errors.js";
import { isReadColumn } from "../../rows/usual-columns.js";
import { badInput } from "../errors.js";
import { readManifest } from "../manifest.js";

export interface InputFile {
  path: string;
  /** The checksum from the manifest, which is the only way to notice a part that was cut between two rows. */
  sha256?: string;
}

/** Spark, pyarrow and `datasets` leave such files beside their shards. */
const HIDDEN = /(?:^|[\\/])[._]/;
const SHARD = /\.(?:parquet|parq|pq)$/i;
const OTHER_ROWS = /\.(?:jsonl|ndjson|csv|tsv|arrow|feather|gz|zst)$/i;
const NUMBERED = /^(.*-)\d+-of-(\d+)/;
const PARTITION = /(?:^|[\\/])([^\\/=]+)=(?=[^\\/]*[\\/])/g;

/** Refuses a folder of which rows or columns would be left out. */
function requireWhole(names: string[], shards: string[]): void {
  if (shards.length === 0) throw badInput("is a directory without Parquet files; name the files in it");
  const other = names.find((name) => OTHER_ROWS.test(name));
  if (other) throw badInput(`holds ${quote(other)} as well as Parquet files; name the files to read`);
  const counts = new Map<string, { found: number; promised: number }>();
  for (const name of shards) {
    const column = Array.from(name.matchAll(PARTITION), (match) => match[1]).find(isReadColumn);
    if (column)
      throw badInput(
        `keeps the column ${quote(column)} only in its folders' names; save it without partitions`,
      );
    const [, stem, total] = NUMBERED.exec(name) ?? [];
    if (stem) counts.set(stem, { found: (counts.get(stem)?.found ?? 0) + 1, promised: Number(total) });
  }
  for (const [stem, { found, promised }] of counts)
    if (found !== promised)
      throw badInput(`has ${found} of the ${promised} shards ${quote(`${stem}*`)}; name the files to read`);
}

export async function filesIn(folder: string): Promise<InputFile[]> {
  const manifest = await readManifest(folder);
  if (manifest) {
    if (!manifest.complete) throw badInput("is not complete; run the command that made it again");
    return manifest.parts.map(({ name, sha256 }) => ({ path: join(folder, name), sha256 }));
  }
  const names = (await readdir(folder, { recursive: true })).filter((name) => !HIDDEN.test(name));
  const shards = names.filter((name) => SHARD.test(name));
  requireWhole(names, shards);
  return shards
    .sort(new Intl.Collator("en", { numeric: true }).compare)
    .map((name) => ({ path: join(folder, name) }));
}
