/** What the plain solver of chains shares: small readers, and the operations that steps spell out. */
import { range } from "../random.js";

export const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];
export const HUNDRED = range(100);
export const ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth"];

/** A step's inputs, which stand in its text as N, W and P, and the people in the order of their seats. */
export interface Inputs {
  n: number;
  w: string;
  p: string;
  people: string[];
}

export type Result = number | string;
/** A whole step's wording, and how to work it from the parts that the pattern captures. */
export type Reading = [RegExp, (parts: string[], inputs: Inputs) => Result];

export const mod = (value: number, size: number) => ((value % size) + size) % size;
export const numbersIn = (text: string) => (text.match(/\d+/g) ?? []).map(Number);
export const itemsOf = (list: string) => list.split(/, | and /);
export const letterValue = (letter: string) => Number.parseInt(letter, 36) - 9;
export const shift = (letter: string, by: number) => LETTERS[mod(letterValue(letter) - 1 + by, 26)];
export const twoDigits = (number: number) => [...String(number).padStart(2, "0")].map(Number);
export const between = (low: number, high: number) => range(high - low + 1).map((index) => low + index);

export function forward(person: string, seats: number, people: string[]): string {
  return people[mod(people.indexOf(person) + seats, people.length)];
}

/** Throws unless everything that fits gives one and the same result. */
export function only<T>(results: T[]): T {
  const distinct = new Set(results);
  if (distinct.size !== 1) throw new Error(`${distinct.size} results fit`);
  return results[0];
}

export function keyOf(phrase: string, { n, w, p, people }: Inputs): number {
  if (phrase === "N") return n;
  if (phrase === "the last digit of N") return n % 10;
  if (phrase === "the seat number of P") return people.indexOf(p) + 1;
  const [, ordinal] = /^the value of the (\w+) letter of W$/.exec(phrase) as string[];
  return letterValue(w[ORDINALS.indexOf(ordinal)]);
}

function numberOperation(text: string): (number: number) => number {
  const [amount] = numbersIn(text);
  if (text === `add ${amount}`) return (number) => number + amount;
  if (text === `subtract ${amount}`) return (number) => number - amount;
  if (text === `multiply by ${amount}`) return (number) => number * amount;
  if (text.startsWith("swap its two digits")) return (number) => Number(twoDigits(number).reverse().join(""));
  throw new Error(`unknown operation: ${text}`);
}

export function numberProcess(text: string): (number: number) => number {
  const operations = text.split(", then ").map(numberOperation);
  return (start) => operations.reduce((number, operation) => mod(operation(number), 100), start);
}

function wordOperation(text: string): (letters: string[]) => string[] {
  const [first, second] = text
    .split(" ")
    .filter((word) => ORDINALS.includes(word))
    .map((word) => ORDINALS.indexOf(word));
  if (text === "reverse the order of the letters") return (letters) => letters.toReversed();
  if (text === "move the first letter to the end") return (letters) => [...letters.slice(1), letters[0]];
  if (text.startsWith("replace each letter by its opposite"))
    return (letters) => letters.map((one) => LETTERS[26 - letterValue(one)]);
  if (text.startsWith("swap the"))
    return (letters) => letters.with(first, letters[second]).with(second, letters[first]);
  const [, which, way, amount] = /^shift (every|the \w+) letter (forward|back) by (\d+)$/.exec(
    text,
  ) as string[];
  const by = way === "forward" ? Number(amount) : -Number(amount);
  return (letters) =>
    letters.map((letter, at) => (which === "every" || at === first ? shift(letter, by) : letter));
}

export function wordProcess(text: string): (word: string) => string {
  const operations = text.split(", then ").map(wordOperation);
  return (word) => operations.reduce((letters, operation) => operation(letters), [...word]).join("");
}

/**
 * The one word that a change turns into `outcome`, for a change that treats each letter on its own. Trying each
 * letter at each place shows which place it ends in, and which letter gives the outcome's there.
 */
export function causeOf(outcome: string, change: (word: string) => string): string {
  const blank = [..."a".repeat(outcome.length)];
  const cause = blank.map((_, place) => {
    const tried = LETTERS.map((letter) => change(blank.with(place, letter).join("")));
    const end = only(range(outcome.length).filter((at) => tried[0][at] !== tried[1][at]));
    return only(LETTERS.filter((_, index) => tried[index][end] === outcome[end]));
  });
  return only([cause.join("")].filter((word) => change(word) === outcome));
}
