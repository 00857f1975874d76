/** Reversible operations on a number or a word, which deduction applies and abduction undoes. */

import { range } from "../lists.js";
import type { Choices } from "./choices.js";
import { joined, ORDINALS } from "./family.js";
import { ALPHABET, letterValue, NUMBERS, rearranged, shifted, wrap } from "./state.js";

export interface Operation<Item> {
  text(): string;
  forward(item: Item): Item;
  backward(item: Item): Item;
}

/** Each pair is a multiplier and its inverse modulo 100. */
const MULTIPLIERS = [
  [3, 67],
  [7, 43],
  [9, 89],
  [11, 91],
  [13, 77],
];

function ownInverse<Item>(text: () => string, change: (item: Item) => Item): Operation<Item> {
  return { text, forward: change, backward: change };
}

function addition(choices: Choices): Operation<number> {
  const amount = choices.flag() ? choices.amount() : -choices.amount();
  return {
    text: () => (amount > 0 ? `add ${amount}` : `subtract ${-amount}`),
    forward: (number) => wrap(number + amount, NUMBERS),
    backward: (number) => wrap(number - amount, NUMBERS),
  };
}

export function swappedDigits(number: number): number {
  return (number % 10) * 10 + Math.floor(number / 10);
}

function scrambling(choices: Choices): Operation<number> {
  const choice = choices.between(0, choices.level);
  if (choice === 0)
    return ownInverse(() => "swap its two digits (with a leading 0 if it is below 10)", swappedDigits);
  const [multiplier, inverse] = MULTIPLIERS[choice - 1];
  return {
    text: () => `multiply by ${multiplier}`,
    forward: (number) => (number * multiplier) % NUMBERS,
    backward: (number) => (number * inverse) % NUMBERS,
  };
}

function mirrored(word: string): string {
  return shifted(word, (place) => ALPHABET.length + 1 - 2 * letterValue(word, place));
}

export function substitution(choices: Choices): Operation<string> {
  const choice = choices.between(0, choices.byLevel(1, 1, 2, 2, 2));
  if (choice === 2)
    return ownInverse(
      () => "replace each letter by its opposite in the alphabet (a by z, b by y, c by x and so on)",
      mirrored,
    );
  const only = choice === 1 ? choices.between(0, choices.letters - 1) : undefined;
  const amount = choices.between(1, choices.byLevel(2, 3, 5, 9, 12)) * (choices.flag() ? 1 : -1);
  const by = (signed: number) => (word: string) =>
    shifted(word, (place) => (only === undefined || place === only ? signed : 0));
  return {
    text: () =>
      `shift ${only === undefined ? "every" : `the ${ORDINALS[only]}`} letter ` +
      `${amount > 0 ? "forward" : "back"} by ${Math.abs(amount)}`,
    forward: by(amount),
    backward: by(-amount),
  };
}

export function rearrangement(choices: Choices): Operation<string> {
  const choice = choices.between(0, 2);
  if (choice === 0)
    return ownInverse(
      () => "reverse the order of the letters",
      (word) => rearranged(word, range(word.length).reverse()),
    );
  if (choice === 1) {
    return {
      text: () => "move the first letter to the end",
      forward: (word) => word.slice(1) + word[0],
      backward: (word) => word.slice(-1) + word.slice(0, -1),
    };
  }
  const first = choices.between(0, choices.letters - 2);
  const second = choices.between(first + 1, choices.letters - 1);
  const partner = (place: number): number => (place === first ? second : place === second ? first : place);
  return ownInverse(
    () => `swap the ${ORDINALS[first]} and ${ORDINALS[second]} letters`,
    (word) => rearranged(word, range(word.length).map(partner)),
  );
}

/** Alternates two sorts of operation, since two of one sort in a row could cancel or merge. */
function alternating<Item>(
  choices: Choices,
  count: number,
  sorts: readonly ((choices: Choices) => Operation<Item>)[],
): Operation<Item>[] {
  const first = choices.between(0, 1);
  return range(count).map((index) => sorts[(first + index) % 2](choices));
}

export function numberOperations(choices: Choices): Operation<number>[] {
  return alternating(choices, choices.byLevel(1, 2, 2, 3, 4), [scrambling, addition]);
}

export function wordOperations(choices: Choices): Operation<string>[] {
  return alternating(choices, choices.byLevel(1, 1, 2, 3, 4), [substitution, rearrangement]);
}

export function operationsText(operations: readonly Operation<unknown>[]): string {
  return joined(
    operations.map(({ text }) => text()),
    ", then ",
  );
}

export function applyAll<Item>(operations: readonly Operation<Item>[], item: Item): Item {
  return operations.reduce((current, { forward }) => forward(current), item);
}

export function undoAll<Item>(operations: readonly Operation<Item>[], item: Item): Item {
  return operations.reduceRight((current, { backward }) => backward(current), item);
}

/** Every value on the way: `37 -> 11 -> 18`. */
export function trail<Item>(operations: readonly Operation<Item>[], item: Item): string {
  return range(operations.length + 1)
    .map((count) => applyAll(operations.slice(0, count), item))
    .join(" -> ");
}

export function trailBack<Item>(operations: readonly Operation<Item>[], item: Item): string {
  const values = range(operations.length + 1).map((count) => undoAll(operations.slice(count), item));
  return `undoing from the end gives ${values.reverse().join(" -> ")}`;
}
