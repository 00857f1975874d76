/** The block of rows that the kernel is making for `generate` or `label`. */
import { isAscii } from "node:buffer";
import { MAX_BLOCK_ROWS, Op, Param, type SplitId } from "./abi.js";
import type { Instance } from "./instance.js";
import { JsonLines } from "./json.js";

/** What `label` asks of a pair of states. */
export interface PairFilter {
  depths: [number, number];
  horizons: [number, number];
  /** A dead end that needs a guess counts as `MAX_LOOKAHEAD`. */
  lookaheads: [number, number];
  /** Whether only nodes of the defined tree will do. */
  treeOrder: boolean;
  split: SplitId;
  budget: number;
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

/** A search is faster from a rare character, so a quote leads only where it must. */
const OPENINGS = {
  state: 'state":"',
  parent: '"parent":"',
  grandparent: 'grandparent":"',
  dead_child: 'hild":"',
};

const NO_PAIRS = -1;
const BITS_PER_TASK = 2;
/** Of the address of a row's own text, in the kernel's `Row`. */
const TAIL_OFFSET = 8;

/** One line of a block. No text in it needs an escape, so its columns can be cut out of it without parsing. */
export class MadeRow {
  readonly id: string;
  readonly kind: string;
  readonly problem: string;
  /** Where the last text that was cut out ends. */
  private end = 0;
  private readonly problemEnd: number;

  constructor(
    readonly json: string,
    /** Its place among the rows written, from 0. */
    readonly place: number,
    /** As `Block.key` gave it. */
    readonly key: number,
  ) {
    this.id = this.cut('id":"', 0) as string;
    this.kind = this.cut('kind":"', this.end) as string;
    this.problem = this.cut('problem":"', this.end) as string;
    this.problemEnd = this.end;
  }

  /** The last column, where the block has tasks. */
  get task(): string {
    return this.json.slice(this.json.lastIndexOf(":") + 2, -2);
  }

  /** A column after the problem. Gives nothing if it is missing or null. */
  text(name: keyof typeof OPENINGS): string | undefined {
    return this.cut(OPENINGS[name], this.problemEnd);
  }

  /** Whether a column is `false`. */
  denies(name: string): boolean {
    return this.json.includes(`"${name}":false`, this.problemEnd);
  }

  private cut(opening: string, from: number): string | undefined {
    const found = this.json.indexOf(opening, from);
    if (found < 0) return undefined;
    this.end = this.json.indexOf('"', found + opening.length);
    return this.json.slice(found + opening.length, this.end);
  }
}

export class Block {
  readonly maxRows = MAX_BLOCK_ROWS;

  constructor(private readonly wasm: Instance) {}

  get rows(): number {
    return this.wasm.calls.blockRows();
  }

  /** Holds for all later blocks. `tasks` are the numbers of the tasks that rows take in turn. */
  setTasks(tasks: readonly number[]): void {
    const packed = tasks.reduce((bits, task, turn) => bits | (task << (BITS_PER_TASK * turn)), 0);
    const { wasm } = this;
    wasm.set(Param.Tasks, packed);
    wasm.set(Param.TaskCount, tasks.length);
  }

  /** Holds for all later pairs. */
  setFilter(filter: PairFilter): void {
    const { wasm } = this;
    wasm.set(Param.MinDepth, filter.depths[0]);
    wasm.set(Param.MaxDepth, filter.depths[1]);
    wasm.set(Param.MinHorizon, filter.horizons[0]);
    wasm.set(Param.MaxHorizon, filter.horizons[1]);
    wasm.set(Param.SampleBudget, filter.budget);
    wasm.set(Param.MinLookahead, filter.lookaheads[0]);
    wasm.set(Param.MaxLookahead, filter.lookaheads[1]);
    wasm.set(Param.TreeOrder, filter.treeOrder);
    wasm.set(Param.Split, filter.split);
    wasm.set(Param.DeadChild, filter.deadChild);
    wasm.set(Param.Ancestors, filter.ancestors);
    wasm.set(Param.MayRepeat, false);
  }

  /** Holds until the next filter. */
  allowRepeats(): void {
    this.wasm.set(Param.MayRepeat, true);
  }

  begin(key: number, index: number): void {
    this.wasm.clearOutput();
    this.wasm.calls.beginBlock(key, index);
  }

  /** The difficulty that the next rows state. */
  setDifficulty(level: number): void {
    this.wasm.set(Param.Difficulty, level);
  }

  /** So many of the next `pairs` get a state that breaks a rule. */
  setBroken(broken: number, pairs: number): void {
    this.wasm.set(Param.BrokenLeft, broken);
    this.wasm.set(Param.PairsLeft, pairs);
  }

  /** Adds the loaded problem with its answer. */
  addProblem(): void {
    this.wasm.run(Op.AddProblem);
  }

  /** Adds a problem that was made outside the kernel. */
  addWritten(kind: string, problem: string, answer: string): void {
    this.wasm.calls.beginWrittenRow();
    this.wasm.append(
      `,"kind":"${kind}","problem":${JSON.stringify(problem)},"answer":${JSON.stringify(answer)}`,
    );
    this.wasm.calls.endWrittenRow();
  }

  /** Seeds the sampler for the next `addPairs`. */
  seed(key: number, stream: number, index: number): void {
    this.wasm.calls.seedSamples(key, stream, index);
  }

  /** Passes over `skip` pairs of states of the loaded problem, and adds up to `take`. */
  addPairs(skip: number, take: number): void {
    this.wasm.run(Op.AddPairs, skip, take);
  }

  /** The columns of a row that has been added. It has no id, pair or task yet. */
  row(index: number): Record<string, unknown> {
    const { memory, calls } = this.wasm;
    const [head, headBytes, tail, tailBytes] = new Uint32Array(memory.buffer, calls.rowAddress(index), 4);
    const members =
      memory.toString("utf8", head, head + headBytes) + memory.toString("utf8", tail, tail + tailBytes);
    // Each member follows a comma.
    return JSON.parse(`{${members.slice(1)}}`);
  }

  /** Tells a row from the others of its block, wherever removals and the shuffle put it. */
  key(index: number): number {
    return this.wasm.memory.readUInt32LE(this.wasm.calls.rowAddress(index) + TAIL_OFFSET);
  }

  removeProblem(index: number): void {
    this.wasm.calls.removeRows(index, 1);
  }

  /** Takes out the pair that starts at a row, as if it had never been added. */
  removePair(index: number): void {
    const { wasm } = this;
    const isBroken = this.row(index).reason === "rule_broken";
    wasm.set(Param.BrokenLeft, wasm.get(Param.BrokenLeft) + Number(isBroken));
    wasm.set(Param.PairsLeft, wasm.get(Param.PairsLeft) + 1);
    wasm.calls.removeRows(index, 2);
  }

  /**
   * Shuffles the rows, and gives them as JSON Lines. With `rewrite`, each is written as what that gives for it. It gets
   * them in the order in which they were added, so those of one problem come together.
   */
  end(cut: Cut, rewrite?: (row: MadeRow) => object): Uint8Array {
    const { wasm } = this;
    const { kept, from, to, firstId, firstPair = NO_PAIRS } = cut;
    const start = wasm.calls.endBlock(kept, from, to, firstId, firstPair);
    if (!rewrite) return wasm.takeOutput(start);
    const bytes = wasm.memory.subarray(start, wasm.calls.outputEnd());
    const lines = bytes.toString(isAscii(bytes) ? "latin1" : "utf8").split("\n");
    const made = new Array<MadeRow | undefined>(kept);
    for (let place = 0; place < to - from; place++) {
      const index = wasm.calls.placedRow(from + place);
      made[index] = new MadeRow(lines[place], place, this.key(index));
    }
    const rows = new Array<object>(to - from);
    for (const row of made) if (row) rows[row.place] = rewrite(row);
    wasm.clearOutput();
    const output = new JsonLines(wasm);
    for (const row of rows) output.add(row);
    output.finish();
    return wasm.takeOutput();
  }
}
