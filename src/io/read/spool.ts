import { randomUUID } from "node:crypto";
import { type FileHandle, open, unlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { FinestepError, printable } from "../../errors.js";
import type { Chunk } from "../batch.js";
import { causeOf } from "../errors.js";

/** Before each chunk stand its length, its first line and the index of its file's name. */
const HEADER_FIELDS = 3;

export function cannotSpool(error: unknown): never {
  const message = `cannot keep a copy of the input in ${printable(tmpdir())}: ${causeOf(error)}`;
  throw new FinestepError("bad_input", message, { cause: error });
}

/** A file without a name, so that nothing is left behind however the process ends. */
export async function namelessFile(): Promise<FileHandle> {
  const path = join(tmpdir(), `finestep-${randomUUID()}`);
  const handle = await open(path, "wx+", 0o600).catch(cannotSpool);
  await unlink(path).catch(cannotSpool);
  return handle;
}

/** Chunks kept on disk, to be read again. */
export class Spool {
  private readonly names: (string | undefined)[] = [];
  private size = 0;

  private constructor(private readonly handle: FileHandle) {}

  static async create(): Promise<Spool> {
    return new Spool(await namelessFile());
  }

  async append({ bytes, firstLine, file }: Chunk): Promise<void> {
    if (this.names.length === 0 || this.names.at(-1) !== file) this.names.push(file);
    const header = Float64Array.of(bytes.length, firstLine, this.names.length - 1);
    for (const part of [new Uint8Array(header.buffer), bytes]) {
      await this.handle.appendFile(part).catch(cannotSpool);
      this.size += part.length;
    }
  }

  async *read(): AsyncGenerator<Chunk> {
    const header = new Float64Array(HEADER_FIELDS);
    for (let position = 0; position < this.size; ) {
      position = await this.fill(new Uint8Array(header.buffer), position);
      const [length, firstLine, name] = header;
      const bytes = new Uint8Array(length);
      position = await this.fill(bytes, position);
      const file = this.names[name];
      yield file === undefined ? { bytes, firstLine } : { bytes, firstLine, file };
    }
  }

  close(): Promise<void> {
    return this.handle.close();
  }

  /** Returns the position after the bytes read. */
  private async fill(bytes: Uint8Array, position: number): Promise<number> {
    const { bytesRead } = await this.handle.read(bytes, 0, bytes.length, position).catch(cannotSpool);
    if (bytesRead < bytes.length) cannotSpool(new Error("the copy ends early"));
    return position + bytesRead;
  }
}
