/** Runs steps side by side and gives their results in order, with a bounded number under way. */

/** A piece of work. What it leaves undone comes next in the order, before all later steps. */
export type Step<Result> = () => Promise<{ result: Result; rest?: Step<Result>[] }>;

interface Slot<Result> {
  step: Step<Result>;
  started?: boolean;
  outcome?: { result: Result } | { error: unknown };
}

const IN_FLIGHT_PER_THREAD = 2;
/** How far past the first unfinished step the parts of a divided one may run. */
const REACH_PER_THREAD = 16;

/** How many of the steps that were taken from a source can be unfinished. */
export function mostUnderWay(threads: number): number {
  return threads * IN_FLIGHT_PER_THREAD + 1;
}

class Queue<Result> {
  private readonly slots: Slot<Result>[] = [];
  private readonly window: number;
  private running = 0;
  private reading = false;
  private ended = false;
  private wake: (() => void) | undefined;

  constructor(
    private readonly steps: AsyncIterator<Step<Result>>,
    private readonly threads: number,
    private readonly signal: AbortSignal,
  ) {
    this.window = threads * IN_FLIGHT_PER_THREAD;
  }

  readonly changed = (): void => {
    this.startWork();
    this.wake?.();
  };

  /** The next result in order, or nothing at the end. */
  async take(): Promise<{ result: Result } | undefined> {
    for (;;) {
      this.signal.throwIfAborted();
      const outcome = this.slots[0]?.outcome;
      if (outcome) this.slots.shift();
      if (outcome && "error" in outcome) throw outcome.error;
      this.startWork();
      if (outcome || (this.ended && this.slots.length === 0)) return outcome;
      await new Promise<void>((resolve) => {
        this.wake = resolve;
      });
    }
  }

  /** Does not wait for a source that is blocked on its input, which may never come. */
  async close(): Promise<void> {
    this.ended = true;
    this.slots.length = 0;
    const closed = this.steps.return?.().catch(() => undefined);
    if (!this.reading) await closed;
  }

  private startWork(): void {
    if (this.signal.aborted) return;
    const reach = Math.min(this.slots.length, this.threads * REACH_PER_THREAD);
    for (let index = 0; index < reach && this.running < this.window; index++) {
      if (!this.slots[index].started) void this.run(this.slots[index]);
    }
    if (!this.reading && !this.ended && this.slots.length < mostUnderWay(this.threads)) void this.read();
  }

  private async run(slot: Slot<Result>): Promise<void> {
    slot.started = true;
    this.running++;
    try {
      const { result, rest = [] } = await slot.step();
      const place = this.slots.indexOf(slot);
      if (place >= 0) this.slots.splice(place + 1, 0, ...rest.map((step) => ({ step })));
      slot.outcome = { result };
    } catch (error) {
      slot.outcome = { error };
    }
    this.running--;
    this.changed();
  }

  private async read(): Promise<void> {
    this.reading = true;
    try {
      const next = await this.steps.next();
      if (next.done) this.ended = true;
      else if (!this.ended) this.slots.push({ step: next.value });
    } catch (error) {
      // The steps before a failure of the source still give their results.
      this.ended = true;
      this.slots.push({ step: () => Promise.reject(error) });
    }
    this.reading = false;
    this.changed();
  }
}

export async function* inOrder<Result>(
  steps: AsyncIterable<Step<Result>>,
  threads: number,
  signal: AbortSignal,
): AsyncGenerator<Result> {
  const queue = new Queue(steps[Symbol.asyncIterator](), threads, signal);
  signal.addEventListener("abort", queue.changed);
  try {
    for (let next = await queue.take(); next; next = await queue.take()) yield next.result;
  } finally {
    signal.removeEventListener("abort", queue.changed);
    await queue.close();
  }
}
