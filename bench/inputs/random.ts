import seedrandom from "seedrandom";

export class Random {
  private readonly next: () => number;

  constructor(...seed: (string | number)[]) {
    this.next = seedrandom.alea(seed.join("/"));
  }

  below(bound: number): number {
    return Math.floor(this.next() * bound);
  }

  /** The numbers below `length`, in a random order. */
  permutation(length: number): number[] {
    const order: number[] = [];
    for (let value = 0; value < length; value++) {
      const place = this.below(value + 1);
      order.push(place < value ? order[place] : value);
      order[place] = value;
    }
    return order;
  }
}
