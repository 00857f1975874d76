/** The block of rows that the kernel is making for `generate` or `label`. */
import { type KernelExports, Op } from "./abi.js";

/** What `label` asks of a pair of states. */
export interface PairFilter {
  depths: [number, number];
  horizons: [number, number];
  budget: number;
  /** Whether to leave out the dead ends that a glance shows. */
  skipBlocked: boolean;
  /** Whether rows get a dead child, and their ancestors. */
  deadChild: boolean;
  ancestors: boolean;
}

/** Which rows of a block are written, and the numbers in their ids. */
export interface Cut {
  /** Only so many of the rows made are kept, and of those the ones from `from` to `to` are written. */
  kept: number;
  from: number;
  to: number;
  firstId: number;
  /** Nothing for rows that come in no pairs. */
  firstPair?: number;
}

/** What a block needs of its kernel. */
interface Host {
  calls: KernelExports;
  run(op: Op, first?: number, second?: number): number;
  append(text: string): number;
  clearOutput(): void;
  takeOutput(start: number): Uint8Array<ArrayBuffer>;
}

const NO_PAIRS = -1;
const BITS_PER_TASK = 2;

export class Block {
  private readonly calls: KernelExports;

  constructor(private readonly host: Host) {
    this.calls = host.calls;
  }

  get rows(): number {
    return this.calls.blockRows();
  }

  get maxRows(): number {
    return this.calls.MAX_BLOCK_ROWS.value;
  }

  /** Holds for all later blocks. `tasks` are the numbers of the tasks that rows take in turn. */
  configure(tasks: readonly number[], filter?: PairFilter): void {
    const packed = tasks.reduce((bits, task, turn) => bits | (task << (BITS_PER_TASK * turn)), 0);
    this.calls.setTasks(packed, tasks.length);
    if (!filter) return;
    this.calls.setRanges(...filter.depths, ...filter.horizons);
    this.calls.setSampling(filter.budget, filter.skipBlocked, filter.deadChild, filter.ancestors);
  }

  begin(key: number, index: number): void {
    this.host.clearOutput();
    this.calls.beginBlock(key, index);
  }

  /** The difficulty that the next rows state. */
  setDifficulty(level: number): void {
    this.calls.setDifficulty(level);
  }

  /** So many of the next `pairs` get a state that breaks a rule. */
  setBroken(broken: number, pairs: number): void {
    this.calls.setBroken(broken, pairs);
  }

  /** Adds the loaded problem with its answer. */
  addProblem(): void {
    this.host.run(Op.AddProblem);
  }

  /** Adds a problem that was made outside the kernel. */
  addWritten(kind: string, problem: string, answer: string): void {
    this.calls.beginWrittenRow();
    this.host.append(
      `,"kind":"${kind}","problem":${JSON.stringify(problem)},"answer":${JSON.stringify(answer)}`,
    );
    this.calls.endWrittenRow();
  }

  /** Seeds the sampler for the next `addPairs`. */
  seed(key: number, stream: number, index: number): void {
    this.calls.seedSamples(key, stream, index);
  }

  /** Passes over `skip` pairs of states of the loaded problem, and adds up to `take`. */
  addPairs(skip: number, take: number): void {
    this.host.run(Op.AddPairs, skip, take);
  }

  /** Shuffles the rows, and gives them as JSON Lines. */
  end({ kept, from, to, firstId, firstPair = NO_PAIRS }: Cut): Uint8Array<ArrayBuffer> {
    return this.host.takeOutput(this.calls.endBlock(kept, from, to, firstId, firstPair));
  }
}
