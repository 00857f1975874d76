/** A Parquet file. Its rows wait in a draft as JSON Lines until a worker can see all their types. */
import { createReadStream } from "node:fs";
import { open } from "node:fs/promises";
import type { Runner } from "../pool/runner.js";
import type { Output } from "./output.js";
import { discard, draftBeside } from "./output-file.js";

export async function asParquet(file: Output, path: string, runner: Runner): Promise<Output> {
  const [from, to] = [draftBeside(path), draftBeside(path)];
  const rows = await open(from, "wx");
  return {
    write: (bytes) => rows.writeFile(bytes),
    async finish() {
      await rows.close();
      await runner.run("writeParquet", { from, to }, new AbortController().signal);
      discard(from);
      for await (const bytes of createReadStream(to, { highWaterMark: 1 << 20 })) await file.write(bytes);
      discard(to);
      await file.finish();
    },
  };
}
