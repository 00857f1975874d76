/** One chain: its question, and the result of every step. Text is built only when it is asked for. */
import { hash } from "node:crypto";
import { LIMITS } from "../../limits.js";
import type { ChainMode, ChainStep } from "../../types.js";
import { range } from "../lists.js";
import type { Pick, Stated, Steps } from "../series.js";
import type { Names, Rule } from "./family.js";
import { numberCandidates, resultOf } from "./reader.js";
import {
  NUMBERS,
  PEOPLE,
  type Register,
  SEATS,
  type State,
  shifted,
  type Value,
  valueText,
  withValue,
  wrap,
} from "./state.js";

export interface Link {
  mode: ChainMode;
  rule: Rule;
}

const RULES = [
  "Work through the steps in order. They hand on a number, a word and a person. Each step gives a new value for " +
    'one of the three, and "the word from step 2" means the result of step 2. What a step states holds in that step only.',
  '- "Modulo 100" means adding or subtracting 100 until the result lies from 0 to 99. "Working modulo 100" means doing so after every operation.',
  "- A word is any string of letters. Positions in it count from 1, on the left. A letter's value runs from " +
    "a = 1 to z = 26. Shifting a letter moves it along the alphabet, not along the word: forward goes towards z " +
    "and then on to a, and back goes the other way.",
  `- Eight people sit at a round table, in these seats: ${PEOPLE.map((name, at) => `${name} ${at + 1}`).join(", ")}. ` +
    "Going forward leads to higher seats, and from seat 8 on to seat 1.",
].join("\n");

/** What starts each step's line, and how later steps name its result. */
const STEP_WORDS = range(LIMITS.chainSteps, 1).map((step) => {
  // A joined string is flat, whereas a concatenated one is walked piece by piece at every use.
  const name = (register: Register): string => ["the", register, "from step", step].join(" ");
  return {
    label: `\nStep ${step}: `,
    results: { number: name("number"), word: name("word"), person: name("person") },
  };
});

/** The first 53 bits of the text's SHA-256. Splits rest on it, so it can never change. */
export function fingerprintOf(text: string): number {
  return Number(hash("sha256", text, "buffer").readBigUInt64BE() >> 11n);
}

function shown(register: Register, state: State): string {
  return register === "word" ? `"${state.word}"` : valueText(register, state[register]);
}

function revealed(sources: Names, state: State): Names {
  const name = (register: Register): string => `${sources[register]} (${shown(register, state)})`;
  return { number: name("number"), word: name("word"), person: name("person") };
}

/** Gives a value that is slightly wrong, as a solver's mistake would be. */
function slip(register: Register, value: Value, pick: Pick, wraps: boolean): Value {
  const sign = pick(2) === 0 ? 1 : -1;
  if (typeof value === "string") {
    const place = pick(value.length);
    return shifted(value, (at) => (at === place ? sign : 0));
  }
  if (register === "person") return wrap(value + 1 + pick(SEATS - 1), SEATS);
  const error = [1, 2, 3, 10][pick(4)];
  return wraps ? wrap(value + sign * error, NUMBERS) : value + (value < error ? error : sign * error);
}

/** A step's inputs are those that its question names. */
function readsAny(rule: Rule, registers: ReadonlySet<Register>): boolean {
  const question = rule.ask({ number: "{number}", word: "{word}", person: "{person}" });
  return [...registers].some((register) => question.includes(`{${register}}`));
}

export class Chain implements Steps {
  readonly rules = RULES;
  readonly candidates = numberCandidates;
  readonly answer: string;

  constructor(
    readonly text: string,
    private readonly reveals: boolean,
    private readonly links: readonly Link[],
    /** The start, then the state after each step. */
    private readonly states: readonly State[],
  ) {
    this.answer = String(states[links.length].number);
  }

  get length(): number {
    return this.links.length;
  }

  /** Hashes the start and the results. The text would not do, since different choices can make the same question. */
  fingerprint(): number {
    const [{ number, word, person }] = this.states;
    const results = this.gold().map(({ answer }) => answer);
    return fingerprintOf([number, word, PEOPLE[person], ...results].join(" "));
  }

  question(): string {
    const [start] = this.states;
    const sources: Names = {
      number: "the starting number",
      word: "the starting word",
      person: "the starting person",
    };
    let text =
      `The starting number is ${start.number}, the starting word is "${start.word}", ` +
      `and the starting person is ${PEOPLE[start.person]}.`;
    for (let index = 0; index < this.links.length; index++) {
      const { rule } = this.links[index];
      const { label, results } = STEP_WORDS[index];
      text += label + rule.ask(this.reveals ? revealed(sources, this.states[index]) : sources);
      if (rule.writes === "number") sources.number = results.number;
      else if (rule.writes === "word") sources.word = results.word;
      else sources.person = results.person;
    }
    return text;
  }

  gold(): { mode: ChainMode; answer: string }[] {
    return this.links.map(({ mode, rule: { writes } }, index) => ({
      mode,
      answer: valueText(writes, this.states[index + 1][writes]),
    }));
  }

  working(): string[] {
    return this.gold().map(({ answer }, index) => {
      const { rule } = this.links[index];
      return `${rule.work(this.states[index])}, so the ${rule.writes} is ${answer}`;
    });
  }

  slipped(pick: Pick): string[] {
    const spoiled = pick(this.length);
    let [state] = this.states;
    return this.links.map(({ rule: { writes, apply } }, index) => {
      const value =
        index === spoiled ? slip(writes, apply(state), pick, index + 1 < this.length) : apply(state);
      state = withValue(state, writes, value);
      return valueText(writes, value);
    });
  }

  judge(said: readonly (readonly string[])[]): ChainStep[] {
    const results = this.links.map((_, step) => this.stated(step, said[step])?.value);
    return this.judgeResults(results).map(({ mode, correct, follows }) => ({
      mode,
      correct,
      follows: correct === null ? null : follows === true,
    }));
  }

  stated(step: number, lines: readonly string[]): Stated | undefined {
    return resultOf(lines, this.links[step].rule.writes, this.states[0].word.length);
  }

  sources(step: number): number[] {
    const earlier = this.links.slice(0, step).map(({ rule }) => rule.writes);
    return [...new Set(earlier)]
      .filter((register) => readsAny(this.links[step].rule, new Set([register])))
      .map((register) => earlier.lastIndexOf(register));
  }

  judgeResults(results: readonly (Value | undefined)[]): ChainStep[] {
    let [own] = this.states;
    /** The reply's own results give no value for these registers, so the steps that read them cannot be checked. */
    const lost = new Set<Register>();
    return results.map((stated, index) => {
      const { mode, rule } = this.links[index];
      const { writes } = rule;
      const expected = lost.size > 0 && readsAny(rule, lost) ? undefined : rule.apply(own);
      // A step without a result is taken to have been worked rightly.
      const value = stated ?? expected;
      if (value === undefined || Number.isNaN(value)) lost.add(writes);
      else {
        lost.delete(writes);
        own = withValue(own, writes, writes === "number" ? wrap(value as number, NUMBERS) : value);
      }
      if (stated === undefined) return { mode, correct: null, follows: null };
      const correct = value === this.states[index + 1][writes];
      return {
        mode,
        correct,
        follows: expected === undefined || Number.isNaN(expected) ? null : value === expected,
      };
    });
  }
}
