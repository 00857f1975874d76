/**
 * The choices that make one step. A family asks for them in the same way whether they are drawn or read from a
 * problem's text, so that text is held to exactly what the generator can make.
 */
import { range } from "./state.js";
import { lettersAt, wordsAt } from "./words.js";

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

  /** The numbers below `size` in any order, as one choice. */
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
