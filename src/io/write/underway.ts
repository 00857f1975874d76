/** Hands an output's bytes to the workers, and takes their results in order. */
import type { Bytes } from "../../kernel/kernel.js";
import { joinOwned, mayBeShared } from "../batch.js";

const TASKS_PER_THREAD = 2;

/** Tasks under way. `use` gets each one's result after those of all before it. */
export class Underway<Result> {
  private readonly uses: Promise<unknown>[] = [];

  constructor(
    private readonly threads: number,
    private readonly use: (result: Result) => unknown,
  ) {}

  /** Waits while too many are under way. */
  async add(task: Promise<Result>): Promise<void> {
    const used = Promise.all([task, this.uses.at(-1)]).then(([result]) => this.use(result));
    // A failure is reported when this task, or a later one, is waited for.
    used.catch(() => undefined);
    if (this.uses.push(used) > this.threads * TASKS_PER_THREAD) await this.uses.shift();
  }

  async end(): Promise<void> {
    await this.uses.at(-1);
  }
}

/** Gathers enough bytes to be worth a task. */
export class Gatherer {
  /** The bytes that have been added, and those of them that are still here. */
  size = 0;
  held = 0;
  private pieces: Bytes[] = [];

  add(bytes: Bytes): void {
    this.pieces.push(mayBeShared(bytes) ? joinOwned([bytes]) : bytes);
    this.size += bytes.length;
    this.held += bytes.length;
  }

  take(): { pieces: Bytes[]; position: number } {
    const taken = { pieces: this.pieces, position: this.size - this.held };
    [this.pieces, this.held] = [[], 0];
    return taken;
  }
}
