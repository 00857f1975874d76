/** Gives line feeds to a text whose lines end in a carriage return alone, as some spreadsheets still write. */
import { CHUNK_BYTES } from "../batch.js";
import { type Blocks, peek } from "./blocks.js";
import { NEWLINE } from "./lines.js";

const RETURN = 0x0d;

async function* returnsToNewlines(blocks: Blocks): Blocks {
  let afterReturn = false;
  for await (const block of blocks) {
    if (block.length === 0) continue;
    const text = block.toString("latin1", afterReturn && block[0] === NEWLINE ? 1 : 0);
    afterReturn = block.at(-1) === RETURN;
    yield Buffer.from(text.replace(/\r\n?/g, "\n"), "latin1");
  }
}

export async function withLineFeeds(text: Blocks): Promise<Blocks> {
  const [endsInReturn, blocks] = await peek(text, (head, ended) => {
    const lineEnd = /\n|\r+[^\r]/.exec(head.toString("latin1", 0, CHUNK_BYTES));
    if (lineEnd) return !lineEnd[0].endsWith("\n");
    return ended || head.length >= CHUNK_BYTES ? false : undefined;
  });
  return endsInReturn ? returnsToNewlines(blocks) : blocks;
}
