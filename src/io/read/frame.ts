/** Brings a text of any layout to one record a line. */

import { FinestepError } from "../../errors.js";
import type { FrameOptions } from "../../kinds/framer.js";
import { LIMITS } from "../../limits.js";
import { type Layout, layoutOf } from "../../rows/text/layout.js";
import { CHUNK_BYTES } from "../batch.js";
import { type Blocks, peek } from "./blocks.js";
import { notText, requireUtf8 } from "./decode.js";
import { type Frames, frameLines } from "./framer.js";
import { NEWLINE } from "./lines.js";

/** The records of a text whose layout is not one record a line. Each reader is loaded when first needed. */
export async function framesOf(
  blocks: Blocks,
  layout: Layout,
  options: FrameOptions,
): Promise<Frames | undefined> {
  switch (layout.name) {
    case "lines":
      return undefined;
    case "json":
    case "list":
    case "wrapped":
      return (await import("./json.js")).frameJson(blocks, layout.name);
    case "table":
      return (await import("./table.js")).frameTable(blocks, layout, options);
    case "drawn":
      return frameLines(blocks, await layout.framer(options));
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

export async function frame(text: Blocks, options: FrameOptions): Promise<Blocks> {
  const [layout, blocks] = await peek(text, (bytes, ended) => {
    const head = bytes.toString("utf8", 0, LIMITS.preambleBytes);
    // UTF-16 and UTF-32 without their mark would pass for UTF-8, and so would some binary data.
    if (bytes.subarray(0, 16).filter((byte) => byte === 0).length > 1) throw notText();
    // Or a stray byte in a header would be reported as an unknown column.
    requireUtf8(ended ? bytes : bytes.subarray(0, bytes.lastIndexOf(NEWLINE) + 1), 1);
    const isFull = bytes.length >= LIMITS.preambleBytes;
    if (isFull && !/^[^\S\n]*(?!c\s)[^#\s]/m.test(head)) {
      throw new FinestepError(
        "bad_input",
        `has no record in its first ${LIMITS.preambleBytes / 2 ** 20} MiB`,
      );
    }
    return layoutOf(head, ended || isFull, options);
  });
  const frames = await framesOf(blocks, layout, options);
  return frames ? onTheirLines(frames) : blocks;
}
