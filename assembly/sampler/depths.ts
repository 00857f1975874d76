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
    let least = Depths.least;
    let most = Depths.most;
    if (Depths.mostFruitful > 0 && sampleRandom.below(ANYWHERE_ODDS) > 0) {
      const margin = 1 + (most - least) / 10;
      least = max(least, Depths.leastFruitful - margin);
      most = min(most, Depths.mostFruitful + margin);
    }
    return least + sampleRandom.below(most - least + 1);
  }
}
