/** The words that start a chain and serve as examples. */

/** No word has a letter twice, or is a shift of its own letters, so one example fixes a rearrangement. */
const LISTS = [
  "ant bat cow dog elm fig gum hat ice jam key log map net owl pig rug sky toy urn van web yak zip",
  "bird cake desk farm gold harp iron jade kite lamp milk nest oven pond quiz rain ship twig unit vase wolf yarn zinc frog",
  "brick cloud dream flute grape horse ivory joker knife lemon mango night ocean piano quilt radio stone tiger uncle vixen whale yacht zebra",
  "anchor bridge candle dragon fabric forest garden hunter island jungle knight locket magnet nickel orchid planet quartz rocket silver throne violet walnut zodiac",
].map((list) => list.split(" "));

/** By difficulty. */
const LETTERS = [3, 4, 4, 5, 6];

export function lettersAt(level: number): number {
  return LETTERS[level - 1];
}

export function wordsAt(level: number): readonly string[] {
  return LISTS[lettersAt(level) - LETTERS[0]];
}
