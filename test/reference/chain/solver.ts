/** Solves a chain from the text of its prompt alone. It throws where a step has no reading, or more than one. */
import { ABDUCTION, INDUCTION } from "./hidden.js";
import { DEDUCTION, TRANSDUCTION } from "./stated.js";
import { itemsOf, only, type Result } from "./text.js";

const READINGS = Object.entries({
  deduction: DEDUCTION,
  induction: INDUCTION,
  abduction: ABDUCTION,
  transduction: TRANSDUCTION,
}).flatMap(([mode, readings]) =>
  readings.map(([pattern, work], family) => ({ mode, family, pattern, work })),
);

const INPUT = /the (?:starting (number|word|person)|(number|word|person) from step (\d+))(?: \(([^ )]+)\))?/g;

export interface SolvedStep {
  mode: string;
  /** Its place among the mode's wordings. */
  family: number;
  type: string;
  answer: string;
  /** The inputs that it printed. */
  printed: number;
}

/** Gives the result that a step hands on, in place of the one that was worked out. */
export type Meddler = (step: number, result: Result, people: string[]) => Result;

export function solveChain(prompt: string, meddle?: Meddler): SolvedStep[] {
  const [, seats] = /in these seats: (.*?)\./.exec(prompt) as string[];
  const people = itemsOf(seats).map((seat) => seat.split(" ")[0]);
  const [, number, word, person] =
    /The starting number is (\d+), the starting word is "(\w+)", and the starting person is (\w+)\./.exec(
      prompt,
    ) as string[];
  const start: Record<string, string> = { number, word, person };
  const solved: SolvedStep[] = [];
  for (const [, question] of prompt.matchAll(/^Step \d+: (.*)$/gm)) {
    const given: Record<string, string> = {};
    let printed = 0;
    const text = question.replace(INPUT, (_, first: string, later: string, step: string, shown?: string) => {
      const type = first ?? later;
      if (later && solved[Number(step) - 1].type !== type) throw new Error(`step ${step} gives no ${type}`);
      given[type] = first ? start[type] : solved[Number(step) - 1].answer;
      if (shown !== undefined && only([shown.replaceAll('"', ""), given[type]])) printed++;
      return type[0].toUpperCase();
    });
    const { mode, family, pattern, work } = only(READINGS.filter(({ pattern }) => pattern.test(text)));
    const inputs = { n: Number(given.number), w: given.word, p: given.person, people };
    const result = work((pattern.exec(text) as string[]).slice(1), inputs);
    const type = typeof result === "number" ? "number" : people.includes(result) ? "person" : "word";
    solved.push({
      mode,
      family,
      type,
      printed,
      answer: String(meddle?.(solved.length, result, people) ?? result),
    });
  }
  return solved;
}
