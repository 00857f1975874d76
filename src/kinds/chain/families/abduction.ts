/** Abduction: the input is an effect, and the result is the one cause that explains it. */

import { range } from "../../lists.js";
import type { Choices } from "../choices.js";
import {
  DIGIT_KEY,
  type Family,
  joined,
  letterKey,
  listed,
  namesOf,
  ORDINALS,
  type Rule,
  SEAT_KEY,
  seatsOn,
  sumWork,
  wrapWork,
} from "../family.js";
import { numberOperations, operationsText, trailBack, undoAll, wordOperations } from "../operations.js";
import { NUMBERS, PEOPLE, SEATS, type State, shifted, wrap } from "../state.js";

/** Three things that one has or lacks tell eight people apart. */
const CLOTHES = ["hat", "scarf", "coat"];

function uncalc(choices: Choices): Rule {
  const operations = numberOperations(choices);
  return {
    writes: "number",
    apply: ({ number }) => undoAll(operations, number),
    ask: ({ number }) =>
      `A secret number from 0 to 99 went through this, working modulo 100: ${operationsText(operations)}. ` +
      `The outcome was ${number}. What was the secret number?`,
    work: ({ number }) => trailBack(operations, number),
  };
}

/** Each case sends its numbers to a remainder of its own, so just one case explains an outcome. */
function cases(choices: Choices): Rule | undefined {
  // Only a divisor of 100 keeps a remainder through the wrap.
  const divisor = choices.byLevel(2, 2, 2, 4, 5);
  const goals = choices.order(divisor);
  const most = choices.byLevel(4, 9, 24, 15, 18);
  const amounts = goals.map((goal, own) => wrap(goal - own, divisor) + divisor * choices.between(1, most));
  if (amounts.every((amount) => amount === amounts[0])) return undefined;
  const amountFor = (outcome: number): number => amounts[goals.indexOf(outcome % divisor)];
  const rule = (): string =>
    divisor === 2
      ? `adds ${amounts[0]} to an even number and ${amounts[1]} to an odd number`
      : `adds to a number an amount that depends on its remainder on division by ${divisor}: ` +
        listed(amounts.map((amount, remainder) => `${amount} for remainder ${remainder}`));
  return {
    writes: "number",
    apply: ({ number }) => wrap(number - amountFor(number), NUMBERS),
    ask: ({ number }) =>
      `A machine that works modulo 100 ${rule()}. It was given a secret number from 0 to 99, and put out ${number}. ` +
      "What was the secret number?",
    work: ({ number }) =>
      `only adding ${amountFor(number)} gives ${number} from a number of the right remainder, ` +
      `and ${sumWork(number, -amountFor(number))}`,
  };
}

function debt(choices: Choices): Rule {
  const key = choices.flag() ? SEAT_KEY : letterKey(choices);
  const times = choices.between(2, choices.byLevel(2, 3, 5, 9, 15));
  const less = choices.level > 2 ? choices.amount() : 0;
  const change = (state: State): number => times * key.of(state) - less;
  return {
    writes: "number",
    apply: (state) => wrap(state.number - change(state), NUMBERS),
    ask: (names) =>
      `Let k be ${key.name(names)}. A counter that runs modulo 100 went up by ${times} * k` +
      `${less ? `, and then down by ${less}` : ""}. It ended on ${names.number}. What number did it start on?`,
    work: (state) =>
      `k = ${key.of(state)}, and ${state.number}${less ? ` + ${less}` : ""} - ${times} * ${key.of(state)} = ` +
      wrapWork(state.number - change(state)),
  };
}

function unword(choices: Choices): Rule {
  const operations = wordOperations(choices);
  return {
    writes: "word",
    apply: ({ word }) => undoAll(operations, word),
    ask: ({ word }) =>
      `A secret word went through this: ${operationsText(operations)}. The outcome was ${word}. ` +
      "What was the secret word?",
    work: ({ word }) => trailBack(operations, word),
  };
}

function unlock(choices: Choices): Rule {
  const key = choices.flag() ? SEAT_KEY : DIGIT_KEY;
  const places = choices.order(choices.letters).slice(0, choices.level);
  const apply = (state: State): string =>
    shifted(state.word, (at) => (places.includes(at) ? -key.of(state) : 0));
  return {
    writes: "word",
    apply,
    ask: (names) =>
      `Let k be ${key.name(names)}. A faulty printer shifts the ${listed(ORDINALS.filter((_, at) => places.includes(at)))} ` +
      `letter${places.length > 1 ? "s" : ""} of a word forward by k, and prints the rest as it is. ` +
      `It printed ${names.word}. What word was it given?`,
    work: (state) => `k = ${key.of(state)}, and shifting back gives ${state.word} -> ${apply(state)}`,
  };
}

function parcel(choices: Choices): Rule {
  const ring = choices.order(SEATS);
  const passes = choices.byLevel(1, 2, 2, 3, 5);
  const holder = (person: number, later: number): number => ring[seatsOn(ring.indexOf(person), later)];
  return {
    writes: "person",
    apply: ({ person }) => holder(person, -passes),
    ask: ({ person }) =>
      "A parcel is always passed on in the same way: " +
      `${listed(PEOPLE.map((name, giver) => `${name} to ${PEOPLE[holder(giver, 1)]}`))}. ` +
      `After ${passes === 1 ? "1 pass" : `${passes} passes`}, it is with ${person}. Who had it at first?`,
    work: ({ person }) =>
      `going back through the passes gives ${namesOf(range(passes + 1).map((back) => holder(person, -back))).join(" -> ")}`,
  };
}

function suspect(choices: Choices): Rule {
  // A person's outfit has one bit for each of the clothes.
  const outfits = choices.order(SEATS);
  const differences = choices.level > 2 ? choices.between(1, SEATS - 1) : 1 << choices.between(0, 2);
  const negated = choices.level > 3 ? choices.between(1, SEATS - 1) : 0;
  const has = (bits: number, item: number): boolean => ((bits >> item) & 1) === 1;
  const wearers = (item: number, wear: boolean): string =>
    listed(PEOPLE.filter((_, person) => has(outfits[person], item) === wear));
  const outfitText = (bits: number): string =>
    listed(CLOTHES.map((name, item) => `${has(bits, item) ? "a" : "no"} ${name}`));
  return {
    writes: "person",
    apply: ({ person }) => outfits.indexOf(outfits[person] ^ differences),
    ask({ person }) {
      const facts = CLOTHES.map((name, item) =>
        has(negated, item)
          ? `${wearers(item, false)} wear no ${name}, and everybody else wears one.`
          : `${wearers(item, true)} wear a ${name}, and nobody else does.`,
      );
      const clues = CLOTHES.map(
        (name, item) => `${has(differences, item) ? "differ" : "are alike"} in whether they wear a ${name}`,
      );
      return `One of the eight broke a vase. ${joined(facts, " ")} The culprit and ${person} ${listed(clues)}. Who broke the vase?`;
    },
    work: ({ person }) =>
      `${PEOPLE[person]} wears ${outfitText(outfits[person])}, and the culprit ${outfitText(outfits[person] ^ differences)}`,
  };
}

export const ABDUCTION: Record<string, Family> = { uncalc, cases, debt, unword, unlock, parcel, suspect };
