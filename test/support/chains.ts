import type { GenerateOptions, Pool } from "../../dist/index.js";
import type { Random } from "../reference/random.js";
import { collect } from "./pool.js";

export interface GymChain {
  question: string;
  answer: string;
  metadata: { steps: { mode: string; answer: string }[]; ground_truth: string };
}

export function gymChains(pool: Pool, options: GenerateOptions): Promise<GymChain[]> {
  return collect(pool.generate({ kind: "chain", format: "reasoning-gym", ...options })) as Promise<never>;
}

/** Another value of the same type: a word has one letter changed, or two swapped. */
export function otherResult(result: number | string, people: string[], random: Random): number | string {
  if (typeof result === "number") return (result + random.pick([1, 10, 99, random.int(1, 99)])) % 100;
  if (people.includes(result)) return random.pick(people.filter((person) => person !== result));
  const [letters, at] = [[...result], random.int(0, result.length - 2)];
  if (random.chance(0.5) && letters[at] !== letters[at + 1])
    return letters.toSpliced(at, 2, letters[at + 1], letters[at]).join("");
  const others = [..."abcdefghijklmnopqrstuvwxyz"].filter((letter) => letter !== letters[at]);
  return letters.with(at, random.pick(others)).join("");
}

export function replyOf(results: readonly string[]): string {
  return [
    ...results.map((result, index) => `Step ${index + 1}: ${result}`),
    `Answer: ${results.at(-1)}`,
  ].join("\n");
}

export const shareOf = <T>(items: T[], test: (item: T) => boolean) =>
  items.filter(test).length / items.length;

export const MODES = ["deduction", "induction", "abduction", "transduction"];
