/** Text is UTF-8, unless a byte-order mark names another encoding. None is ever guessed. */

import { isAscii, isUtf8 } from "node:buffer";
import { createRequire } from "node:module";
import type * as Encoding from "@exodus/bytes/encoding-lite.js";
import type { FinestepError } from "../../errors.js";
import { CHUNK_BYTES, NEWLINE, RETURN } from "../batch.js";
import { badInput } from "../errors.js";
import { type Blocks, peek } from "./blocks.js";

const BOM_BYTES = 3;

/** `place` says where in the input the fault is, if that is known. */
export function notText(place = ""): FinestepError {
  const wayOut =
    'save it as UTF-8 ("CSV UTF-8" in Excel), or convert it, as with iconv -f WINDOWS-1252 -t UTF-8';
  return badInput(`${place}is not UTF-8, nor UTF-16 with a byte-order mark; ${wayOut}`);
}

/** Throws unless these whole lines are UTF-8, and names the first that is not. */
export function requireUtf8(lines: Uint8Array, firstLine: number): void {
  if (isUtf8(lines)) return;
  const texts = Buffer.from(lines).toString("latin1").split("\n");
  throw notText(`line ${firstLine + texts.findIndex((text) => !isUtf8(Buffer.from(text, "latin1")))} `);
}

/** The standard decoder, which is the same on every Node. It takes a while to load, and most inputs do not need it. */
function decoderFor(head: Buffer): (bytes: Buffer, stream: boolean) => string {
  const { getBOMEncoding, TextDecoder }: typeof Encoding = createRequire(import.meta.url)(
    "@exodus/bytes/encoding-lite.js",
  );
  const decoder = new TextDecoder(getBOMEncoding(head) ?? "utf-8", { fatal: true });
  return (bytes, stream) => {
    try {
      return decoder.decode(bytes, { stream });
    } catch {
      throw notText();
    }
  };
}

/** Decodes a small text file, such as a template. */
export function wholeText(bytes: Buffer): string {
  const text = decoderFor(bytes)(bytes, false);
  if (text.includes("\0")) throw notText();
  return text.replace(/\r\n?/g, "\n");
}

/** Decodes blocks that may be cut inside a character. The mark is in the first, if there is one. */
export async function* textBlocks(blocks: Blocks): AsyncGenerator<string> {
  let decoder: ReturnType<typeof decoderFor> | undefined;
  for await (const block of blocks) {
    decoder ??= decoderFor(block);
    yield decoder(block, true);
  }
  if (decoder) yield decoder(Buffer.alloc(0), false);
}

async function* encoded(texts: AsyncIterable<string>): Blocks {
  for await (const text of texts) yield Buffer.from(text);
}

/** Converts to UTF-8 without a byte-order mark. Input that starts in ASCII has none, and is passed on unchanged. */
export async function decode(raw: Blocks): Promise<Blocks> {
  const [isPlain, blocks] = await peek(raw, (head, ended) =>
    ended || head.length >= BOM_BYTES ? isAscii(head.subarray(0, 1)) : undefined,
  );
  return isPlain ? blocks : encoded(textBlocks(blocks));
}

async function* returnsToNewlines(blocks: Blocks): Blocks {
  let afterReturn = false;
  for await (const block of blocks) {
    if (block.length === 0) continue;
    const text = block.toString("latin1", afterReturn && block[0] === NEWLINE ? 1 : 0);
    afterReturn = block.at(-1) === RETURN;
    yield Buffer.from(text.replace(/\r\n?/g, "\n"), "latin1");
  }
}

/** Gives line feeds to a text whose lines end in a carriage return alone, as some spreadsheets still write. */
export async function withLineFeeds(text: Blocks): Promise<Blocks> {
  const [endsInReturn, blocks] = await peek(text, (head, ended) => {
    const lineEnd = /\n|\r+[^\r]/.exec(head.toString("latin1", 0, CHUNK_BYTES));
    if (lineEnd) return !lineEnd[0].endsWith("\n");
    return ended || head.length >= CHUNK_BYTES ? false : undefined;
  });
  return endsInReturn ? returnsToNewlines(blocks) : blocks;
}
