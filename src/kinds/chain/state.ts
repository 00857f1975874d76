/** What a chain hands from step to step: a number, a word and a person. */

export interface State {
  /** It lies from 0 to 99, except after the last step. */
  number: number;
  word: string;
  /** A place in `PEOPLE`. */
  person: number;
}

export type Register = keyof State;
export type Value = State[Register];

export const NUMBERS = 100;
export const ALPHABET = "abcdefghijklmnopqrstuvwxyz";
/** In the order of their seats. */
export const PEOPLE = ["Ada", "Ben", "Cleo", "Dan", "Eva", "Finn", "Gus", "Hana"];
export const SEATS = PEOPLE.length;

const BEFORE_A = 96;

/** The remainder, which is never negative. */
export function wrap(value: number, size: number): number {
  return ((value % size) + size) % size;
}

/** From 1 for a to 26 for z. */
export function letterValue(word: string, place: number): number {
  return word.charCodeAt(place) - BEFORE_A;
}

export function shifted(word: string, amountAt: (place: number) => number): string {
  let result = "";
  for (let place = 0; place < word.length; place++)
    result += ALPHABET[wrap(letterValue(word, place) - 1 + amountAt(place), ALPHABET.length)];
  return result;
}

/** `sources` holds, for each place, the place that its letter comes from. */
export function rearranged(word: string, sources: readonly number[]): string {
  let result = "";
  for (const source of sources) result += word.charAt(source);
  return result;
}

export function withValue(state: State, register: Register, value: Value): State {
  const { number, word, person } = state;
  if (register === "word") return { number, word: value as string, person };
  return register === "number"
    ? { number: value as number, word, person }
    : { number, word, person: value as number };
}

export function valueText(register: Register, value: Value): string {
  return register === "person" ? PEOPLE[value as number] : String(value);
}
