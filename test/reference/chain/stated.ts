/** The steps of deduction and transduction, whose rules are stated. */
import { range } from "../random.js";
import {
  forward,
  itemsOf,
  keyOf,
  letterValue,
  mod,
  numberProcess,
  numbersIn,
  only,
  type Reading,
  shift,
  wordProcess,
} from "./text.js";

/** People from the lowest measure up, given `Ada 31, Ben 24, ...`. No two may tie. */
function ranked(list: string): string[] {
  const entries = itemsOf(list).map((item) => item.split(" "));
  const sorted = entries.map(([, measure]) => Number(measure)).sort((a, b) => a - b);
  return sorted.map((value) => only(entries.filter(([, measure]) => Number(measure) === value))[0]);
}

export const DEDUCTION: Reading[] = [
  [
    /^Take N and, working modulo 100, (.*)\. What number results\?$/,
    ([steps], { n }) => numberProcess(steps)(n),
  ],
  [
    /^A vowel \(a, e, i, o, u\) scores (\d+), (?:any other letter from b to m scores (\d+), )?and every other letter scores (\d+)\. Total the scores of all the letters of W\. Add the total to N, modulo 100\. What number results\?$/,
    ([vowel, early, other], { n, w }) => {
      const score = (letter: string) =>
        /[aeiou]/.test(letter) ? vowel : early && /[a-m]/.test(letter) ? early : other;
      return mod(
        [...w].reduce((sum, letter) => sum + Number(score(letter)), n),
        100,
      );
    },
  ],
  [
    /^(.*) are (\w+)s, and the other four are (\w+)s\. (.*) If P is a (\w+), add (\d+) to N; if not, subtract (\d+) from it\. What number results, modulo 100\?$/,
    ([members, role, otherRole, premises, asked, gain, loss], { n, p }) => {
      const known = new Set([itemsOf(members).includes(p) ? role : otherRole]);
      const rules = [...premises.matchAll(/(Every|No) (\w+) is a (\w+)\./g)];
      for (const _ of rules)
        for (const [, quantity, from, to] of rules)
          if (known.has(from)) known.add(quantity === "No" ? `no ${to}` : to);
      const proven = only([asked, `no ${asked}`].filter((claim) => known.has(claim)));
      return mod(proven === asked ? n + Number(gain) : n - Number(loss), 100);
    },
  ],
  [
    /^These are married couples: (.*)\. These are pairs of siblings: (.*)\. Who is (.*)P\?$/,
    ([couples, siblings, path], { p }) =>
      (path.match(/spouse|sibling/g) as string[]).reduceRight((person, relation) => {
        const pairs = (relation === "spouse" ? couples : siblings).split("; ").map(itemsOf);
        return only(only(pairs.filter((pair) => pair.includes(person))).filter((other) => other !== person));
      }, p),
  ],
  [
    /^Change W by the first rule that fits N\. (?:If that number is divisible by (\d+): (.*?)\. )?If that number is less than (\d+): (.*)\. Otherwise: (.*)\. What word results\?$/,
    ([divisor, first, bound, second, third], { n, w }) =>
      wordProcess(divisor && n % Number(divisor) === 0 ? first : n < Number(bound) ? second : third)(w),
  ],
  [
    /^Let k be (.*)\. Who sits (?:(\d+) \* )?k(?: \+ (\d+))? seats forward from P\?$/,
    ([key, times = "1", extra = "0"], inputs) =>
      forward(inputs.p, Number(times) * keyOf(key, inputs) + Number(extra), inputs.people),
  ],
  [
    /^Multiply the value of each letter of W by its position in that word, and add up the products\. Add (\d+) times N, and (\d+) times the seat number of P\. What is the total, in full \(not modulo 100\)\?$/,
    ([perNumber, perSeat], { n, w, p, people }) =>
      [...w].reduce((sum, letter, at) => sum + letterValue(letter) * (at + 1), 0) +
      Number(perNumber) * n +
      Number(perSeat) * (people.indexOf(p) + 1),
  ],
];

export const TRANSDUCTION: Reading[] = [
  [
    /^Write (.*) in base (\d+), without leading zeros\. (Reverse the digits\. )?Read the digits as a number in base (\d+), and add that to N, modulo 100\. What number results\?$/,
    ([key, from, reverse, to], inputs) => {
      const digits: number[] = [];
      for (let rest = keyOf(key, inputs); rest > 0; rest = Math.floor(rest / Number(from)))
        digits.unshift(rest % Number(from));
      if (reverse) digits.reverse();
      return mod(inputs.n + digits.reduce((sum, digit) => sum * Number(to) + digit, 0), 100);
    },
  ],
  [
    /^Two grids have (\d+) rows and (\d+) columns each, and are filled from the top left\. The first holds 0 to 99 in order, row by row\. The second holds (0 to 99|99 down to 0) in order, column by column\. Find N in the first\. What number is in the same cell of the second\?$/,
    ([height, width, order], { n }) => {
      const [rows, columns] = [range(Number(height)), range(Number(width))];
      const byRows = rows.flatMap((row) => columns.map((column) => `${row} ${column}`));
      const byColumns = columns.flatMap((column) => rows.map((row) => `${row} ${column}`));
      return (order === "0 to 99" ? byColumns : byColumns.reverse()).indexOf(byRows[n]);
    },
  ],
  [
    /^(?:Encode W by shifting every letter forward by the seat number of P|Write the name of P under W, letter under letter, repeating or cutting the name to fit\. Shift each letter of the word (forward|back) by the value of the letter under it)\. What word results\?$/,
    ([way], { w, p, people }) => {
      const amountAt = (at: number) => (way ? letterValue(p.repeat(9)[at]) : people.indexOf(p) + 1);
      return [...w]
        .map((letter, at) => shift(letter, way === "back" ? -amountAt(at) : amountAt(at)))
        .join("");
    },
  ],
  [
    /^The letters form a ring in keyboard order, with q again after m: (.*)\. Replace each letter of W by the letter that is (\d+) places? (after|before) it in this ring\. What word results\?$/,
    ([ring, places, way], { w }) =>
      [...w]
        .map((letter) => forward(letter, Number(places) * (way === "after" ? 1 : -1), ring.split(" ")))
        .join(""),
  ],
  [
    /^Give the letters of W, from left to right, the tags (.*)\. Put the letters in order from the (lowest|highest) tag to the \w+\. What word results\?$/,
    ([tags, from], { w }) => {
      const order = ranked(
        numbersIn(tags)
          .map((tag, at) => `${w[at]} ${tag}`)
          .join(", "),
      );
      return (from === "lowest" ? order : order.reverse()).join("");
    },
  ],
  [
    /^The eight people stand in a queue(?:, from first to last: (.*?)| by age, the youngest first\. Their ages are: (.*?))\. (?:Let k be the seat number of P|They also form a line by height, the shortest first\. Their heights are: (.*)\. Let k be the place of P in the line by height)\. Who has place k in the queue, where the first has place 1\?$/,
    ([queue, ages, heights], { p, people }) =>
      (ages ? ranked(ages) : itemsOf(queue))[(heights ? ranked(heights) : people).indexOf(p)],
  ],
  [
    /^A photograph shows, from left to right, (.*) in the top row, and (.*) in the bottom row\. A move in it keeps or changes the row, and goes 0 to 3 columns to the right, where the first column follows the last\. One move leads from (\w+) to (\w+)\. To whom does the same move lead from P\?$/,
    ([top, bottom, from, to], { p }) => {
      const rows = [itemsOf(top), itemsOf(bottom)];
      const moves = [true, false].flatMap((keeps) =>
        range(4).map((right) => (person: string) => {
          const [own, other] = rows[0].includes(person) ? rows : rows.toReversed();
          return (keeps ? own : other)[(own.indexOf(person) + right) % 4];
        }),
      );
      return only(moves.filter((move) => move(from) === to).map((move) => move(p)));
    },
  ],
];
