import { MAX_LOOKAHEAD, Op, Param, Reply, Status } from "./abi.js";
import { Block } from "./block.js";
import { Columns } from "./columns.js";
import { Instance, MAX_BYTES_PER_CHARACTER } from "./instance.js";

export type Bytes = Uint8Array<ArrayBuffer>;

const NEWLINE = 0x0a;
/** Few enough to be still in the cache when they are counted. */
const COUNTED_BYTES = 32 * 1024;

export interface Lookahead {
  rounds: number;
  needsGuess: boolean;
}

/** One instance of the kernel module. It holds one problem at a time. */
export class Kernel {
  private readonly wasm = new Instance();
  private readonly calls = this.wasm.calls;
  readonly chunkBytes = this.calls.CHUNK_BYTES.value;
  private readonly chunkAt = this.calls.CHUNK.value;
  private readonly textAt = this.calls.TEXT.value;
  private readonly textBytes = this.calls.TEXT_BYTES.value;
  readonly block = new Block(this.wasm);
  /** How many calls of `search` have run out of budget. */
  spentBudgets = 0;
  /** The calls of `load`, by which a caller knows that its problem is still there. */
  loads = 0;

  get hasTrapped(): boolean {
    return this.wasm.hasTrapped;
  }

  /** Reads a problem and a state of it. False when either is not in its canonical form. */
  load(kind: number, problem: string, state?: string): boolean {
    this.loads++;
    this.wasm.kind = kind;
    const problemBytes = this.putText(problem, 0);
    if (problemBytes < 0) return false;
    if (state === undefined) return this.wasm.run(Op.Load, problemBytes, -1) === 1;
    const stateBytes = this.putText(state, problemBytes + 1);
    return stateBytes >= 0 && this.wasm.run(Op.Load, problemBytes, stateBytes) === 1;
  }

  /** Reads another state of the loaded problem. */
  loadState(state: string): boolean {
    const length = this.putText(state, 0);
    return length >= 0 && this.wasm.run(Op.LoadState, length) === 1;
  }

  /** Gives the length in bytes, or -1 when the text does not fit. */
  private putText(text: string, offset: number): number {
    const room = this.textBytes - offset;
    if (text.length >= room) return -1;
    const length = this.wasm.memory.write(text, this.textAt + offset, room);
    if (length + MAX_BYTES_PER_CHARACTER >= room) return -1;
    this.wasm.memory[this.textAt + offset + length] = NEWLINE;
    return length;
  }

  /** Labels the loaded state, counting up to `wanted` solutions. */
  search(budget: number, wanted = 1): Status {
    this.calls.ask(Reply.Check, wanted, budget);
    const status = this.wasm.run(Op.Search) as Status;
    if (status === Status.Budget) this.spentBudgets++;
    return status;
  }

  /** The first solution that the last search found. */
  witness(): string {
    const start = this.calls.outputEnd();
    this.wasm.run(Op.WriteWitness);
    const text = this.wasm.memory.toString("utf8", start, this.calls.outputEnd());
    this.calls.seekOutput(start, 0);
    return text;
  }

  /** The solutions that the last search counted, or -1 if its budget ran out first. */
  get solutionCount(): number {
    return this.calls.solutionCount();
  }

  /** What the last search left of its budget. */
  get nodesLeft(): number {
    return this.calls.nodesLeft();
  }

  /** All the work so far, in units of about a nanosecond that are the same on every machine. */
  get work(): number {
    return this.calls.work();
  }

  /** The same for problems that are equal up to symmetry. */
  fingerprint(): number {
    return this.wasm.run(Op.Fingerprint);
  }

  /** How much search the loaded problem takes. */
  effort(): number {
    return this.wasm.run(Op.Effort);
  }

  /** For how many moves the loaded dead end can be played on. */
  horizon(budget: number): number {
    return this.wasm.run(Op.Horizon, budget);
  }

  /** How deep the loaded dead end lies, in rounds of forced moves. */
  lookahead(): Lookahead {
    const depth = this.wasm.run(Op.Lookahead);
    return { rounds: depth % MAX_LOOKAHEAD, needsGuess: depth >= MAX_LOOKAHEAD };
  }

  /** Turns the generator to a kind and its sizes. */
  select(kind: number, sizes: readonly number[]): void {
    this.wasm.kind = kind;
    for (const [slot, size] of sizes.entries()) this.wasm.set(Param.Sizes + slot, size);
  }

  /** How many problems of the selected size there are, or 0 if they are not numbered. */
  space(): number {
    return this.wasm.run(Op.Space);
  }

  /** Loads the problem of a rank in that space, or with -1 a random one. False when it is unfit. */
  generate(rank: number, key: number, stream: number, index: number): boolean {
    this.calls.seedProblem(key, stream, index);
    return this.wasm.run(Op.Generate, rank) === 1;
  }

  /** A number below `bound` that depends only on the arguments. */
  draw(key: number, stream: number, index: number, bound: number): number {
    return this.calls.draw(key, stream, index, bound);
  }

  /** Copies in at most `chunkBytes` of lines or of packed states. */
  stage(bytes: Uint8Array): void {
    this.wasm.memory.set(bytes, this.chunkAt);
  }

  /** Replaces whatever was staged. Even with the copy, this is several times faster than JavaScript. */
  countLines(bytes: Uint8Array): number {
    let count = 0;
    for (let start = 0; start < bytes.length; start += COUNTED_BYTES) {
      const part = bytes.subarray(start, start + COUNTED_BYTES);
      this.stage(part);
      count += this.calls.countLines(this.chunkAt, this.chunkAt + part.length);
    }
    return count;
  }

  /** Says what `answerLines` is to ask of each row, and the number of the first line. */
  ask(reply: Reply, wanted: number, budget: number, line: number): void {
    this.calls.ask(reply, wanted, budget);
    this.wasm.set(Param.Line, line);
  }

  /** The number of the first line that `answerLines` has not answered. */
  get line(): number {
    return this.calls.line();
  }

  /** Answers the staged lines that start from `start` to `end`, and gives where it stopped. */
  answerLines(start: number, end: number, bareKind: number): number {
    try {
      return this.calls.answerLines(this.chunkAt + start, this.chunkAt + end, bareKind) - this.chunkAt;
    } catch (error) {
      throw this.wasm.trapped(error);
    }
  }

  /** Labels staged states of the loaded problem. The result is valid until the next call. */
  checkStaged(count: number, width: number, budget: number): Int8Array {
    this.clearOutput();
    this.calls.ask(Reply.Check, 1, budget);
    this.wasm.run(Op.CheckCells, count, width);
    return new Int8Array(this.wasm.memory.buffer, this.wasm.outputAt, count);
  }

  /** Sets the text that every row of a batch repeats. */
  setAffix(text: string): void {
    this.wasm.set(
      Param.AffixBytes,
      this.wasm.memory.write(text, this.calls.AFFIX.value, this.calls.AFFIX_BYTES.value),
    );
  }

  /** The first `length` numbers of the paused walk, in place. */
  walkCells(length: number): BigInt64Array {
    return new BigInt64Array(this.wasm.memory.buffer, this.calls.WALK.value, length);
  }

  /** Goes on with the walk in `walkCells` until `limit` nodes have been entered. With `writes`, each node is a row. */
  walkOn(limit: number, writes: boolean): void {
    this.wasm.run(writes ? Op.StreamTree : Op.CountTree, limit);
  }

  /** Starts the output with the text that every node's row repeats. Gives its length, and where the rows will start. */
  beginNodes(head: string): { headBytes: number; firstRow: number } {
    this.clearOutput();
    const headBytes = this.wasm.append(head);
    this.wasm.set(Param.NodeHeadBytes, headBytes);
    return { headBytes, firstRow: this.calls.outputEnd() };
  }

  /** Writes the nodes that a paused walk has entered but not left. */
  writeOpenNodes(walk: BigInt64Array): void {
    this.walkCells(walk.length).set(walk);
    this.wasm.run(Op.WriteOpenNodes);
  }

  /** Sorts the values of some JSON Lines into columns, which are valid until the output is next used. */
  scanColumns(lines: Uint8Array): Columns {
    return new Columns(this.wasm, lines);
  }

  clearOutput(): void {
    this.wasm.clearOutput();
  }

  /** The bytes are a view of the kernel's memory. */
  takeOutput(start?: number): Uint8Array {
    return this.wasm.takeOutput(start);
  }
}

let own: Kernel | undefined;

/** This thread's kernel. Tasks are synchronous, so no two use it at once. */
export function threadKernel(): Kernel {
  if (!own || own.hasTrapped) own = new Kernel();
  return own;
}
