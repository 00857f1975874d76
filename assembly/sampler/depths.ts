import { sampleRandom } from "../random";

/** One visit in this many goes to any depth, so that no fruitful one stays out of reach. */
const ANYWHERE_ODDS: i32 = 8;

/** Chooses the depths of a problem's visits: at first evenly, and then near those that have given pairs. */
@unmanaged
export class Depths {
  private static least: i32 = 0;
  private static most: i32 = 0;
  private static leastFruitful: i32 = 0;
  private static mostFruitful: i32 = 0;

  static begin(least: i32, most: i32): void {
    Depths.least = least;
    Depths.most = most;
    Depths.leastFruitful = i32.MAX_VALUE;
    Depths.mostFruitful = 0;
  }

  static addFruitful(depth: i32): void {
    Depths.leastFruitful = min(Depths.leastFruitful, depth);
    Depths.mostFruitful = max(Depths.mostFruitful, depth);
  }

  static draw(): i32 {
    if (Depths.mostFruitful === 0 || sampleRandom.below(ANYWHERE_ODDS) === 0)
      return Depths.least + sampleRandom.below(Depths.most - Depths.least + 1);
    const margin = 1 + (Depths.most - Depths.least) / 10;
    const least = max(Depths.least, Depths.leastFruitful - margin);
    const count = min(Depths.most, Depths.mostFruitful + margin) - least + 1;
    // The mean of two draws, since the middle of the range gives the most pairs.
    return least + ((sampleRandom.below(count) + sampleRandom.below(count) + sampleRandom.below(2)) >> 1);
  }
}
