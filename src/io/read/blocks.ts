import { FinestepError } from "../../errors.js";
import type { Framed } from "../../kinds/framer.js";
import { badInput, causeOf } from "../errors.js";

/**
 * Bytes as they arrive, cut anywhere. A block is valid only until the next is asked for, so that a
 * file is read through one buffer and leaves no garbage.
 */
export type Blocks = AsyncIterable<Buffer> & {
  /** Whether they are still a file's own bytes, from its start. */
  isVerbatim?: boolean;
};

/** Records that may span lines, in order, with one group for each block that was read. */
export type Frames = AsyncIterable<Framed[]>;

/**
 * Reads no further than `decide` needs to give an answer, and returns that with all the bytes.
 * `decide` must answer once `ended` is set.
 */
export async function peek<Answer>(
  blocks: Blocks,
  decide: (head: Buffer, ended: boolean) => Answer | undefined,
): Promise<[Answer, Blocks]> {
  const iterator = blocks[Symbol.asyncIterator]();
  let head: Buffer = Buffer.alloc(0);
  async function* fromStart(): Blocks {
    try {
      yield head;
      yield* { [Symbol.asyncIterator]: () => iterator };
    } finally {
      await iterator.return?.();
    }
  }
  try {
    for (let blocksRead = 0; ; ) {
      // The first block is copied only if it has to outlast the second.
      if (blocksRead++ === 1) head = Buffer.from(head);
      const step = await iterator.next();
      if (!step.done) head = blocksRead === 1 ? step.value : Buffer.concat([head, step.value]);
      const answer = decide(head, step.done === true);
      if (answer !== undefined)
        return [answer, Object.assign(fromStart(), { isVerbatim: blocks.isVerbatim })];
    }
  } catch (error) {
    await iterator.return?.();
    throw error;
  }
}

/** Reports a decompressor's failure as damage to a file in the format `name`. */
export async function* orDamaged<Item>(name: string, blocks: AsyncIterable<Item>): AsyncGenerator<Item> {
  try {
    yield* blocks;
  } catch (error) {
    if (error instanceof FinestepError) throw error;
    throw badInput(`is damaged or cut-off ${name} (${causeOf(error)})`, error);
  }
}
