/** Reads the bodies of HTTP requests, within the server's limits on queued requests and on memory. */
import type { IncomingMessage, ServerResponse } from "node:http";
import { finished } from "node:stream";
import { FinestepError } from "../errors.js";
import { release } from "../io/batch.js";
import { Refusal } from "./refusal.js";

export interface Bounds {
  maxBody: number;
  maxQueue: number;
}

/** All the bodies in memory may together take this many times `maxBody`. */
export const BODIES_HELD = 4;
/** When memory is short, an upload is dropped if it is more than `graceMs` behind this rate. */
const PACE = { bytesPerMs: 1024, graceMs: 1000 };
const GROWTH = 4;

function overloaded(): Refusal {
  return new Refusal("overloaded", "too many requests are under way; try again");
}

/** A body that is still arriving. It is one buffer, since a list of tiny pieces would cost far more than they hold. */
class Upload {
  size = 0;
  /** The time at which this upload becomes too slow, unless more of it arrives. */
  due = performance.now() + PACE.graceMs;
  private buffer = Buffer.alloc(0);

  constructor(
    private readonly most: number,
    readonly fail: (error: Error) => void,
  ) {}

  get bytes(): Buffer {
    return this.buffer.subarray(0, this.size);
  }

  add(piece: Buffer): void {
    const size = this.size + piece.length;
    if (size > this.buffer.length) {
      const larger = Buffer.allocUnsafeSlow(Math.min(GROWTH * size, this.most));
      larger.set(this.bytes);
      release(this.buffer);
      this.buffer = larger;
    }
    this.buffer.set(piece, this.size);
    this.size = size;
    const now = performance.now();
    this.due = Math.min(this.due + piece.length / PACE.bytesPerMs, now + PACE.graceMs);
  }

  discard(): void {
    release(this.buffer);
    this.buffer = Buffer.alloc(0);
  }
}

/**
 * Only bytes that have arrived count towards the memory limit, and only a complete request counts towards
 * the queue, so a silent client cannot block others.
 */
export class Intake {
  private requests = 0;
  private bytes = 0;
  private readonly uploads = new Set<Upload>();

  constructor(private readonly bounds: Bounds) {}

  /** The request counts until its response ends, long after its route has returned. */
  async receive(incoming: IncomingMessage, outgoing: ServerResponse): Promise<Buffer> {
    const declared = Number(incoming.headers["content-length"] ?? this.bounds.maxBody);
    this.checkSize(declared);
    if (this.isFull) throw overloaded();
    const body = await this.read(incoming, declared);
    if (this.isFull) {
      this.bytes -= body.length;
      throw overloaded();
    }
    this.requests++;
    // Unlike a listener, this also sees a response that has closed already.
    finished(outgoing, () => {
      this.requests--;
      this.bytes -= body.length;
    });
    return body;
  }

  private get isFull(): boolean {
    return this.requests >= this.bounds.maxQueue;
  }

  private checkSize(size: number): void {
    const { maxBody } = this.bounds;
    if (size <= maxBody) return;
    throw new Refusal(
      "too_large",
      `the body is larger than the limit of ${maxBody} bytes; send fewer rows at a time`,
    );
  }

  private read(incoming: IncomingMessage, most: number): Promise<Buffer> {
    return new Promise((resolve, reject) => {
      const upload = new Upload(most, (error) => {
        if (!this.uploads.delete(upload)) return;
        incoming.off("data", take);
        this.bytes -= upload.size;
        upload.discard();
        reject(error);
      });
      const take = (piece: Buffer): void => {
        try {
          // A body that comes in chunks has not said how large it is.
          this.checkSize(upload.size + piece.length);
          this.makeRoom(piece.length, upload);
          upload.add(piece);
          this.bytes += piece.length;
        } catch (error) {
          upload.fail(error as Error);
        }
      };
      this.uploads.add(upload);
      incoming.on("data", take);
      incoming.once("end", () => this.uploads.delete(upload) && resolve(upload.bytes));
      incoming.once("close", () => {
        if (this.uploads.has(upload)) upload.fail(new FinestepError("aborted", "the client has left"));
      });
    });
  }

  private makeRoom(size: number, asking: Upload): void {
    const fits = (): boolean => this.bytes + size <= BODIES_HELD * this.bounds.maxBody;
    for (const upload of this.uploads) {
      if (fits()) break;
      if (upload !== asking && upload.size > 0 && upload.due < performance.now())
        upload.fail(new Refusal("too_slow", "the body came too slowly while others waited; try again"));
    }
    if (!fits()) throw overloaded();
  }
}
