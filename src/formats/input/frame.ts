/** Brings a text of any layout to one record a line. */
import type { ReadOptions } from "../../types.js";
import { CHUNK_BYTES } from "../chunk.js";
import { type Blocks, peek } from "./blocks.js";
import { type Frames, frameLines } from "./framer.js";
import { type Layout, layoutOf } from "./layout.js";
import { NEWLINE } from "./lines.js";

/** The layout is settled within so many bytes. */
const HEAD_BYTES = 64 * 1024;

/** The records of a text whose layout is not one record a line. Each reader is loaded when first needed. */
export async function framesOf(
  blocks: Blocks,
  layout: Layout,
  options: ReadOptions,
): Promise<Frames | undefined> {
  switch (layout.name) {
    case "lines":
      return undefined;
    case "json":
      return (await import("./json.js")).frameJson(blocks);
    case "table":
      return (await import("./table.js")).frameTable(blocks, layout);
    case "grids":
      return frameLines(blocks, new (await import("./grids.js")).GridFramer());
    case "dimacs":
      return frameLines(blocks, new (await import("./dimacs.js")).DimacsFramer(options));
  }
}

/** Puts each record on the line where it started, so that answers point into the user's file. */
async function* onTheirLines(frames: Frames): Blocks {
  let nextLine = 1;
  for await (const records of frames) {
    let lines = "";
    for (const { line, text } of records) {
      for (; line - nextLine > CHUNK_BYTES; nextLine += CHUNK_BYTES) {
        yield Buffer.concat([Buffer.from(lines), Buffer.alloc(CHUNK_BYTES, NEWLINE)]);
        lines = "";
      }
      const gap = Math.max(0, line - nextLine);
      lines += `${"\n".repeat(gap)}${text}\n`;
      nextLine += gap + 1;
    }
    yield Buffer.from(lines);
  }
}

export async function frame(text: Blocks, options: ReadOptions): Promise<Blocks> {
  const [layout, blocks] = await peek(text, (head, ended) =>
    layoutOf(head.toString("utf8", 0, HEAD_BYTES), ended || head.length >= HEAD_BYTES, options),
  );
  const frames = await framesOf(blocks, layout, options);
  return frames ? onTheirLines(frames) : blocks;
}
