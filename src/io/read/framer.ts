/** What the readers of records that span lines have in common. */
import type { Framed, LineFramer } from "../../kinds/framer.js";
import type { Blocks } from "./blocks.js";
import { cutLines } from "./lines.js";

/** Records in order, a group for each block read. */
export type Frames = AsyncIterable<Framed[]>;

/** Whole lines as text. */
export async function* textOf(blocks: Blocks): AsyncGenerator<{ text: string; firstLine: number }> {
  for await (const { bytes, firstLine } of cutLines(blocks)) {
    yield { text: Buffer.from(bytes.buffer).toString(), firstLine };
  }
}

/** Feeds a framer every line but the comments, trimmed. */
export async function* frameLines(blocks: Blocks, framer: LineFramer): Frames {
  for await (const { text, firstLine } of textOf(blocks)) {
    for (const [index, padded] of text.slice(0, -1).split("\n").entries()) {
      const line = padded.trim();
      if (!line.startsWith("#")) framer.add(line, firstLine + index);
    }
    yield framer.done.splice(0);
  }
  framer.end();
  yield framer.done;
}

/** The line for a problem given as text, which may be blank, start with `#` or hold newlines. */
export function problemLine(problem: string): string {
  return JSON.stringify({ problem });
}
