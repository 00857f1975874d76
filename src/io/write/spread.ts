/** An open file that the workers write, each at the place that the sizes before its bytes give. */
import type { Bytes } from "../../kernel/kernel.js";
import type { WriteTask } from "../tasks.js";
import type { Workers } from "../workers.js";
import { Gatherer, Underway } from "./underway.js";

const TASK_BYTES = 3 << 20;

export class SpreadFile<Result> {
  private readonly gatherer = new Gatherer();
  private readonly writes: Underway<Result>;
  private summed: Promise<unknown> | undefined;

  /** With a path in place of `fd`, a worker could make a draft again after a signal has removed it. */
  constructor(
    private readonly fd: number,
    private readonly workers: Workers,
    private readonly send: (task: WriteTask) => Promise<Result>,
    use: (result: Result) => unknown = () => undefined,
  ) {
    this.writes = new Underway(workers.threads, use);
  }

  get size(): number {
    return this.gatherer.size;
  }

  async write(bytes: Bytes): Promise<void> {
    this.gatherer.add(bytes);
    if (this.gatherer.held >= TASK_BYTES) await this.sendHeld();
  }

  /** Waits until all the bytes are in the file. */
  async flush(): Promise<void> {
    if (this.gatherer.held > 0) await this.sendHeld();
    await this.writes.end();
  }

  checksum(): Promise<string> {
    const summed = this.flush().then(() => this.workers.run("checksum", { fd: this.fd }));
    this.summed = summed;
    return summed.then(({ sha256 }) => sha256);
  }

  /** After a `flush`, waits until no worker needs the file. */
  async leave(): Promise<void> {
    await this.summed;
  }

  private sendHeld(): Promise<void> {
    return this.writes.add(this.send({ fd: this.fd, ...this.gatherer.take() }));
  }
}
