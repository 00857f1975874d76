/**
 * Bytes as they arrive, cut anywhere. A block is valid only until the next is asked for, so that a
 * file is read through one buffer and leaves no garbage.
 */
export type Blocks = AsyncIterable<Buffer>;

/**
 * Reads no further than `decide` needs to give an answer, and returns that with all the bytes.
 * `decide` must answer once `ended` is set.
 */
export async function peek<Answer>(
  blocks: Blocks,
  decide: (head: Buffer, ended: boolean) => Answer | undefined,
): Promise<[Answer, Blocks]> {
  const iterator = blocks[Symbol.asyncIterator]();
  let head = Buffer.alloc(0);
  async function* fromStart(): Blocks {
    try {
      yield head;
      yield* { [Symbol.asyncIterator]: () => iterator };
    } finally {
      await iterator.return?.();
    }
  }
  try {
    for (;;) {
      const step = await iterator.next();
      if (!step.done) head = Buffer.concat([head, step.value]);
      const answer = decide(head, step.done === true);
      if (answer !== undefined) return [answer, fromStart()];
    }
  } catch (error) {
    await iterator.return?.();
    throw error;
  }
}
