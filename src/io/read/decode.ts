/** Brings any saved form of text to UTF-8 with line feeds. */
import { isUtf8 } from "node:buffer";
import { FinestepError } from "../../errors.js";
import { CHUNK_BYTES } from "../chunk.js";
import { causeOf } from "../system-error.js";
import { type Blocks, peek } from "./blocks.js";
import { NEWLINE } from "./lines.js";

const RETURN = 0x0d;
const MAGIC_BYTES = 4;
const SAMPLE_BYTES = 4096;
const GZIP = "\x1f\x8b";
const UTF8_MARK = "\xef\xbb\xbf";

const NOT_TEXT: readonly (readonly [magic: string, advice: string])[] = [
  ["PAR1", "is Parquet inside gzip; unpack it"],
  ["PK\x03\x04", "is a zip archive or a workbook; unpack it, or save the sheet as CSV"],
  ["\xd0\xcf\x11\xe0", "is an Office document; save the sheet as CSV"],
  ["\x28\xb5\x2f\xfd", "is compressed with Zstandard; unpack it, or use gzip"],
  ["\xfd7zX", "is compressed with xz; unpack it, or use gzip"],
  ["BZh", "is compressed with bzip2; unpack it, or use gzip"],
  [GZIP, "is compressed with gzip twice; unpack it once"],
  ["\xff\xfe\0\0", "is UTF-32; save it as UTF-8"],
  ["\0\0\xfe\xff", "is UTF-32; save it as UTF-8"],
];

export function magicOf(head: Buffer, ended: boolean): string | undefined {
  return ended || head.length >= MAGIC_BYTES ? head.toString("latin1", 0, MAGIC_BYTES) : undefined;
}

async function* gunzip(blocks: Blocks): Blocks {
  const [{ createGunzip }, { pipeline }] = await Promise.all([import("node:zlib"), import("node:stream")]);
  async function* copies(): Blocks {
    for await (const block of blocks) yield Buffer.from(block);
  }
  try {
    // A failure also destroys the last stream, so it surfaces here and the callback has nothing to do.
    yield* pipeline(copies, createGunzip({ chunkSize: CHUNK_BYTES }), () => undefined);
  } catch (error) {
    if (error instanceof FinestepError) throw error;
    throw new FinestepError("bad_input", `is damaged or cut-off gzip (${causeOf(error)})`, { cause: error });
  }
}

/** Without a mark, UTF-16 shows in the zero half of each ASCII character. */
function utf16Of(magic: string): "utf-16le" | "utf-16be" | undefined {
  if (/^\xff\xfe|^([\t\n\r -~]\0){2}/.test(magic)) return "utf-16le";
  if (/^\xfe\xff|^(\0[\t\n\r -~]){2}/.test(magic)) return "utf-16be";
  return undefined;
}

async function* transcode(blocks: Blocks, encoding: string): Blocks {
  const decoder = new TextDecoder(encoding);
  for await (const block of blocks) yield Buffer.from(decoder.decode(block, { stream: true }));
  yield Buffer.from(decoder.decode());
}

/** The first block must hold all `count` bytes, as it does after `peek`. */
async function* skip(blocks: Blocks, count: number): Blocks {
  let start = count;
  for await (const block of blocks) {
    yield block.subarray(start);
    start = 0;
  }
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

/** One stray control code spoils only its row; binary data has about one in ten bytes. */
function refuseBinary(head: Buffer): void {
  const sample = head.subarray(0, SAMPLE_BYTES);
  const controls = sample.filter((byte) => byte < 0x09 || (byte > RETURN && byte < 0x1b)).length;
  if (controls >= 4 && controls * 20 > sample.length)
    throw new FinestepError("bad_input", "is binary data, not text");
}

/** Whether lines end in a carriage return alone, as some spreadsheets still write. Refuses binary data. */
function endsLinesWithReturn(head: Buffer, ended: boolean): boolean | undefined {
  refuseBinary(head);
  const lineEnd = /\n|\r+[^\r]/.exec(head.toString("latin1", 0, CHUNK_BYTES));
  if (lineEnd) return !lineEnd[0].endsWith("\n");
  return ended || head.length >= CHUNK_BYTES ? false : undefined;
}

function refuseOtherFormat(magic: string | undefined): void {
  const refusal = NOT_TEXT.find(([known]) => magic?.startsWith(known));
  if (refusal) throw new FinestepError("bad_input", refusal[1]);
}

/** A small file of prose, such as a template. */
export function wholeText(bytes: Buffer): string {
  const magic = bytes.toString("latin1", 0, MAGIC_BYTES);
  if (magic.startsWith(GZIP)) throw new FinestepError("bad_input", "is compressed with gzip; unpack it");
  refuseOtherFormat(magic);
  const utf16 = utf16Of(magic);
  if (!utf16) refuseBinary(bytes);
  return (utf16 ? new TextDecoder(utf16).decode(bytes) : textIn(bytes)).replace(/\r\n?/g, "\n");
}

export async function decode(raw: Blocks): Promise<Blocks> {
  let [magic, blocks] = await peek(raw, magicOf);
  if (magic.startsWith(GZIP)) blocks = gunzip(blocks);
  [magic, blocks] = await peek(blocks, (head, ended) => {
    const start = magicOf(head, ended);
    refuseOtherFormat(start);
    return start;
  });
  const utf16 = utf16Of(magic);
  if (utf16) blocks = transcode(blocks, utf16);
  else if (magic.startsWith(UTF8_MARK)) blocks = skip(blocks, UTF8_MARK.length);
  const [bareReturns, text] = await peek(blocks, endsLinesWithReturn);
  return bareReturns ? returnsToNewlines(text) : text;
}

/**
 * What is not UTF-8 was most likely saved on Windows. Each line decides for itself, so that a stray byte spoils
 * no other row, and it does not matter where a pipe has cut the text.
 */
export function textIn(bytes: Uint8Array): string {
  const utf8 = new TextDecoder();
  if (isUtf8(bytes)) return utf8.decode(bytes);
  const windows = new TextDecoder("windows-1252");
  let text = "";
  for (let start = 0, end = 0; start < bytes.length; start = end) {
    end = bytes.indexOf("\n".charCodeAt(0), start) + 1 || bytes.length;
    const line = bytes.subarray(start, end);
    text += (isUtf8(line) ? utf8 : windows).decode(line);
  }
  return text;
}
