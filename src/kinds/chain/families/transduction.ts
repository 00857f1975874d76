/** Transduction: carry a structure into another form. */

import { counted } from "../../../counts.js";
import { range } from "../../lists.js";
import type { Choices } from "../choices.js";
import { type Family, joined, letterKey, listed, namesOf, type Rule, SEAT_KEY, sumWork } from "../family.js";
import { letterValue, NUMBERS, PEOPLE, rearranged, SEATS, type State, shifted, wrap } from "../state.js";

const KEYBOARD = "qwertyuiopasdfghjklzxcvbnm";
const SPACED_KEYBOARD = [...KEYBOARD].join(" ");
const LOWER_NAMES = PEOPLE.map((name) => name.toLowerCase());

function base(choices: Choices): Rule {
  const key = letterKey(choices);
  const radix = choices.oneOf(
    choices.byLevel([5, 8], [4, 5, 6, 7, 8], [3, 4, 5, 6, 7], [3, 4, 5, 6, 7], [2]),
  );
  const reverses = choices.level > 3;
  // Five binary digits would be too large a number in base 10.
  const readIn = radix === 2 ? 3 : 10;
  const written = (state: State): string => key.of(state).toString(radix);
  const turned = (state: State): string =>
    reverses ? [...written(state)].reverse().join("") : written(state);
  const amount = (state: State): number => Number.parseInt(turned(state), readIn);
  return {
    writes: "number",
    apply: (state) => (state.number + amount(state)) % NUMBERS,
    ask: (names) =>
      `Write ${key.name(names)} in base ${radix}, without leading zeros. ${reverses ? "Reverse the digits. " : ""}` +
      `Read the digits as a number in base ${readIn}, and add that to ${names.number}, modulo 100. What number results?`,
    work: (state) =>
      `${key.of(state)} is ${written(state)} in base ${radix}, ${turned(state)} is read as ${amount(state)}, ` +
      `and ${sumWork(state.number, amount(state))}`,
  };
}

function table(choices: Choices): Rule {
  const columns = choices.oneOf(choices.byLevel([10], [20, 50], [5, 20, 25], [4, 5, 25], [4, 5, 25]));
  const rows = NUMBERS / columns;
  const descends = choices.level > 3 && (choices.level > 4 || choices.flag());
  const cell = (number: number): number[] => [Math.floor(number / columns), number % columns];
  return {
    writes: "number",
    apply({ number }) {
      const [row, column] = cell(number);
      return descends ? NUMBERS - 1 - column * rows - row : column * rows + row;
    },
    ask: ({ number }) =>
      `Two grids have ${rows} rows and ${columns} columns each, and are filled from the top left. The first ` +
      `holds 0 to 99 in order, row by row. The second holds ${descends ? "99 down to 0" : "0 to 99"} in order, ` +
      `column by column. Find ${number} in the first. What number is in the same cell of the second?`,
    work({ number }) {
      const [row, column] = cell(number);
      const place = `${column} * ${rows} + ${row}`;
      return `${number} is in row ${row + 1} and column ${column + 1}, where the second has ${descends ? `99 - (${place})` : place}`;
    },
  };
}

/** Caesar's cipher, or Vigenère's with a name as its key. */
function cipher(choices: Choices): Rule {
  const byName = choices.level > 2;
  const sign = choices.level > 3 && choices.flag() ? -1 : 1;
  const direction = sign > 0 ? "forward" : "back";
  const amountAt = (person: number, place: number): number =>
    byName ? letterValue(LOWER_NAMES[person], place % LOWER_NAMES[person].length) : person + 1;
  const apply = ({ word, person }: State): string => shifted(word, (place) => sign * amountAt(person, place));
  return {
    writes: "word",
    apply,
    ask: (names) =>
      byName
        ? `Write the name of ${names.person} under ${names.word}, letter under letter, repeating or cutting the ` +
          `name to fit. Shift each letter of the word ${direction} by the value of the letter under it. What word results?`
        : `Encode ${names.word} by shifting every letter forward by ${SEAT_KEY.name(names)}. What word results?`,
    work: (state) =>
      `${PEOPLE[state.person]} gives shifts of ${listed(range(state.word.length).map((place) => amountAt(state.person, place)))}, ` +
      `and ${state.word} -> ${apply(state)}`,
  };
}

function keys(choices: Choices): Rule {
  const places = choices.between(1, choices.byLevel(1, 2, 3, 6, 9));
  const sign = choices.flag() ? 1 : -1;
  const moved = (letter: string): string =>
    KEYBOARD[wrap(KEYBOARD.indexOf(letter) + sign * places, KEYBOARD.length)];
  return {
    writes: "word",
    apply({ word }) {
      let result = "";
      for (let place = 0; place < word.length; place++) result += moved(word[place]);
      return result;
    },
    ask: ({ word }) =>
      `The letters form a ring in keyboard order, with q again after m: ${SPACED_KEYBOARD}. Replace each ` +
      `letter of ${word} by the letter that is ${counted(places, "place")} ${sign > 0 ? "after" : "before"} it in this ring. ` +
      "What word results?",
    work: ({ word }) => listed([...word].map((letter) => `${letter} -> ${moved(letter)}`)),
  };
}

/** Different numbers in the order of `ranks`, unevenly spaced. */
function measures(choices: Choices, ranks: readonly number[], least: number): number[] {
  const [start, gap] = [least + choices.between(0, 9), choices.between(3, 7)];
  return ranks.map((rank) => start + rank * gap + ((rank * rank + start) % gap));
}

function sort(choices: Choices): Rule {
  const ranks = choices.order(choices.letters);
  const tags = measures(choices, ranks, choices.byLevel(1, 10, 30, 80, 180));
  const descends = choices.level > 1 && choices.flag();
  const sources = ranks.map((_, place) => ranks.indexOf(descends ? ranks.length - 1 - place : place));
  return {
    writes: "word",
    apply: ({ word }) => rearranged(word, sources),
    ask: ({ word }) =>
      `Give the letters of ${word}, from left to right, the tags ${listed(tags)}. Put the letters in order from ` +
      `the ${descends ? "highest tag to the lowest" : "lowest tag to the highest"}. What word results?`,
    work: ({ word }) =>
      `the order is ${listed(sources.map((source) => `${word[source]} (${tags[source]})`))}`,
  };
}

/** From a place in one order to the same place in another. */
function rank(choices: Choices): Rule {
  const ranks = choices.order(SEATS);
  const ages = choices.level > 2 ? measures(choices, ranks, 18) : undefined;
  const given = choices.level > 3 ? choices.order(SEATS) : range(SEATS);
  const heights = choices.level > 3 ? measures(choices, given, 140) : undefined;
  const each = (values: number[]): string =>
    joined(
      PEOPLE.map((name, person) => `${name} ${values[person]}`),
      ", ",
    );
  const queue = (): string => namesOf(range(SEATS).map((place) => ranks.indexOf(place))).join(", ");
  return {
    writes: "person",
    apply: ({ person }) => ranks.indexOf(given[person]),
    ask: (names) =>
      (ages
        ? `The eight people stand in a queue by age, the youngest first. Their ages are: ${each(ages)}. `
        : `The eight people stand in a queue, from first to last: ${queue()}. `) +
      (heights
        ? `They also form a line by height, the shortest first. Their heights are: ${each(heights)}. ` +
          `Let k be the place of ${names.person} in the line by height. `
        : `Let k be ${SEAT_KEY.name(names)}. `) +
      "Who has place k in the queue, where the first has place 1?",
    work: ({ person }) => `k = ${given[person] + 1} for ${PEOPLE[person]}, and the queue is ${queue()}`,
  };
}

/** A move in a photograph of two rows of four, which wraps around. */
function analogy(choices: Choices): Rule {
  const photo = choices.level > 1 ? choices.order(SEATS) : range(SEATS);
  const width = SEATS / 2;
  const from = choices.between(0, SEATS - 1);
  const move = choices.between(1, choices.level > 2 ? SEATS - 1 : width);
  const [down, right] = [Math.floor(move / width), move % width];
  const moved = (at: number): number =>
    ((Math.floor(at / width) + down) % 2) * width + ((at + right) % width);
  const rowText = (start: number): string => joined(namesOf(photo.slice(start, start + width)), ", ");
  return {
    writes: "person",
    apply: ({ person }) => photo[moved(photo.indexOf(person))],
    prints: ({ person }) => person === photo[from],
    ask: ({ person }) =>
      `A photograph shows, from left to right, ${rowText(0)} in the top row, and ${rowText(width)} in the bottom ` +
      "row. A move in it keeps or changes the row, and goes 0 to 3 columns to the right, where the first column " +
      `follows the last. One move leads from ${PEOPLE[photo[from]]} to ${PEOPLE[photo[moved(from)]]}. ` +
      `To whom does the same move lead from ${person}?`,
    work: ({ person }) =>
      `the move from ${PEOPLE[person]} ${down ? "changes" : "keeps"} the row and goes ${counted(right, "column")} to the right`,
  };
}

export const TRANSDUCTION: Record<string, Family> = { base, table, cipher, keys, sort, rank, analogy };
