/**
 * Tells whether some solution agrees with a set of facts. Where the start has one solution, that settles all. Otherwise
 * the facts that can be met in only one way are played, and the kernel solves that state. If its solution fails a
 * fact, each way to meet that fact is tried in turn, for the fact that has fewest. No state is searched twice.
 */

import type { Claiming } from "../../kinds/claims.js";
import type { Puzzle } from "../../kinds/kind.js";
import { LIMITS } from "../../limits.js";
import type { Position, Solved } from "../../rows/position.js";
import type { Work } from "./work.js";

/** A fact, with a number that is the same for all facts of one reply that say the same. */
export interface Known {
  fact: unknown;
  id: number;
}

/** The comparisons that each fact of a key costs. They also bound the memory that keys take. */
export const KEY_COST = 10;
/** To search a state, and to keep its solution, costs as much as so many copies of it. */
const SEARCH_COST = 20;

/** The key of so many facts is quicker to make without a buffer. */
const FEW = 24;
/** Room for the numbers of one key, since a new buffer for each would cost more than the sorting. */
let room = new Uint32Array(0);
let roomBytes = Buffer.from(room.buffer);

/** Equal for equal sets, in any order. */
export function setKey(facts: readonly Known[]): string {
  const { length } = facts;
  if (length <= FEW) {
    const ids: number[] = [];
    for (const { id } of facts) {
      let at = ids.length;
      for (; at > 0 && ids[at - 1] > id; at--) ids[at] = ids[at - 1];
      ids[at] = id;
    }
    // The mark keeps it apart from the keys below, which have only Latin-1 characters.
    if (length > 0 && ids[length - 1] < 0x10000) return String.fromCharCode(0x100, ...ids);
  }
  if (length > room.length) {
    room = new Uint32Array(2 * length);
    roomBytes = Buffer.from(room.buffer);
  }
  for (let at = 0; at < length; at++) room[at] = facts[at].id;
  if (length > 1) room.subarray(0, length).sort();
  return roomBytes.toString("latin1", 0, length * room.BYTES_PER_ELEMENT);
}

export class Solutions {
  private readonly puzzle: Puzzle;
  private readonly ofState = new Map<string, Solved>();
  private readonly ofSet = new Map<string, boolean | null>();
  private ofStart: Solved | undefined;
  /** The latest solution found, which often agrees with the next claim too. */
  private witness: unknown;
  /** The facts of the latest question, each with the state after it. The next question mostly starts with the same. */
  private readonly trail: { known: Known; state: unknown; isOpen: boolean }[] = [];
  private statesLeft = 0;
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
      this.statesLeft = LIMITS.claimBranches;
      found = this.search(...this.settleStart(facts));
      this.ofSet.set(key, found);
    }
    return found;
  }

  /** Whether facts that some solution agrees with leave nothing of it unsaid. */
  areComplete(facts: readonly Known[]): boolean {
    let [state, open] = this.settleStart(facts);
    open = open.filter(({ fact }) => this.claiming.places(fact));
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
    for (const known of facts) if (!this.claiming.holds(this.puzzle, known.fact, state)) return known;
    return undefined;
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
    this.work.comparisons += facts.length;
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

  private settleStart(facts: readonly Known[]): [state: unknown, open: Known[]] {
    if (facts.length <= 1) return this.settle(this.start, facts);
    const { trail } = this;
    const open: Known[] = [];
    let state = this.start;
    for (let at = 0; at < facts.length; at++) {
      const known = facts[at];
      if (at >= trail.length || trail[at].known.id !== known.id) {
        const [next, unmet] = this.settle(state, [known]);
        trail.length = at;
        trail.push({ known, state: next, isOpen: unmet.length > 0 });
      }
      state = trail[at].state;
      if (trail[at].isOpen) open.push(known);
    }
    return [state, open];
  }

  private solve(state: unknown): Solved {
    const text = this.puzzle.format(state);
    let solved = this.ofState.get(text);
    if (!solved) {
      this.work.searches++;
      this.work.comparisons += SEARCH_COST * this.stateCost;
      solved = this.position.examine(state);
      this.ofState.set(text, solved);
    }
    return solved;
  }

  private search(state: unknown, open: readonly Known[]): boolean | null {
    const { claiming, puzzle } = this;
    if (this.work.isSpent || this.statesLeft-- <= 0) return null;
    if (puzzle.fault(state)) return false;
    const { solvable, solution } = this.solve(state);
    if (!solvable) return solvable;
    this.work.comparisons += open.length;
    let tightest: { failed: Known; ways: unknown[] } | undefined;
    for (const failed of open) {
      if (claiming.holds(puzzle, failed.fact, solution)) continue;
      const ways = this.ways(failed.fact, state).filter((way) => !puzzle.fault(way));
      if (ways.length === 0) return false;
      if (!tightest || ways.length < tightest.ways.length) tightest = { failed, ways };
    }
    if (!tightest) {
      this.witness = solution;
      return true;
    }
    const others = open.filter((known) => known !== tightest.failed);
    let found: boolean | null = false;
    for (const way of tightest.ways) {
      const below = this.search(...this.settle(way, others));
      if (below) return true;
      if (below === null) found = null;
      if (this.statesLeft <= 0) return null;
    }
    return found;
  }
}
