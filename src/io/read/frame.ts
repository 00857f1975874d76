/** Brings a text of any layout to one record a line. */

import type { FrameOptions, LineFramer } from "../../kinds/framer.js";
import { LIMITS } from "../../limits.js";
import { type Layout, layoutOf } from "../../rows/text/layout.js";
import { CHUNK_BYTES, NEWLINE } from "../batch.js";
import { badInput } from "../errors.js";
import type { Frames } from "./blocks.js";
import { type Blocks, peek } from "./blocks.js";
import { notText, requireUtf8 } from "./decode.js";
import { cutLines } from "./lines.js";

/** Feeds a framer every line but the comments, trimmed. */
async function* frameLines(blocks: Blocks, framer: LineFramer): Frames {
  for await (const { bytes, firstLine } of cutLines(blocks)) {
    const text = Buffer.from(bytes.buffer).toString();
    for (const [index, padded] of text.slice(0, -1).split("\n").entries()) {
      const line = padded.trim();
      if (!line.startsWith("#")) framer.add(line, firstLine + index);
    }
    yield framer.done.splice(0);
  }
  framer.end();
  yield framer.done;
}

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
    // Without this check, a stray byte in a header would be reported as an unknown column.
    requireUtf8(ended ? bytes : bytes.subarray(0, bytes.lastIndexOf(NEWLINE) + 1), 1);
    const isFull = bytes.length >= LIMITS.preambleBytes;
    if (isFull && !/^[^\S\n]*(?!c\s)[^#\s]/m.test(head)) {
      throw badInput(`has no record in its first ${LIMITS.preambleBytes / 2 ** 20} MiB`);
    }
    return layoutOf(head, ended || isFull, options);
  });
  const frames = await framesOf(blocks, layout, options);
  return frames ? onTheirLines(frames) : blocks;
}
