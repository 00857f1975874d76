/** What a family of steps is, and the phrases that families share. */
import { counted } from "../../counts.js";
import type { Choices } from "./choices.js";
import { letterValue, NUMBERS, PEOPLE, type Register, SEATS, type State, type Value, wrap } from "./state.js";

/** How a step names each input: `the number from step 3`. */
export type Names = Record<Register, string>;

/**
 * One step. Whatever the other two registers hold, it must map the values of its own one to one, so that no
 * later step can wash an error out.
 */
export interface Rule {
  writes: Register;
  apply(state: State): Value;
  ask(names: Names): string;
  /** Describes in one clause how the result is reached. */
  work(state: State): string;
  /** Tells whether one of the step's examples happens to be its input, which would give the result away. */
  prints?(state: State): boolean;
}

/**
 * Gives nothing when the choices leave the step without exactly one result. Stored problems depend on a family's
 * name and on the order and bounds of its choices, so these never change: add a family instead.
 */
export type Family = (choices: Choices) => Rule | undefined;

/** A small number that another register gives a step. */
export interface Key {
  of(state: State): number;
  name(names: Names): string;
}

export const ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth"];

export const SEAT_KEY: Key = {
  of: ({ person }) => person + 1,
  name: ({ person }) => `the seat number of ${person}`,
};

export const NUMBER_KEY: Key = { of: ({ number }) => number, name: ({ number }) => number };

export const DIGIT_KEY: Key = {
  of: ({ number }) => number % 10,
  name: ({ number }) => `the last digit of ${number}`,
};

export function letterKey(choices: Choices): Key {
  const place = choices.between(0, choices.letters - 1);
  return {
    of: ({ word }) => letterValue(word, place),
    name: ({ word }) => `the value of the ${ORDINALS[place]} letter of ${word}`,
  };
}

/** On a few items this is faster than `join`, which copies them. */
export function joined(items: readonly (string | number)[], separator: string): string {
  let text = `${items[0]}`;
  for (let at = 1; at < items.length; at++) text += separator + items[at];
  return text;
}

/** `a, b and c`. */
export function listed(items: readonly (string | number)[]): string {
  let text = `${items[0]}`;
  for (let at = 1; at < items.length; at++) text += (at + 1 < items.length ? ", " : " and ") + items[at];
  return text;
}

export function namesOf(people: readonly number[]): string[] {
  return people.map((person) => PEOPLE[person]);
}

export function seatsOn(person: number, seats: number): number {
  return wrap(person + seats, SEATS);
}

export function seatWork(person: number, seats: number): string {
  return `${counted(seats, "seat")} forward from seat ${person + 1} is seat ${seatsOn(person, seats) + 1}`;
}

/** A total, and what it is modulo 100 where that differs. */
export function wrapWork(total: number): string {
  const wrapped = wrap(total, NUMBERS);
  return wrapped === total ? `${total}` : `${total}, which modulo 100 is ${wrapped}`;
}

export function sumWork(number: number, amount: number): string {
  return `${number} ${amount < 0 ? "-" : "+"} ${Math.abs(amount)} = ${wrapWork(number + amount)}`;
}
