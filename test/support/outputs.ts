/** Reads what a command wrote, without the product's readers. */
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { asyncBufferFromFile, parquetReadObjects } from "hyparquet";
import type { Scratch } from "./cli.js";

export const sha256 = (bytes: Buffer): string => createHash("sha256").update(bytes).digest("hex");

export function outputsIn({ path }: Scratch) {
  const read = (name: string): Buffer => readFileSync(path(name));
  return {
    read,
    manifestOf: (folder: string) => JSON.parse(String(read(`${folder}/manifest.json`))),
    contentsOf: (folder: string) =>
      readdirSync(path(folder)).map((name) => [name, sha256(read(`${folder}/${name}`))]),
    parquetRows: async (name: string) => parquetReadObjects({ file: await asyncBufferFromFile(path(name)) }),
  };
}
