/** Takes text out of its compression, and names the containers that hold none. */

import { CHUNK_BYTES } from "../batch.js";
import { badInput } from "../errors.js";
import { type Blocks, orDamaged, peek } from "./blocks.js";

const MAGIC_BYTES = 4;
const GZIP = "\x1f\x8b";
const ZSTANDARD = "\x28\xb5\x2f\xfd";
/** Four bytes can unpack to 128 KiB, so this many never give more than a row may hold. */
const ZSTANDARD_STEP = 1024;

const NOT_TEXT: readonly (readonly [magic: string, advice: string])[] = [
  ["PAR1", "is compressed Parquet; unpack it"],
  ["ARRO", "is an Arrow file; save it as Parquet"],
  ["\xff\xff\xff\xff", "is an Arrow stream; save it as Parquet"],
  ["PK\x03\x04", "is a zip archive or a workbook; unpack it, or save the sheet as CSV"],
  ["\xd0\xcf\x11\xe0", "is an Office document; save the sheet as CSV"],
  ["\xfd7zX", "is compressed with xz; unpack it, or use gzip"],
  ["BZh", "is compressed with bzip2; unpack it, or use gzip"],
  [GZIP, "is compressed twice; unpack it once"],
  [ZSTANDARD, "is compressed twice; unpack it once"],
];

export function magicOf(head: Buffer, ended: boolean): string | undefined {
  return ended || head.length >= MAGIC_BYTES ? head.toString("latin1", 0, MAGIC_BYTES) : undefined;
}

async function* gunzip(blocks: Blocks): Blocks {
  const [{ createGunzip }, { pipeline }] = await Promise.all([import("node:zlib"), import("node:stream")]);
  async function* copies(): Blocks {
    for await (const block of blocks) yield Buffer.from(block);
  }
  // A failure also destroys the last stream, so it surfaces here and the callback has nothing to do.
  yield* pipeline(copies, createGunzip({ chunkSize: CHUNK_BYTES }), () => undefined);
}

async function* unzstd(blocks: Blocks): Blocks {
  const { Decompress } = await import("fzstd");
  const unpacked: Buffer[] = [];
  const stream = new Decompress((bytes) => unpacked.push(Buffer.from(bytes)));
  for await (const block of blocks) {
    for (let at = 0; at < block.length; at += ZSTANDARD_STEP) {
      stream.push(new Uint8Array(block.subarray(at, at + ZSTANDARD_STEP)));
      yield* unpacked.splice(0);
    }
  }
  stream.push(new Uint8Array(), true);
  yield* unpacked;
}

export async function unpack(raw: Blocks): Promise<Blocks> {
  let [magic, blocks] = await peek(raw, magicOf);
  if (magic.startsWith(GZIP)) blocks = orDamaged("gzip", gunzip(blocks));
  else if (magic === ZSTANDARD) blocks = orDamaged("Zstandard", unzstd(blocks));
  [, blocks] = await peek(blocks, (head, ended) => {
    const start = magicOf(head, ended);
    const refusal = NOT_TEXT.find(([known]) => start?.startsWith(known));
    if (refusal) throw badInput(refusal[1]);
    return start;
  });
  return blocks;
}
