// The pair under way, what is asked of it, and the steps that all parts of the sampler take.
import { MAX_HORIZON, MAX_LOOKAHEAD, NO_MOVE, Param, param } from "../abi";
import { sampleRandom } from "../random";
import { MAX_CHILDREN, moveList } from "../search/rules";
import { Search } from "../search/search";
import { Table } from "../table";
import { SamplerRules } from "./rules";

@unmanaged
export class Wanted {
  static minLookahead: i32 = 0;
  static maxLookahead: i32 = 0;
  static treeOrder: bool = false;
  static deadChild: bool = false;
  /** The most that the features of two states that look alike may differ by. */
  static gap: i32 = 0;
  /** A visit stops searching once so many searches have found no dead end, since its fork is then too shallow. */
  static misses: i32 = 0;
  static searchBudget: i64 = 0;
  static horizonBudget: i64 = 0;

  static read(): void {
    Wanted.minLookahead = <i32>param(Param.MinLookahead);
    Wanted.maxLookahead = <i32>param(Param.MaxLookahead);
    Wanted.treeOrder = param(Param.TreeOrder) !== 0;
    Wanted.deadChild = param(Param.DeadChild) !== 0;
  }

  @inline static allowsLookahead(lookahead: i32): bool {
    const counted = min(lookahead, MAX_LOOKAHEAD);
    return counted >= Wanted.minLookahead && counted <= Wanted.maxLookahead;
  }

  /** An unknown horizon passes only where every horizon would. */
  static allowsHorizon(horizon: i32): bool {
    const least = <i32>param(Param.MinHorizon);
    const most = <i32>param(Param.MaxHorizon);
    return horizon < 0 ? least === 0 && most >= MAX_HORIZON : horizon >= least && horizon <= most;
  }
}

@unmanaged
export class Pair {
  /** The depth of the last node that both states come from. */
  static fork: i32 = 0;
  static depth: i32 = 0;
  /** The moves from the fork, and then the move that both sides make next, if any. */
  static toSolvable: i32 = NO_MOVE;
  static toDead: i32 = NO_MOVE;
  static onward: i32 = NO_MOVE;
  /** The moves to each state's dead child. */
  static fromSolvable: i32 = NO_MOVE;
  static fromDead: i32 = NO_MOVE;
  static horizon: i32 = 0;
  static lookahead: i32 = 0;
}

export const MOVES_BYTES: i32 = (MAX_CHILDREN + 1) * 4;

/** A set of moves to draw from. Its count lies before them. */
@unmanaged
export class Moves {
  count: i32 = 0;

  @inline get items(): Table<i32> {
    return changetype<Table<i32>>(changetype<usize>(this) + 4);
  }

  @inline add(move: i32): void {
    this.items.set(this.count++, move);
  }

  /** Becomes the first `count` moves of `moveList`. */
  copyListed(count: i32): void {
    this.items.copyFrom(moveList, count);
    this.count = count;
  }

  has(move: i32): bool {
    for (let index = 0; index < this.count; index++) if (this.items.get(index) === move) return true;
    return false;
  }

  pick(): i32 {
    return this.items.get(sampleRandom.below(this.count));
  }

  /** Takes out one at random. */
  @inline draw(): i32 {
    const index = sampleRandom.below(this.count);
    const move = this.items.get(index);
    this.items.set(index, this.items.get(--this.count));
    return move;
  }
}

/** Plays a move, in the defined tree too if states must be its nodes. */
export function enter<R extends SamplerRules>(rules: R, depth: i32, move: i32): void {
  if (Wanted.treeOrder) rules.play(depth, move);
  rules.advance(depth, move);
}

/** Builds one of the pair's states, by its move from the fork. */
export function reachSide<R extends SamplerRules>(rules: R, move: i32): void {
  enter<R>(rules, Pair.fork, move);
  if (Pair.onward !== NO_MOVE) enter<R>(rules, Pair.fork + 1, Pair.onward);
}

/** Puts in `moveList` the moves that may lead to a state of a pair, and gives their number. */
export function listMoves<R extends SamplerRules>(rules: R, depth: i32, rounds: i32): i32 {
  if (!Wanted.treeOrder) return rules.listOpenMoves(depth, rounds);
  let count = 0;
  rules.open(depth);
  for (let move = rules.next(depth); move !== NO_MOVE && count < MAX_CHILDREN; move = rules.next(depth))
    moveList.set(count++, move);
  return count;
}

/** Gives a node's lookahead, and counts the work. */
export function measure<R extends SamplerRules>(rules: R, depth: i32): i32 {
  const lookahead = rules.lookahead(depth);
  Search.work += ((lookahead % MAX_LOOKAHEAD) + 2) * rules.roundCost();
  return lookahead;
}

@unmanaged
export class Features {
  /** Sums the differences between two nodes' features. */
  @inline static gap(first: v128, second: v128): i32 {
    const fours = i32x4.extadd_pairwise_i16x8_u(i16x8.abs(i16x8.sub(first, second)));
    const twos = i64x2.extract_lane(fours, 0) + i64x2.extract_lane(fours, 1);
    return <i32>(twos + (twos >> 32));
  }
}
