/** A Parquet file. Its rows wait in a draft as JSON Lines until a worker can see all their types. */
import { closeSync, openSync, writeFileSync } from "node:fs";
import { watchSchemas } from "../parquet/metadata.js";
import { draftBeside } from "./drafts.js";
import type { FileOutput } from "./file.js";
import type { Containers } from "./open.js";
import type { Output } from "./output.js";

export function asParquet(
  file: FileOutput,
  path: string,
  { writeParquet, keep = [], columns = {} }: Containers,
  isPart: boolean,
): Output {
  const schemas = watchSchemas();
  const draft = draftBeside(path);
  const rows = openSync(draft.path, "wx+", 0o600);
  return {
    write: async (bytes) => writeFileSync(rows, bytes),
    async finish() {
      // With paths, a worker could make a draft again after a signal has removed it.
      await writeParquet({ from: rows, to: file.fd, model: isPart ? columns : {}, schemas: schemas(), keep });
      closeSync(rows);
      draft.discard();
      await file.finish();
    },
  };
}
