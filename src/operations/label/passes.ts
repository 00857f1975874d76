/** Passes over a file's problems. Blocks are runs of problems, so no byte depends on how the input was read. */

import type { Source } from "../../io/batch.js";
import { LABEL } from "../../options/table.js";
import type { Step } from "../../pool/ordered.js";
import type { ReadOptions } from "../../types.js";
import { admits } from "../generate/filter.js";
import { pairFilter } from "../generate/options.js";
import type { Filter } from "../generate/plan.js";
import { readEntries } from "../problems.js";
import type { Run } from "../run.js";
import { settleLookahead } from "./depth.js";
import type { Given, GivenBlock, GivenRows } from "./given.js";
import type * as Worker from "./worker.js";

const BLOCK_PAIRS = 512;
const BLOCK_PROBLEMS = 64;
const BLOCK_BYTES = 4 << 20;
/** A problem that comes again within so many characters of problems is labelled once. */
const REMEMBERED_TEXT = 8 << 20;

/** The default depth of dead ends is settled on so many problems. */
const PROBED_PROBLEMS = 1024;

type Group = Pick<GivenBlock, "firstProblem" | "problems"> & { errors: string[] };
type Common = Pick<GivenBlock, "key" | "idPrefix" | "sampling" | "split" | "output" | "difficulty">;
type Labelled = { task: GivenBlock; batch: GivenRows; errors: string[] };

/** Remembers the latest problems, in flat memory. */
class Recent {
  private newer = new Set<string>();
  private older = new Set<string>();
  private length = 0;

  isNew(problem: string): boolean {
    if (this.newer.has(problem) || this.older.has(problem)) return false;
    if (this.length > REMEMBERED_TEXT) [this.older, this.newer, this.length] = [this.newer, new Set(), 0];
    this.newer.add(problem);
    this.length += problem.length;
    return true;
  }
}

export class GivenProblems {
  /** Blocks are numbered on through all passes. */
  private blocks = 0;
  private readonly minLookaheads: GivenBlock["minLookaheads"] = {};

  constructor(
    private readonly run: Run,
    private readonly source: Source,
    private readonly settings: ReadOptions,
    private readonly filter: Filter,
    private readonly common: Common,
  ) {}

  get hint(): string {
    const isDeep = Object.values(this.minLookaheads).some((rounds) => rounds > 0);
    return isDeep ? "; --lookahead 0.. also takes dead ends that show sooner" : "";
  }

  /** Counts up to `enough`. */
  async count(enough: number): Promise<number> {
    let count = 0;
    for await (const { problems } of this.groups(1)) {
      count += problems.length;
      if (count >= enough) return enough;
    }
    return count;
  }

  /** One pass over the blocks that start at a problem from `first` to `end`. */
  label(skip: number, take: number, first = 0, end = Infinity): AsyncGenerator<Labelled> {
    return this.run.inOrder(this.steps(skip, take, first, end));
  }

  private async *steps(
    skip: number,
    take: number,
    first: number,
    end: number,
  ): AsyncGenerator<Step<Labelled>> {
    for await (const { errors, ...group } of this.withDepths(this.groups(take))) {
      const task = {
        ...this.common,
        ...group,
        minLookaheads: this.minLookaheads,
        block: this.blocks++,
        skip,
        take,
      };
      if (group.firstProblem >= end) return;
      if (group.firstProblem < first) continue;
      yield async () => ({
        result: { task, errors, batch: await this.run.tasks<typeof Worker>("label").labelGiven(task) },
      });
    }
  }

  /** Holds back the groups from a kind's first problem on, until there are enough to settle its default depth. */
  private async *withDepths(groups: AsyncIterable<Group>): AsyncGenerator<Group> {
    const held: Group[] = [];
    const isNew = ({ kind }: Given): boolean => !(kind in this.minLookaheads);
    let problems = 0;
    for await (const group of groups) {
      if (held.length === 0 && !group.problems.some(isNew)) yield group;
      else {
        held.push(group);
        problems += group.problems.length + group.errors.length;
        if (problems < PROBED_PROBLEMS) continue;
        await this.settleDepths(held.flatMap((one) => one.problems).filter(isNew));
        yield* held.splice(0);
        problems = 0;
      }
    }
    await this.settleDepths(held.flatMap((one) => one.problems).filter(isNew));
    yield* held;
  }

  private async settleDepths(all: Given[]): Promise<void> {
    const { key, sampling, split, difficulty = LABEL.difficulty.default } = this.common;
    const { probeGiven } = this.run.tasks<typeof Worker>("label");
    for (const kind of new Set(all.map((given) => given.kind))) {
      const problems = all.filter((given) => given.kind === kind);
      const hasPairs = async (minLookahead: number): Promise<boolean> =>
        (await probeGiven({ problems, key, filter: pairFilter(sampling, minLookahead, split) })).hasPairs;
      this.minLookaheads[kind] = await settleLookahead(this.run, sampling, kind, difficulty, hasPairs);
    }
  }

  private async *groups(take: number): AsyncGenerator<Group> {
    const recent = new Recent();
    const most = Math.min(BLOCK_PROBLEMS, Math.ceil(BLOCK_PAIRS / take));
    const isWanted = (given: Given): boolean =>
      admits(this.filter, given.fingerprint) && recent.isNew(given.problem);
    let group: Group = { firstProblem: 0, problems: [], errors: [] };
    let bytes = 0;
    for await (const entries of readEntries(this.run, this.source, this.settings)) {
      for (const entry of entries) {
        if (typeof entry === "string") group.errors.push(entry);
        else if (isWanted(entry)) {
          group.problems.push(entry);
          bytes += 2 * take * entry.problem.length;
        }
        if (group.problems.length < most && group.errors.length < BLOCK_PAIRS && bytes < BLOCK_BYTES)
          continue;
        yield group;
        group = { firstProblem: group.firstProblem + group.problems.length, problems: [], errors: [] };
        bytes = 0;
      }
    }
    yield group;
  }
}
