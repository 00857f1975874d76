import type { Wording } from "../kind.js";
import { calculate, type Fraction, formatFraction, fraction } from "./fraction.js";
import { type Game24, type Terms, valueText } from "./puzzle.js";
import type { Term } from "./term.js";

export function withoutOuterBrackets({ text, parts }: Term): string {
  return parts ? text.slice(1, -1) : text;
}

export const wording: Wording<Terms, Game24> = {
  rules({ hand: { numbers, target } }) {
    return (
      `This is an arithmetic puzzle. Make exactly ${target} from these numbers: ${numbers.join(", ")}. ` +
      "Use each as often as it is listed, with only +, -, * and / and brackets. " +
      "Fractions and negative values may occur on the way, but division by zero may not. " +
      "A state is written as a list of the expressions that are left to combine."
    );
  },

  moveRule:
    "A move takes any two of the expressions that are left and joins them into one with +, -, * or /.",

  forms: {
    solution: "one expression that uses all the numbers",
    state: "the list of the expressions that are left, with brackets around every operation",
    move: "A op B = C (left: ...), with values for A, B and C, any fraction as P/Q, and after left all the values that then remain",
  },

  state: (_puzzle, state) => `[${state.map(({ text }) => text).join(", ")}]`,
  solution: (_puzzle, [term]) => withoutOuterBrackets(term),

  obstacle(puzzle, state) {
    const fault = puzzle.fault(state);
    if (fault)
      return fault === "wrong_numbers"
        ? "Its numbers are not exactly the given ones."
        : "It divides by zero.";
    const { target } = puzzle.hand;
    if (state.length === 1)
      return puzzle.isSolved(state)
        ? undefined
        : `Only ${valueText(state[0])} is left, which is not ${target}.`;
    const ends = state.length === 2 ? puzzle.children(state).map((child) => child.state) : [];
    if (ends.length === 0 || ends.some((end) => puzzle.isSolved(end))) return undefined;
    const values = [...new Set(ends.map(([term]) => valueText(term)))];
    return `From ${state.map(valueText).join(" and ")} come only ${values.join(", ")}, and never ${target}.`;
  },

  /** A slip in the arithmetic. */
  blunder(puzzle, state, pick) {
    const moves = puzzle.children(state);
    if (moves.length === 0) return undefined;
    const { move, state: next } = moves[pick(moves.length)];
    const slip = calculate(
      next[0].value as Fraction,
      pick(2) ? "+" : "-",
      fraction(BigInt(1 + pick(2))),
    ) as Fraction;
    const term = { text: "", value: slip };
    return `${move.slice(0, move.indexOf("="))}= ${formatFraction(slip)} ${puzzle.leftText([term, ...next.slice(1)])}`;
  },
};
