import type { Auditing } from "../kind.js";
import type { Game24, Terms } from "./puzzle.js";

export const audit: Auditing<Terms, Game24> = {
  hasOneSolution: false,
  tightened: () => undefined,
  cues(puzzle, state) {
    const numbers = puzzle.toNumbers(state);
    const values = state.map((_, place) => numbers[2 * place] / numbers[2 * place + 1]);
    return {
      last_operator: "+-*/".indexOf(state[0].parts?.[1] ?? " "),
      has_fraction: Number(!values.every(Number.isInteger)),
      has_negative: Number(values.some((value) => value < 0)),
      largest_term: Math.max(...values),
    };
  },
};
