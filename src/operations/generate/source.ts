/** Draws problems that fit a plan, and leaves each in the kernel. */

import { counted } from "../../counts.js";
import { FinestepError } from "../../errors.js";
import type { Kernel } from "../../kernel/kernel.js";
import { kindNamed, requireSearch } from "../../kinds/registry.js";
import { admits, filtersAny } from "./filter.js";
import type { Filter, Plan, PlannedShare } from "./plan.js";
import { isSmallSpace } from "./plan.js";

/** For each difficulty, among how many problems the one of least (negative) or most effort is taken. */
const RIVALS = [-4, -2, 1, 3, 8];
/** In the kernel's units of about a nanosecond. A search for one fit problem or pair gives up after this. */
const MAX_WORK = 3e9;
/** It first tries at least so many, since one large problem may take all that work. */
const MIN_TRIES = 24;
/** What a candidate costs at least, however little the kernel counts. */
const CANDIDATE_WORK = 4000;
const RANDOM = -1;
const STREAMS_PER_BLOCK = 16;

/** Counts work alike on every machine, so that giving up is reproducible. */
export class WorkBudget {
  tries = 0;
  private since = 0;

  /** `scale` multiplies the usual limits. */
  constructor(
    private readonly kernel: Kernel,
    private scale = 1,
  ) {
    this.renew(scale);
  }

  renew(scale: number): void {
    this.scale = scale;
    this.since = this.kernel.work;
    this.tries = 0;
  }

  allowsAnother(): boolean {
    const work = this.kernel.work - this.since + ++this.tries * CANDIDATE_WORK;
    return work < this.scale * MAX_WORK || this.tries <= Math.max(1, this.scale) * MIN_TRIES;
  }
}

/** The random stream of one kind's share in a block, or in the whole stage for block -1. */
export function streamOf(block: number, share: number): number {
  return (block + 1) * STREAMS_PER_BLOCK + share;
}

/** A search that stops early proves nothing, and its message must not claim more. */
export function gaveUp(kind: string, sought: string, tries: number): FinestepError {
  return new FinestepError(
    "no_problem",
    `${kind}: gave up after ${counted(tries, "attempt")} to find ${sought}; there may be none, or very few, so loosen the options`,
  );
}

/** The problems of one kind in one run. A thread keeps it between tasks, for the sake of its deck. */
export class ProblemSource {
  readonly space: number;
  private readonly kernelId: number;
  private readonly filter: Filter;
  /** The ranks of the fit problems of a small space, in the seeded order, as far as they were needed. */
  private readonly deck: number[] = [];
  /** A shuffle under way. A slot holds its rank plus one, or zero while that is still its own place. */
  private shuffled: Int32Array | undefined;
  private dealt = 0;

  constructor(
    private readonly kernel: Kernel,
    private readonly plan: Plan,
    private readonly index: number,
  ) {
    this.kernelId = requireSearch(kindNamed(this.kind)).kernelId;
    this.filter = { split: this.share.split, excluded: plan.excluded };
    this.select();
    this.space = kernel.space();
  }

  get share(): PlannedShare {
    return this.plan.shares[this.index];
  }

  get kind(): string {
    return this.share.kind;
  }

  get isSmall(): boolean {
    return isSmallSpace(this.space);
  }

  /** All of them only once a position past the last has been asked for. */
  get deckSize(): number {
    return this.deck.length;
  }

  /** Turns the kernel to this kind and its sizes. */
  select(): void {
    this.kernel.select(this.kernelId, this.share.sizes);
  }

  stream(block: number): number {
    return streamOf(block, this.index);
  }

  /** Gives a function that loads the block's next random problem. */
  randomProblems(block: number): () => void {
    const stream = this.stream(block);
    let tickets = 0;
    const make = (ticket: number): boolean => this.make(RANDOM, stream, ticket);
    return () => {
      const winner = this.tournament(() => tickets++, make);
      if (winner !== tickets - 1) make(winner as number);
    };
  }

  /**
   * Loads the problem at a position of the deck, which starts over at its end. Gives the laps before it. A loaded
   * problem joins the deck only if `isUsable`, which must be the same test throughout a run.
   */
  loadFromDeck(position: number, isUsable?: () => boolean): number {
    while (this.deck.length <= position && this.dealt < this.space) this.extendDeck(isUsable);
    if (this.deck.length === 0) {
      const { split } = this.share;
      const cause = split
        ? `none of this size is in the split ${split}; try --split all`
        : "none is left of this size";
      throw new FinestepError("no_problem", `no ${this.kind} problem meets these options: ${cause}`);
    }
    this.makeRanked(this.deck[position % this.deck.length]);
    return Math.floor(position / this.deck.length);
  }

  private extendDeck(isUsable?: () => boolean): void {
    const winner = this.tournament(
      () => this.dealRank(),
      (rank) => this.makeRanked(rank),
    );
    if (winner === undefined) this.dealt = this.space;
    else if (!isUsable || (this.makeRanked(winner) && isUsable())) this.deck.push(winner);
  }

  private dealRank(): number | undefined {
    if (this.dealt >= this.space) return undefined;
    this.shuffled ??= new Int32Array(this.space);
    const place = this.dealt++;
    const other = place + this.kernel.draw(this.plan.key, this.stream(-1), place, this.space - place);
    const rank = (this.shuffled[other] || other + 1) - 1;
    this.shuffled[other] = this.shuffled[place] || place + 1;
    return rank;
  }

  private makeRanked(rank: number): boolean {
    return this.make(rank, this.stream(-1), rank);
  }

  private make(rank: number, stream: number, index: number): boolean {
    return this.kernel.generate(rank, this.plan.key, stream, index);
  }

  /** The ticket of the problem whose measured effort best suits the difficulty, among a few fit ones. Nothing once `deal` has none left. */
  private tournament(deal: () => number | undefined, make: (ticket: number) => boolean): number | undefined {
    const rivals = RIVALS[this.plan.difficulty - 1];
    const work = new WorkBudget(this.kernel);
    let winner: number | undefined;
    let best = -Infinity;
    for (let met = 0; met < Math.abs(rivals); ) {
      if (!work.allowsAnother()) {
        if (winner !== undefined) break;
        throw gaveUp(this.kind, "a problem that meets these options", work.tries);
      }
      const ticket = deal();
      if (ticket === undefined) break;
      if (!make(ticket) || !this.passesFilter()) continue;
      if (rivals === 1) return ticket;
      met++;
      const score = this.kernel.effort() * rivals;
      if (score > best) [winner, best] = [ticket, score];
    }
    return winner;
  }

  private passesFilter(): boolean {
    return !filtersAny(this.filter) || admits(this.filter, this.kernel.fingerprint());
  }
}
