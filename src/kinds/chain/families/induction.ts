/** Induction: find a rule from examples, then apply it. Each step says which rules are possible, and one fits. */

import { range } from "../../lists.js";
import type { Choices } from "../choices.js";
import { type Family, listed, type Rule, SEAT_KEY, seatsOn, seatWork, sumWork, wrapWork } from "../family.js";
import { swappedDigits } from "../operations.js";
import { NUMBERS, PEOPLE, rearranged, SEATS, shifted } from "../state.js";

/** These are coprime to 10, so they map different digits to different digits. */
const DIGIT_MULTIPLIERS = [1, 3, 7, 9];

function examples<Item>(
  inputs: readonly Item[],
  rule: (input: Item) => Item,
  show: (item: Item) => string,
): string {
  return `It turns ${listed(inputs.map((input) => `${show(input)} into ${show(rule(input))}`))}.`;
}

function quoted(word: string): string {
  return `"${word}"`;
}

function allDiffer(items: readonly unknown[]): boolean {
  return items.every((item, index) => items.indexOf(item) === index);
}

/** Two examples lie a distance apart that shares no factor with 100, which fixes the multiplier. */
function line(choices: Choices): Rule | undefined {
  const most = choices.byLevel(3, 9, 9, 13, 19);
  const multiplier = choices.oneOf([1, 3, 7, 9, 11, 13, 17, 19].filter((one) => one <= most));
  const amount = choices.amount();
  const first = choices.between(0, choices.byLevel(9, 9, 30, 80, 80));
  const gap = choices.oneOf(choices.byLevel([1], [1], [1, 3], [3, 7], [7, 9, 11, 13]));
  const inputs = [first, first + gap, choices.between(0, NUMBERS - 1)];
  if (!allDiffer(inputs)) return undefined;
  const rule = (number: number): number => (number * multiplier + amount) % NUMBERS;
  return {
    writes: "number",
    apply: ({ number }) => rule(number),
    prints: ({ number }) => inputs.includes(number),
    ask: ({ number }) =>
      `A hidden rule multiplies a number by a fixed whole number from 1 to ${most}, then adds a fixed amount, ` +
      `modulo 100. ${examples(inputs, rule, String)} What does it turn ${number} into?`,
    work: ({ number }) =>
      `the examples fit multiplying by ${multiplier} and adding ${amount}, and ` +
      `${number} * ${multiplier} + ${amount} = ${wrapWork(number * multiplier + amount)}`,
  };
}

function withDigits(number: number, swaps: boolean, multiplier: number, tens: number, ones: number): number {
  const read = swaps ? swappedDigits(number) : number;
  return ((Math.floor(read / 10) * multiplier + tens) % 10) * 10 + ((read * multiplier + ones) % 10);
}

function digits(choices: Choices): Rule | undefined {
  const orders = choices.level > 2 ? [false, true] : [false];
  const multipliers = choices.level > 3 ? DIGIT_MULTIPLIERS : [1];
  const [swaps, multiplier] = [choices.oneOf(orders), choices.oneOf(multipliers)];
  const [tens, ones] = [choices.between(1, 9), choices.between(1, 9)];
  const inputs = range(choices.level > 3 ? 3 : 2).map(() => choices.between(10, NUMBERS - 1));
  const rule = (number: number): number => withDigits(number, swaps, multiplier, tens, ones);
  const goal = rule(inputs[0]);
  let fitting = 0;
  for (const order of orders) {
    for (const times of multipliers) {
      // A rival's amounts are those that make it fit the first example.
      const bare = withDigits(inputs[0], order, times, 0, 0);
      const left = 10 + Math.floor(goal / 10) - Math.floor(bare / 10);
      const right = NUMBERS + goal - bare;
      if (inputs.every((input) => withDigits(input, order, times, left, right) === rule(input))) fitting++;
    }
  }
  if (fitting > 1 || !allDiffer(inputs)) return undefined;
  const padded = (number: number): string => (number < 10 ? `0${number}` : `${number}`);
  return {
    writes: "number",
    apply: ({ number }) => rule(number),
    prints: ({ number }) => inputs.includes(number),
    ask: ({ number }) =>
      "A hidden rule works on the two digits of a number (with a leading 0 if it is below 10). " +
      (orders.length > 1 ? "It either always swaps them or never does. " : "") +
      (multipliers.length > 1 ? "Then it multiplies both by one fixed factor, which is 1, 3, 7 or 9. " : "") +
      `${orders.length > 1 ? "Then it" : "It"} adds a fixed amount to each digit (the two amounts may differ), and ` +
      `keeps the last digit of each result. ${examples(inputs, rule, padded)} What does it turn ${number} into?`,
    work: ({ number }) =>
      `the examples fit ${swaps ? "swapping, " : ""}${multiplier > 1 ? `multiplying by ${multiplier}, ` : ""}` +
      `adding ${tens} on the left and ${ones} on the right, and ${padded(number)} -> ${padded(rule(number))}`,
  };
}

function series(choices: Choices): Rule {
  const first = choices.between(1, choices.byLevel(9, 30, 20, 40, 60));
  const gap = choices.between(2, choices.byLevel(5, 12, 6, 9, 15));
  const growth = choices.level > 2 ? choices.between(1, choices.byLevel(0, 0, 2, 4, 7)) : 0;
  const shown = growth ? 4 : 3;
  const term = (index: number): number => first + gap * index + (growth * index * (index - 1)) / 2;
  const wanted = (person: number): number => term(shown + person);
  return {
    writes: "number",
    apply: ({ number, person }) => (number + wanted(person)) % NUMBERS,
    ask: (names) =>
      `In the sequence ${range(shown).map(term).join(", ")}, the gap between neighbouring terms ` +
      `${growth ? "grows by a fixed amount each time" : "is fixed"}. Let k be ${SEAT_KEY.name(names)}. Continue ` +
      `the sequence by k more terms, and add the last of them to ${names.number}, modulo 100. What number results?`,
    work: ({ number, person }) =>
      `k = ${person + 1}, the sequence goes on with ${range(person + 1)
        .map(wanted)
        .join(", ")}, ` + `and ${sumWork(number, wanted(person))}`,
  };
}

function wordRule(
  choices: Choices,
  rule: (word: string) => string,
  allowed: string,
  found: () => string,
): Rule | undefined {
  const inputs = [choices.word(), choices.word()];
  if (!allDiffer(inputs)) return undefined;
  return {
    writes: "word",
    apply: ({ word }) => rule(word),
    prints: ({ word }) => inputs.includes(word),
    ask: ({ word }) =>
      `A hidden rule ${allowed}. ${examples(inputs, rule, quoted)} What does it turn ${word} into?`,
    work: ({ word }) => `the examples fit ${found()}, and ${word} -> ${rule(word)}`,
  };
}

function shuffle(choices: Choices): Rule | undefined {
  const sources = choices.order(choices.letters);
  const most = choices.byLevel(0, 0, 0, 3, 9);
  const shift = most ? choices.between(1, most) : 0;
  return wordRule(
    choices,
    (word) => shifted(rearranged(word, sources), () => shift),
    "rearranges the letters of a word, always by the same pattern of positions" +
      (most ? `, then shifts every letter forward by the same fixed amount from 1 to ${most}` : ""),
    () =>
      `taking the letters in the order ${sources.map((source) => source + 1).join(" ")}${shift ? ` and shifting by ${shift}` : ""}`,
  );
}

function slide(choices: Choices): Rule | undefined {
  const amounts = range(choices.letters).map(() => choices.between(0, choices.byLevel(2, 3, 6, 12, 25)));
  return wordRule(
    choices,
    (word) => shifted(word, (place) => amounts[place % amounts.length]),
    "shifts each letter of a word forward by a fixed amount that depends only on its position",
    () => `shifts of ${listed(amounts)}`,
  );
}

/** Seats fall into groups by their remainder, and each group has one example. */
function hop(choices: Choices): Rule | undefined {
  const groups = choices.byLevel(1, 1, 2, 2, 4);
  const hops = choices
    .order(groups)
    .map((goal, group) => seatsOn(goal - group, groups * choices.between(0, SEATS / groups - 1)));
  const inputs = range(groups).map((group) => group + groups * choices.between(0, SEATS / groups - 1));
  const rule = (person: number): number => seatsOn(person, hops[person % groups]);
  const dependence = choices.byLevel(
    "is the same for all",
    "is the same for all",
    "depends only on whether their seat number is odd or even",
    "depends only on whether their seat number is odd or even",
    "depends only on the remainder of their seat number on division by 4",
  );
  return {
    writes: "person",
    apply: ({ person }) => rule(person),
    prints: ({ person }) => inputs.includes(person),
    ask: ({ person }) =>
      `A hidden rule turns each person into the one who sits some seats forward, by a distance that ${dependence}. ` +
      `${examples(inputs, rule, (one) => PEOPLE[one])} Who does it turn ${person} into?`,
    work: ({ person }) =>
      `${PEOPLE[person]} moves as ${PEOPLE[inputs[person % groups]]} does, and ${seatWork(person, hops[person % groups])}`,
  };
}

function sieve(choices: Choices): Rule | undefined {
  const most = choices.byLevel(5, 7, 9, 13, 19);
  const divisor = choices.between(3, most);
  const inputs = range(3).map(() => choices.between(most + 1, choices.byLevel(30, 50, 99, 99, 99)));
  if (!allDiffer(inputs)) return undefined;
  for (let rival = 2; rival <= most; rival++)
    if (rival !== divisor && inputs.every((input) => input % rival === input % divisor)) return undefined;
  return {
    writes: "person",
    apply: ({ number, person }) => seatsOn(person, number % divisor),
    prints: ({ number }) => inputs.includes(number),
    ask: ({ number, person }) =>
      `A hidden rule turns a number into its remainder on division by a fixed whole number from 2 to ${most}. ` +
      `${examples(inputs, (input) => input % divisor, String)} Let k be what it turns ${number} into. ` +
      `Who sits k seats forward from ${person}?`,
    work: ({ number, person }) =>
      `the examples fit division by ${divisor}, ${number} leaves ${number % divisor}, and ${seatWork(person, number % divisor)}`,
  };
}

export const INDUCTION: Record<string, Family> = { line, digits, series, shuffle, slide, hop, sieve };
