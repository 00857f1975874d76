/** The steps of induction and abduction, worked by trying every rule or cause that they allow. */
import { range } from "../random.js";
import {
  between,
  causeOf,
  forward,
  HUNDRED,
  itemsOf,
  keyOf,
  mod,
  numberProcess,
  numbersIn,
  ORDINALS,
  only,
  type Reading,
  shift,
  wordProcess,
} from "./text.js";

function examplesIn(text: string): string[][] {
  return itemsOf(text.replaceAll('"', "")).map((example) => example.split(" into "));
}

/** What all the rules that fit the examples make of the input. */
function induced(rules: ((number: number) => number)[], examples: string, input: number): number {
  const pairs = examplesIn(examples).map((pair) => pair.map(Number));
  return only(
    rules.filter((rule) => pairs.every(([from, to]) => rule(from) === to)).map((rule) => rule(input)),
  );
}

function numberBehind(outcome: number, change: (number: number) => number): number {
  return only(HUNDRED.filter((number) => mod(change(number), 100) === outcome));
}

export const INDUCTION: Reading[] = [
  [
    /^A hidden rule multiplies a number by a fixed whole number from 1 to (\d+), then adds a fixed amount, modulo 100\. It turns (.*)\. What does it turn N into\?$/,
    ([most, examples], { n }) => {
      const rules = between(1, Number(most)).flatMap((times) =>
        HUNDRED.map((plus) => (x: number) => (x * times + plus) % 100),
      );
      return induced(rules, examples, n);
    },
  ],
  [
    /^A hidden rule works on the two digits of a number \(with a leading 0 if it is below 10\)\. (It either always swaps them or never does\. )?(?:Then it multiplies both by one fixed factor, which is (.*?)\. )?(?:Then it|It) adds a fixed amount to each digit \(the two amounts may differ\), and keeps the last digit of each result\. It turns (.*)\. What does it turn N into\?$/,
    ([maySwap, multipliers = "1", examples], { n }) => {
      const rules = (maySwap ? [false, true] : [false]).flatMap((swaps) =>
        numbersIn(multipliers).flatMap((times) =>
          HUNDRED.map((amounts) => (x: number) => {
            const [left, right] = swaps ? [x % 10, Math.floor(x / 10)] : [Math.floor(x / 10), x % 10];
            return ((left * times + Math.floor(amounts / 10)) % 10) * 10 + ((right * times + amounts) % 10);
          }),
        ),
      );
      return induced(rules, examples, n);
    },
  ],
  [
    /^In the sequence (.*), the gap between neighbouring terms (is fixed|grows by a fixed amount each time)\. Let k be (.*)\. Continue the sequence by k more terms, and add the last of them to N, modulo 100\. What number results\?$/,
    ([shown, pattern, key], inputs) => {
      const gapsOf = (values: number[]) => values.slice(1).map((value, at) => value - values[at]);
      const terms = numbersIn(shown);
      const growth = only([...gapsOf(gapsOf(terms)), ...(pattern === "is fixed" ? [0] : [])]);
      for (const _ of range(keyOf(key, inputs))) {
        const [before, last] = terms.slice(-2);
        terms.push(last + (last - before) + growth);
      }
      return mod(inputs.n + terms[terms.length - 1], 100);
    },
  ],
  [
    /^A hidden rule rearranges the letters of a word, always by the same pattern of positions(?:, then shifts every letter forward by the same fixed amount from 1 to (\d+))?\. It turns (.*)\. What does it turn W into\?$/,
    ([most, examples], { w }) => {
      const pairs = examplesIn(examples);
      const places = range(w.length);
      const results = (most ? between(1, Number(most)) : [0]).flatMap((by) => {
        const sources = places.map((to) =>
          places.filter((from) => pairs.every(([x, y]) => shift(x[from], by) === y[to])),
        );
        return sources.some(({ length }) => length === 0)
          ? []
          : [sources.map((from) => shift(w[only(from)], by)).join("")];
      });
      return only(results);
    },
  ],
  [
    /^A hidden rule shifts each letter of a word forward by a fixed amount that depends only on its position\. It turns (.*)\. What does it turn W into\?$/,
    ([examples], { w }) => {
      const pairs = examplesIn(examples);
      const amountAt = (at: number) =>
        only(range(26).filter((by) => pairs.every(([x, y]) => shift(x[at], by) === y[at])));
      return [...w].map((letter, at) => shift(letter, amountAt(at))).join("");
    },
  ],
  [
    /^A hidden rule turns each person into the one who sits some seats forward, by a distance that (is the same for all|depends only on .*?)\. It turns (.*)\. Who does it turn P into\?$/,
    ([dependence, examples], { p, people }) => {
      const groups = /odd or even/.test(dependence) ? 2 : (numbersIn(dependence)[0] ?? 1);
      const alike = examplesIn(examples).filter(
        ([one]) => (people.indexOf(one) - people.indexOf(p)) % groups === 0,
      );
      return forward(
        p,
        only(range(8).filter((by) => alike.every(([x, y]) => forward(x, by, people) === y))),
        people,
      );
    },
  ],
  [
    /^A hidden rule turns a number into its remainder on division by a fixed whole number from 2 to (\d+)\. It turns (.*)\. Let k be what it turns N into\. Who sits k seats forward from P\?$/,
    ([most, examples], { n, p, people }) =>
      forward(
        p,
        induced(
          between(2, Number(most)).map((divisor) => (x: number) => x % divisor),
          examples,
          n,
        ),
        people,
      ),
  ],
];

export const ABDUCTION: Reading[] = [
  [
    /^A secret number from 0 to 99 went through this, working modulo 100: (.*)\. The outcome was N\. What was the secret number\?$/,
    ([steps], { n }) => numberBehind(n, numberProcess(steps)),
  ],
  [
    /^A machine that works modulo 100 adds (?:(\d+) to an even number and (\d+) to an odd number|to a number an amount that depends on its remainder on division by (\d+): (.*))\. It was given a secret number from 0 to 99, and put out N\. What was the secret number\?$/,
    ([even, odd, divisor, list], { n }) => {
      if (!divisor) return numberBehind(n, (x) => x + Number(x % 2 === 0 ? even : odd));
      const cases = itemsOf(list).map(numbersIn);
      return numberBehind(
        n,
        (x) => x + only(cases.filter(([, remainder]) => x % Number(divisor) === remainder))[0],
      );
    },
  ],
  [
    /^Let k be (.*)\. A counter that runs modulo 100 went up by (\d+) \* k(?:, and then down by (\d+))?\. It ended on N\. What number did it start on\?$/,
    ([key, times, less = "0"], inputs) => {
      const k = keyOf(key, inputs);
      return numberBehind(inputs.n, (x) => x + Number(times) * k - Number(less));
    },
  ],
  [
    /^A secret word went through this: (.*)\. The outcome was W\. What was the secret word\?$/,
    ([steps], { w }) => causeOf(w, wordProcess(steps)),
  ],
  [
    /^Let k be (.*)\. A faulty printer shifts the (.*) letters? of a word forward by k, and prints the rest as it is\. It printed W\. What word was it given\?$/,
    ([key, ordinals], inputs) => {
      const [k, places] = [keyOf(key, inputs), itemsOf(ordinals).map((ordinal) => ORDINALS.indexOf(ordinal))];
      return causeOf(inputs.w, (word) =>
        [...word].map((letter, at) => shift(letter, places.includes(at) ? k : 0)).join(""),
      );
    },
  ],
  [
    /^A parcel is always passed on in the same way: (.*)\. After (\d+) pass(?:es)?, it is with P\. Who had it at first\?$/,
    ([list, passes], { p, people }) => {
      const next = Object.fromEntries(itemsOf(list).map((pass) => pass.split(" to ")));
      return only(
        people.filter((first) => range(Number(passes)).reduce((holder) => next[holder], first) === p),
      );
    },
  ],
  [
    /^One of the eight broke a vase\. (.*) The culprit and P (.*)\. Who broke the vase\?$/,
    ([facts, clues], { p, people }) => {
      const wears = (person: string, item: string) => {
        const fact = `(\\w[^.]*) wear (?:(a) ${item}, and nobody else does|no ${item}, and everybody else wears one)`;
        const [, list, theyDo] = new RegExp(fact).exec(facts) as string[];
        return itemsOf(list).includes(person) === Boolean(theyDo);
      };
      const fits = (person: string, clue: string) => {
        const [, how, item] = /^(differ|are alike) in whether they wear a (\w+)$/.exec(clue) as string[];
        return (wears(person, item) === wears(p, item)) === (how === "are alike");
      };
      return only(people.filter((person) => itemsOf(clues).every((clue) => fits(person, clue))));
    },
  ],
];
