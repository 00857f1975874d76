/** Draws problems that fit a plan, and leaves each in the kernel. */

import { FinestepError } from "../../errors.js";
import type { Kernel } from "../../kernel/kernel.js";
import { kindNamed, requireSearch } from "../../kinds/registry.js";
import { admits, filtersAny } from "./filter.js";
import type { Plan } from "./plan.js";

/** For each difficulty, among how many problems the one of least (negative) or most effort is taken. */
const RIVALS = [-4, -2, 1, 3, 8];
/** A space up to this size is gone through in one seeded order, so that nothing repeats until it is used up. */
const SMALL_SPACE = 2 ** 22;
/** In the kernel's units of about a nanosecond. A search for one fit problem ends after this. */
const MAX_WORK = 3e9;
/** What a candidate costs at least, however little the kernel counts. */
const CANDIDATE_WORK = 4000;
const RANDOM = -1;
const STREAMS_PER_BLOCK = 16;

/** Counts work alike on every machine, so that giving up is reproducible. */
export class WorkBudget {
  private since = 0;
  private tries = 0;

  constructor(private readonly kernel: Kernel) {
    this.renew();
  }

  renew(): void {
    this.since = this.kernel.work;
    this.tries = 0;
  }

  allowsAnother(): boolean {
    return this.kernel.work - this.since + ++this.tries * CANDIDATE_WORK < MAX_WORK;
  }
}

/** The random stream of one kind's share in a block, or in the whole stage for block -1. */
export function streamOf(block: number, share: number): number {
  return (block + 1) * STREAMS_PER_BLOCK + share;
}

export function noProblem(kind: string, cause: string): FinestepError {
  return new FinestepError("no_problem", `no ${kind} problem meets these options: ${cause}`);
}

/** The problems of one kind in one run. A thread keeps it between tasks, for the sake of its deck. */
export class ProblemSource {
  readonly space: number;
  private readonly kernelId: number;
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
    this.select();
    this.space = kernel.space();
  }

  get kind(): string {
    return this.plan.shares[this.index].kind;
  }

  get isSmall(): boolean {
    return this.space > 0 && this.space <= SMALL_SPACE;
  }

  /** All of them only once a position past the last has been asked for. */
  get deckSize(): number {
    return this.deck.length;
  }

  /** Turns the kernel to this kind and its sizes. */
  select(): void {
    this.kernel.select(this.kernelId, this.plan.shares[this.index].sizes);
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
      if (winner === undefined) throw noProblem(this.kind, "none was found in a long search");
      if (winner !== tickets - 1) make(winner);
    };
  }

  /** Loads the problem at a position of the deck, which starts over at its end. Gives the laps before it. */
  loadFromDeck(position: number): number {
    while (this.deck.length <= position && this.dealt < this.space) this.extendDeck();
    if (this.deck.length === 0) throw noProblem(this.kind, "none is left of this size");
    this.makeRanked(this.deck[position % this.deck.length]);
    return Math.floor(position / this.deck.length);
  }

  private extendDeck(): void {
    const winner = this.tournament(
      () => this.dealRank(),
      (rank) => this.makeRanked(rank),
    );
    if (winner === undefined) this.dealt = this.space;
    else this.deck.push(winner);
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

  /** The ticket of the problem whose measured effort best suits the difficulty, among a few fit ones. */
  private tournament(deal: () => number | undefined, make: (ticket: number) => boolean): number | undefined {
    const rivals = RIVALS[this.plan.difficulty - 1];
    const work = new WorkBudget(this.kernel);
    let winner: number | undefined;
    let best = -Infinity;
    for (let met = 0; met < Math.abs(rivals) && work.allowsAnother(); ) {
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
    return !filtersAny(this.plan) || admits(this.plan, this.kernel.fingerprint());
  }
}
