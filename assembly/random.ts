import { Table } from "./table";

const GOLDEN_GAMMA: u64 = 0x9e3779b97f4a7c15;

/** SplitMix64's finaliser. Fingerprints use it, so it can never change. */
export function mix(value: u64): u64 {
  let bits = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

/** A hash of two values in order. */
export function combine(first: u64, second: u64): u64 {
  return inline.always(mix(first * GOLDEN_GAMMA + second + GOLDEN_GAMMA));
}

/** SplitMix64 (Steele, Lea and Flood, 2014). */
@unmanaged
export class Random {
  state: u64 = 0;

  /** Starts the stream that this key gives for one purpose and index. */
  seed(key: u64, purpose: u64, index: u64): void {
    this.state = combine(combine(mix(key), purpose), index);
  }

  @inline next(): u64 {
    const state = this.state + GOLDEN_GAMMA;
    this.state = state;
    return inline.always(mix(state));
  }

  @inline below(bound: i32): i32 {
    return <i32>(((this.next() >> 32) * <u64>bound) >> 32);
  }

  /** The position of one of the set bits of a non-zero mask. */
  pickBit(mask: u64): i32 {
    let rest = mask;
    for (let skip = this.below(<i32>popcnt(mask)); skip > 0; skip--) rest &= rest - 1;
    return <i32>ctz(rest);
  }

  shuffle(items: Table<i32>, start: i32, end: i32): void {
    for (let last = end - 1; last > start; last--) {
      const other = start + this.below(last - start + 1);
      const item = items.get(last);
      items.set(last, items.get(other));
      items.set(other, item);
    }
  }
}

/** Drives every choice that a sampler makes for one problem. */
export const sampleRandom = changetype<Random>(memory.data(8, 8));

/** The number of ways to choose, exact while it is below 2^53 / `total`. */
export function binomial(total: i32, chosen: i32): f64 {
  if (chosen < 0 || chosen > total) return 0;
  const steps = min(chosen, total - chosen);
  let ways: f64 = 1;
  for (let step = 1; step <= steps && ways < Infinity; step++)
    ways = (ways * <f64>(total - steps + step)) / <f64>step;
  return ways;
}

/** Goes through a row of items and takes a fixed number of them: the subset of a given rank, or a random one. */
@unmanaged
export class Subset {
  itemsLeft: i32 = 0;
  wanted: i32 = 0;
  /** Negative for a random subset. */
  rank: i32 = 0;

  begin(items: i32, wanted: i32, rank: i32): void {
    this.itemsLeft = items;
    this.wanted = wanted;
    this.rank = rank;
  }

  @inline takesNext(random: Random): bool {
    const taken = this.rank < 0 ? random.below(this.itemsLeft) < this.wanted : this.rankTakesNext();
    this.itemsLeft--;
    this.wanted -= i32(taken);
    return taken;
  }

  private rankTakesNext(): bool {
    const subsetsWithNext = <i32>binomial(this.itemsLeft - 1, this.wanted - 1);
    if (this.rank < subsetsWithNext) return true;
    this.rank -= subsetsWithNext;
    return false;
  }
}

export const subset = changetype<Subset>(memory.data(offsetof<Subset>(), 8));
