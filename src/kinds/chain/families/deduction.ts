/** Deduction: apply stated rules to a case. */

import { range } from "../../lists.js";
import type { Choices } from "../choices.js";
import {
  type Family,
  joined,
  letterKey,
  listed,
  NUMBER_KEY,
  type Rule,
  seatsOn,
  seatWork,
  sumWork,
  wrapWork,
} from "../family.js";
import {
  applyAll,
  numberOperations,
  operationsText,
  rearrangement,
  substitution,
  trail,
} from "../operations.js";
import { letterValue, NUMBERS, PEOPLE, SEATS, type State, wrap } from "../state.js";

const VOWELS = "aeiou";
const ROLES = ["baker", "diver", "farmer", "hiker", "juggler", "knitter", "painter", "rower", "singer"];

function calc(choices: Choices): Rule {
  const operations = numberOperations(choices);
  return {
    writes: "number",
    apply: ({ number }) => applyAll(operations, number),
    ask: ({ number }) =>
      `Take ${number} and, working modulo 100, ${operationsText(operations)}. What number results?`,
    work: ({ number }) => trail(operations, number),
  };
}

/** Classifies a word's letters. */
function tally(choices: Choices): Rule | undefined {
  const most = choices.byLevel(5, 9, 9, 19, 29);
  const [vowel, early] = [choices.between(1, most), choices.between(1, most)];
  const isSplit = choices.level > 2;
  const late = isSplit ? choices.between(1, most) : early;
  if (vowel === early || (isSplit && (late === early || late === vowel))) return undefined;
  const scores = (word: string): number[] =>
    [...word].map((letter) => (VOWELS.includes(letter) ? vowel : letter <= "m" ? early : late));
  const total = ({ number, word }: State): number => scores(word).reduce((sum, score) => sum + score, number);
  return {
    writes: "number",
    apply: (state) => total(state) % NUMBERS,
    ask: ({ number, word }) =>
      `A vowel (a, e, i, o, u) scores ${vowel}, ` +
      (isSplit ? `any other letter from b to m scores ${early}, ` : "") +
      `and every other letter scores ${late}. Total the scores of all the letters of ${word}. ` +
      `Add the total to ${number}, modulo 100. What number results?`,
    work: (state) =>
      `adding the scores of ${state.word} gives ${[state.number, ...scores(state.word)].join(" + ")} = ${wrapWork(total(state))}`,
  };
}

/** Syllogisms: one line of premises leads to the role that is asked about, and the other rules it out. */
function logic(choices: Choices): Rule {
  const members = choices.order(SEATS).slice(0, SEATS / 2);
  const roles = choices.order(ROLES.length).map((role) => ROLES[role]);
  const depth = choices.byLevel(1, 1, 2, 3, 4);
  const order = choices.order(2 * depth);
  const membersAre = choices.flag();
  const [gain, loss] = [choices.amount(), choices.amount()];
  const [goal, leading, barred] = [
    roles[0],
    roles.slice(1, 1 + depth),
    roles.slice(1 + depth, 1 + 2 * depth),
  ];
  const holds = (person: number): boolean => members.includes(person) === membersAre;
  const premise = (index: number): string => {
    const line = index < depth ? leading : barred;
    const at = index % depth;
    if (at + 1 < depth) return `Every ${line[at]} is a ${line[at + 1]}.`;
    return `${index < depth ? "Every" : "No"} ${line[at]} is a ${goal}.`;
  };
  const change = (person: number): number => (holds(person) ? gain : -loss);
  return {
    writes: "number",
    apply: ({ number, person }) => wrap(number + change(person), NUMBERS),
    ask({ number, person }) {
      const [own, other] = membersAre ? [leading[0], barred[0]] : [barred[0], leading[0]];
      return (
        `${listed(PEOPLE.filter((_, one) => members.includes(one)))} are ${own}s, and the other four are ${other}s. ` +
        `${joined(order.map(premise), " ")} If ${person} is a ${goal}, add ${gain} to ${number}; ` +
        `if not, subtract ${loss} from it. What number results, modulo 100?`
      );
    },
    work: ({ number, person }) =>
      `${PEOPLE[person]} is a ${(holds(person) ? leading : barred).join(", hence a ")}, hence ` +
      `${holds(person) ? "a" : "not a"} ${goal}, and ${sumWork(number, change(person))}`,
  };
}

/** Kinship. Around a ring, neighbours are in turn married and siblings. */
function kin(choices: Choices): Rule {
  const ring = choices.order(SEATS);
  const first = choices.between(0, 1);
  const links = range(choices.byLevel(1, 2, 2, 3, 4)).map((index) => (first + index) % 2);
  const relative = (person: number, link: number): number => {
    const at = ring.indexOf(person);
    return ring[seatsOn(at, at % 2 === link ? 1 : -1)];
  };
  const relation = (link: number): string => (link === 0 ? "spouse" : "sibling");
  const pairs = (link: number): string => {
    let text = "";
    for (let person = 0; person < SEATS; person++) {
      const other = relative(person, link);
      if (person < other) text += `${text && "; "}${PEOPLE[person]} and ${PEOPLE[other]}`;
    }
    return text;
  };
  const reached = (person: number, count: number): number => links.slice(0, count).reduce(relative, person);
  return {
    writes: "person",
    apply: ({ person }) => links.reduce(relative, person),
    ask: ({ person }) =>
      `These are married couples: ${pairs(0)}. These are pairs of siblings: ${pairs(1)}. ` +
      `Who is ${links.reduce((whose, link) => `the ${relation(link)} of ${whose}`, person)}?`,
    work: ({ person }) =>
      listed(
        links.map(
          (link, at) =>
            `${PEOPLE[reached(person, at)]}'s ${relation(link)} is ${PEOPLE[reached(person, at + 1)]}`,
        ),
      ),
  };
}

/** Classifies the number, which chooses what happens to the word. */
function branch(choices: Choices): Rule {
  const bound = choices.between(30, 70);
  const divisor = choices.level > 1 ? choices.between(2, choices.byLevel(2, 3, 4, 5, 7)) : undefined;
  const actionOf = (index: number): ReturnType<typeof substitution>[] =>
    choices.level > 3
      ? [substitution(choices), rearrangement(choices)]
      : [index === 1 ? rearrangement(choices) : substitution(choices)];
  const actions = range(divisor ? 3 : 2).map(actionOf);
  const caseOf = (number: number): number => (divisor && number % divisor === 0 ? 2 : number < bound ? 1 : 0);
  return {
    writes: "word",
    apply: ({ number, word }) => applyAll(actions[caseOf(number)], word),
    ask: ({ number, word }) =>
      `Change ${word} by the first rule that fits ${number}. ` +
      (divisor ? `If that number is divisible by ${divisor}: ${operationsText(actions[2])}. ` : "") +
      `If that number is less than ${bound}: ${operationsText(actions[1])}. ` +
      `Otherwise: ${operationsText(actions[0])}. What word results?`,
    work({ number, word }) {
      const reason = [`at least ${bound}`, `less than ${bound}`, `divisible by ${divisor}`][caseOf(number)];
      const missed = divisor && caseOf(number) < 2 ? `not divisible by ${divisor} and is ` : "";
      return `${number} is ${missed}${reason}, and that rule gives ${trail(actions[caseOf(number)], word)}`;
    },
  };
}

/** Counting out around the table. */
function count(choices: Choices): Rule {
  const key = choices.flag() ? NUMBER_KEY : letterKey(choices);
  const times = choices.oneOf(choices.byLevel([1], [1], [1], [3], [3, 5, 7]));
  const extra = choices.level > 2 ? choices.between(1, SEATS - 1) : 0;
  const seats = (state: State): number => times * key.of(state) + extra;
  return {
    writes: "person",
    apply: (state) => seatsOn(state.person, seats(state)),
    ask: (names) =>
      `Let k be ${key.name(names)}. Who sits ${times > 1 ? `${times} * ` : ""}k${extra ? ` + ${extra}` : ""} ` +
      `seats forward from ${names.person}?`,
    work: (state) => `k = ${key.of(state)}, and ${seatWork(state.person, seats(state))}`,
  };
}

/** The last step. Each letter has its own weight, so that their order counts too. */
export function fold(choices: Choices): Rule {
  const [perNumber, perSeat] = [choices.between(2, 3), choices.between(4, 9)];
  return {
    writes: "number",
    apply({ number, word, person }) {
      let total = perNumber * number + perSeat * (person + 1);
      for (let place = 0; place < word.length; place++) total += (place + 1) * letterValue(word, place);
      return total;
    },
    ask: ({ number, word, person }) =>
      `Multiply the value of each letter of ${word} by its position in that word, and add up the products. ` +
      `Add ${perNumber} times ${number}, and ${perSeat} times the seat number of ${person}. ` +
      "What is the total, in full (not modulo 100)?",
    work({ number, word, person }) {
      const products = range(word.length).map((place) => `${place + 1} * ${letterValue(word, place)}`);
      return `${word}, ${number} and ${PEOPLE[person]} give ${products.join(" + ")} + ${perNumber} * ${number} + ${perSeat} * ${person + 1}`;
    },
  };
}

export const DEDUCTION: Record<string, Family> = { calc, tally, logic, kin, branch, count };
