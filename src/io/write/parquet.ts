/**
 * A Parquet file. A late row may still change a column's type, so the rows wait in a draft as JSON Lines. Then each
 * row group is encoded by a worker, and this thread joins them.
 */
import { close, openSync } from "node:fs";
import { promisify } from "node:util";
import { NEWLINE } from "../batch.js";
import { Footer } from "../parquet/footer.js";
import { watchSchemas } from "../parquet/metadata.js";
import { addFields, addShapes, addTrials, type Shapes, type Trials } from "../parquet/shapes.js";
import type { EncodedGroup, KeptTask } from "../parquet/write.js";
import type { Workers } from "../workers.js";
import { draftBeside } from "./drafts.js";
import type { Containers } from "./open.js";
import type { Output } from "./output.js";
import { SpreadFile } from "./spread.js";
import { Underway } from "./underway.js";

/** A row group ends with the row that takes its JSON to this size. That bounds the memory here and in readers. */
const GROUP_BYTES = 8 << 20;

/** Finds which of the types that kept columns had in the inputs hold all their values. */
async function tryKeptTypes(groups: readonly KeptTask[], workers: Workers): Promise<Trials> {
  const trials: Trials = new Map();
  const tasks = new Underway<{ trials: Trials }>(workers.threads, (more) => addTrials(trials, more.trials));
  for (const group of groups)
    if (group.schemas.length > 0) await tasks.add(workers.run("tryKeptTypes", group));
  await tasks.end();
  return trials;
}

async function writeGroups(file: Output, groups: readonly KeptTask[], workers: Workers): Promise<void> {
  const trials = await tryKeptTypes(groups, workers);
  const kept = new Map([...trials].map(([name, plans]) => [name, plans.findIndex(Boolean)]));
  const footer = new Footer();
  const tasks = new Underway<EncodedGroup>(workers.threads, ({ bytes }) => file.write(footer.add(bytes)));
  for (const group of groups) await tasks.add(workers.run("encodeGroup", { ...group, kept }));
  await tasks.end();
  await file.write(footer.finish());
}

export function asParquet(
  file: Output,
  path: string,
  { workers, keep = [], columns = {} }: Containers,
  isPart: boolean,
): Output {
  const inputSchemas = watchSchemas();
  const draft = draftBeside(path);
  const fd = openSync(draft.path, "wx+", 0o600);
  const shapes: Shapes = new Map();
  if (isPart) addFields(shapes, columns);
  const rows = new SpreadFile(
    fd,
    workers,
    (task) => workers.run("writeRows", task),
    (more) => addShapes(shapes, more.shapes),
  );
  const starts = [0];
  return {
    write(bytes) {
      const lastByte = (): number => starts[starts.length - 1] + GROUP_BYTES - 1 - rows.size;
      while (lastByte() < bytes.length)
        starts.push(rows.size + bytes.indexOf(NEWLINE, Math.max(0, lastByte())) + 1);
      return rows.write(bytes);
    },
    checksum: () => rows.checksum(),
    async finish() {
      await rows.flush();
      // A file needs one column at least.
      if (shapes.size === 0) shapes.set("error", undefined);
      const schemas = keep.length > 0 ? inputSchemas() : [];
      const groups = starts
        .filter((start) => start === 0 || start < rows.size)
        .map((start, index) => ({ fd, start, end: starts[index + 1] ?? rows.size, shapes, schemas, keep }));
      await writeGroups(file, groups, workers);
      await file.finish();
      await rows.leave();
      // In this order, this thread is not the one that frees the draft's pages.
      draft.discard();
      await promisify(close)(fd);
    },
  };
}
