/**
 * Tells whether some solution agrees with a set of facts. Where the start has one solution, that settles all. Otherwise
 * the facts that can be met in only one way are played, and the kernel solves that state. If its solution fails a
 * fact, each way to meet that fact is tried in turn. No state is searched twice.
 */
import type { Claiming } from "../../kinds/claims.js";
import type { Puzzle } from "../../kinds/kind.js";
import type { Position, Solved } from "../../rows/position.js";
import type { Work } from "./work.js";

/** A fact, with a number that is the same for all facts of one reply that say the same. */
export interface Known {
  fact: unknown;
  id: number;
}

/** The comparisons that each fact of a key costs. They also bound the memory that keys take. */
export const KEY_COST = 10;

/** Equal for equal sets, in any order. */
export function setKey(facts: readonly Known[]): string {
  if (facts.length === 1) return `${facts[0].id}`;
  return facts.map(({ id }) => id).sort((first, second) => first - second).join();
}

export class Solutions {
  private readonly puzzle: Puzzle;
  private readonly ofState = new Map<string, Solved>();
  private readonly ofSet = new Map<string, boolean | null>();
  private ofStart: Solved | undefined;
  /** The latest solution found, which often agrees with the next claim too. */
  private witness: unknown;
  /** What it costs to copy a state, or to test it against the rules. */
  private readonly stateCost: number;

  constructor(
    private readonly position: Position,
    private readonly claiming: Claiming<unknown, Puzzle>,
    readonly start: unknown,
    private readonly work: Work,
  ) {
    this.puzzle = position.puzzle;
    this.stateCost = 20 + (this.puzzle.extent().size >> 2);
  }

  /** Whether the start has a solution at all. */
  get exist(): boolean | null {
    return this.first.solvable;
  }

  private get first(): Solved {
    this.ofStart ??= this.position.examine(this.start, this.position.search.audit.hasOneSolution);
    return this.ofStart;
  }

  /** `null` when the budget ran out. */
  agreeWith(facts: readonly Known[]): boolean | null {
    const { solvable, solution, isOnly } = this.first;
    if (solvable === false) return false;
    this.witness ??= solution;
    if (this.witness !== undefined && this.firstFailed(facts, this.witness) === undefined) return true;
    if (isOnly) return false;
    this.work.comparisons += KEY_COST * facts.length;
    const key = setKey(facts);
    let found = this.ofSet.get(key);
    if (found === undefined) {
      found = this.search(this.start, facts);
      this.ofSet.set(key, found);
    }
    return found;
  }

  /** Whether facts that some solution agrees with leave nothing of it unsaid. */
  areComplete(placements: readonly Known[]): boolean {
    let [state, open] = [this.start, placements];
    for (let before = Infinity; open.length > 0 && open.length < before; ) {
      before = open.length;
      [state, open] = this.settle(state, open);
    }
    return this.puzzle.remaining(state) === 0 && !this.puzzle.fault(state) && this.puzzle.isSolved(state);
  }

  /** Whether a fact says where something goes, unlike one that only ties two things together. */
  isDefinite({ fact }: Known): boolean {
    return this.ways(fact, this.start).length === 1;
  }

  private firstFailed(facts: readonly Known[], state: unknown): Known | undefined {
    this.work.comparisons += facts.length;
    return facts.find(({ fact }) => !this.claiming.holds(this.puzzle, fact, state));
  }

  private ways(fact: unknown, state: unknown): unknown[] {
    const ways = this.claiming.ways(this.puzzle, fact, state);
    this.work.comparisons += (1 + ways.length) * this.stateCost;
    return ways;
  }

  /** Plays each placement that can be met in only one way. Gives the state, and the facts that are still open. */
  private settle(from: unknown, facts: readonly Known[]): [state: unknown, open: Known[]] {
    const { claiming, puzzle } = this;
    let state = from;
    const open: Known[] = [];
    for (const known of facts) {
      if (claiming.holds(puzzle, known.fact, state)) continue;
      const ways = claiming.places(known.fact) ? this.ways(known.fact, state) : [];
      const isOneWay =
        ways.length > 0 && ways.every((way, at) => at === 0 || puzzle.distance(ways[0], way) === 0);
      if (isOneWay) state = ways[0];
      else open.push(known);
    }
    return [state, open];
  }

  private solve(state: unknown): Solved {
    const text = this.puzzle.format(state);
    let solved = this.ofState.get(text);
    if (!solved) {
      this.work.searches++;
      solved = this.position.examine(state);
      this.ofState.set(text, solved);
    }
    return solved;
  }

  private search(from: unknown, facts: readonly Known[]): boolean | null {
    if (this.work.isSpent) return null;
    const [state, open] = this.settle(from, facts);
    if (this.puzzle.fault(state)) return false;
    const { solvable, solution } = this.solve(state);
    if (!solvable) return solvable;
    const failed = this.firstFailed(open, solution);
    if (!failed) {
      this.witness = solution;
      return true;
    }
    const others = open.filter((known) => known !== failed);
    let found: boolean | null = false;
    for (const way of this.ways(failed.fact, state)) {
      const below = this.search(way, others);
      if (below) return true;
      if (below === null) found = null;
    }
    return found;
  }
}
