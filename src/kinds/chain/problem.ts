/**
 * Draws a chain, or reads one. Its text is a head, then each step's family and choices:
 * `chain 3 37 lamp Eva | calc 0 2 1 17 | cipher | fold 2 7`.
 */

import { badRow, quote } from "../../errors.js";
import { LIMITS } from "../../limits.js";
import type { ChainMode } from "../../types.js";
import type { Pick } from "../series.js";
import { put } from "../shown.js";
import { SPACE, ZERO } from "../values.js";
import { Chain, type Link } from "./chain.js";
import { Choices, lettersAt, wordsAt } from "./choices.js";
import { ABDUCTION } from "./families/abduction.js";
import { DEDUCTION, fold } from "./families/deduction.js";
import { INDUCTION } from "./families/induction.js";
import { TRANSDUCTION } from "./families/transduction.js";
import type { Family, Rule } from "./family.js";
import { MODES } from "./sizes.js";
import { NUMBERS, PEOPLE, SEATS, type State, withValue } from "./state.js";

interface NamedFamily {
  name: string;
  mode: ChainMode;
  make: Family;
}

const BY_MODE: Record<ChainMode, Record<string, Family>> = {
  deduction: DEDUCTION,
  induction: INDUCTION,
  abduction: ABDUCTION,
  transduction: TRANSDUCTION,
};

/** In the order of `MODES`. */
const FAMILIES: readonly NamedFamily[][] = MODES.map((mode) =>
  Object.entries(BY_MODE[mode]).map(([name, make]) => ({ name, mode, make })),
);

const LAST_FAMILY: NamedFamily = { name: "fold", mode: "deduction", make: fold };

export interface Recipe {
  level: number;
  steps: number;
  reveals: boolean;
  /** For each mode, the sum of the whole weights up to its own. */
  thresholds: readonly number[];
}

const SEPARATOR = " | ";
const HEAD = /^chain ([1-5]) (\d|[1-9]\d) ([a-z]+) ([A-Za-z]+)( reveal)?$/;
const WHOLE = /^(?:0|[1-9]\d{0,8})$/;
const UNTIDY = /[^\S ]| {2}|[^ ]\||\|(?! )/;
/** No valid chain is nearly this long. */
const MAX_CHARS = 200 * LIMITS.chainSteps;
const BY_NAME = new Map([...FAMILIES.flat(), LAST_FAMILY].map((family) => [family.name, family]));

/** A step that leaves its input as it was, or shows it in an example, would ask nothing. */
function asksSomething(rule: Rule, state: State, value: unknown): boolean {
  const { writes } = rule;
  const input = writes === "number" ? state.number : writes === "word" ? state.word : state.person;
  return value !== input && !rule.prints?.(state);
}

/** The text of the chain being drawn. As a string it would be a rope of some sixty pieces, which is slow to read. */
const draft = Buffer.allocUnsafeSlow(MAX_CHARS);

function putChoice(at: number, choice: number): number {
  draft[at] = SPACE;
  if (choice >= 10) return put(draft, at + 1, `${choice}`);
  draft[at + 1] = ZERO + choice;
  return at + 2;
}

export function drawChain({ level, steps, reveals, thresholds }: Recipe, pick: Pick): Chain {
  const words = wordsAt(level);
  let state: State = { number: pick(NUMBERS), word: words[pick(words.length)], person: pick(SEATS) };
  let end = put(
    draft,
    0,
    `chain ${level} ${state.number} ${state.word} ${PEOPLE[state.person]}${reveals ? " reveal" : ""}`,
  );
  const choices = new Choices(level, (low, high) => {
    const choice = low + pick(high - low + 1);
    end = putChoice(end, choice);
    return choice;
  });
  const links: Link[] = [];
  const states = [state];
  const tryToAdd = ({ name, mode, make }: NamedFamily, isLast: boolean): boolean => {
    const start = end;
    end = put(draft, put(draft, end, SEPARATOR), name);
    const rule = make(choices);
    const value = rule?.apply(state);
    if (!rule || value === undefined || (!isLast && !asksSomething(rule, state, value))) {
      end = start;
      return false;
    }
    state = withValue(state, rule.writes, value);
    links.push({ mode, rule });
    states.push(state);
    return true;
  };
  while (links.length < steps - 1) {
    const draw = pick(thresholds[thresholds.length - 1]);
    let mode = 0;
    while (draw >= thresholds[mode]) mode++;
    const families = FAMILIES[mode];
    // The mode stays through the retries, so that its share does.
    while (!tryToAdd(families[pick(families.length)], false));
  }
  tryToAdd(LAST_FAMILY, true);
  return new Chain(draft.toString("latin1", 0, end), reveals, links, states);
}

function readHead(head: string): { level: number; start: State; reveals: boolean } {
  const [, level, number, word, name, reveal] = HEAD.exec(head) ?? [];
  if (level === undefined)
    throw badRow("problem", `expected a chain to start like 'chain 3 37 lamp Eva', not ${quote(head)}`);
  const letters = lettersAt(Number(level));
  if (word.length !== letters)
    throw badRow("problem", `the word ${quote(word)} must have ${letters} letters at difficulty ${level}`);
  const person = PEOPLE.indexOf(name);
  if (person < 0) throw badRow("problem", `expected one of ${PEOPLE.join(", ")}, not ${quote(name)}`);
  return {
    level: Number(level),
    start: { number: Number(number), word, person },
    reveals: reveal !== undefined,
  };
}

function readLink(text: string, level: number, step: number, isLast: boolean): Link {
  let at = 0;
  // Twice as fast as splitting the text.
  const nextWord = (): string => {
    const space = text.indexOf(" ", at);
    const word = text.slice(at, space < 0 ? text.length : space);
    at += word.length + 1;
    return word;
  };
  const name = nextWord();
  const fault = (cause: string): Error => badRow("problem", `step ${step} ${cause}`);
  const family = BY_NAME.get(name);
  if (!family) throw fault(`has the unknown family ${quote(name)}`);
  if (isLast !== (family === LAST_FAMILY))
    throw fault(isLast ? "is the last, so it must be a fold" : "is a fold, which only the last step may be");
  const rule = family.make(
    new Choices(level, (low, high) => {
      const word = nextWord();
      const choice = Number(word);
      if (choice >= low && choice <= high && WHOLE.test(word)) return choice;
      if (word === "") throw fault(`has too few numbers for ${name}`);
      throw fault(`has ${quote(word)} where ${name} takes a whole number from ${low} to ${high}`);
    }),
  );
  if (!rule) throw fault(`has numbers that make no sound step of ${name}`);
  if (at < text.length) throw fault(`has too many numbers for ${name}`);
  return { mode: family.mode, rule };
}

/** Spacing is free. The first word may be left out, as it is after the kind on a command line. */
function tidied(given: string): string {
  const text = /^\d/.test(given) ? `chain ${given}` : given;
  return UNTIDY.test(text) ? text.replaceAll("|", SEPARATOR).replace(/\s+/g, " ") : text;
}

export function readChain(given: string): Chain {
  if (given.length > MAX_CHARS) throw badRow("problem", `a chain has at most ${MAX_CHARS} characters`);
  const text = tidied(given);
  const [head, ...steps] = text.split(SEPARATOR);
  const { level, start, reveals } = readHead(head);
  if (steps.length === 0 || steps.length > LIMITS.chainSteps)
    throw badRow("problem", `a chain has 1 to ${LIMITS.chainSteps} steps, not ${steps.length}`);
  const links = steps.map((step, index) => readLink(step, level, index + 1, index + 1 === steps.length));
  const states = [start];
  for (const [index, { rule }] of links.entries())
    states.push(withValue(states[index], rule.writes, rule.apply(states[index])));
  return new Chain(text, reveals, links, states);
}
