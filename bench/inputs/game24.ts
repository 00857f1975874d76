import { Random } from "./random.js";

const HIGHEST_CARD = 13;

export function randomHands(count: number, cards: number, seed: number): string[] {
  const random = new Random("hands", seed);
  const card = (): number => 1 + random.below(HIGHEST_CARD);
  return Array.from({ length: count }, () => Array.from({ length: cards }, card).join(" "));
}
