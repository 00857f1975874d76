/**
 * The choices that make one step. A family asks for them in the same way whether they are drawn or read from a
 * problem's text, so that text is held to exactly what the generator can make.
 */
import { range } from "../lists.js";

/** No word has a letter twice, or is a shift of its own letters, so one example fixes a rearrangement. */
const LISTS = [
  "ant bat cow dog elm fig gum hat ice jam key log map net owl pig rug sky toy urn van web yak zip",
  "bird cake desk farm gold harp iron jade kite lamp milk nest oven pond quiz rain ship twig unit vase wolf yarn zinc frog",
  "brick cloud dream flute grape horse ivory joker knife lemon mango night ocean piano quilt radio stone tiger uncle vixen whale yacht zebra",
  "anchor bridge candle dragon fabric forest garden hunter island jungle knight locket magnet nickel orchid planet quartz rocket silver throne violet walnut zodiac",
].map((list) => list.split(" "));

/** Each difficulty has one entry. */
const LETTERS = [3, 4, 4, 5, 6];

export function lettersAt(level: number): number {
  return LETTERS[level - 1];
}

export function wordsAt(level: number): readonly string[] {
  return LISTS[lettersAt(level) - LETTERS[0]];
}

export class Choices {
  constructor(
    /** The difficulty, from 1 to 5. */
    readonly level: number,
    /** A whole number from `low` to `high`, both included. */
    readonly between: (low: number, high: number) => number,
  ) {}

  get letters(): number {
    return lettersAt(this.level);
  }

  byLevel<Item>(...items: [Item, Item, Item, Item, Item]): Item {
    return items[this.level - 1];
  }

  oneOf<Item>(items: readonly Item[]): Item {
    return items[this.between(0, items.length - 1)];
  }

  flag(): boolean {
    return this.between(0, 1) === 1;
  }

  word(): string {
    return this.oneOf(wordsAt(this.level));
  }

  /** A number to add or subtract. */
  amount(): number {
    return this.between(2, this.byLevel(9, 20, 50, 98, 98));
  }

  /** Gives a permutation of the numbers below `size`, decoded from a single choice. */
  order(size: number): number[] {
    const items = range(size);
    let orders = 1;
    for (let left = size; left > 1; left--) orders *= left;
    for (let code = this.between(0, orders - 1), left = size; left > 1; left--) {
      const other = code % left;
      code = (code - other) / left;
      const item = items[other];
      items[other] = items[left - 1];
      items[left - 1] = item;
    }
    return items;
  }
}
