import type { Wording } from "../kind.js";
import { listRewrite } from "../shown.js";
import { calculate, type Fraction, formatFraction, fraction } from "./fraction.js";
import { type Game24, type Terms, valueText } from "./puzzle.js";
import { DEFAULT_TARGET } from "./sizes.js";
import { withoutOuterBrackets } from "./term.js";

/** The distinct values that two terms can be joined into. */
function resultsOf(terms: Terms): string[] {
  const [a, b] = terms.map(({ value }) => value as Fraction);
  const results = [
    ...[calculate(a, "+", b), calculate(a, "*", b), calculate(a, "-", b)],
    ...[calculate(b, "-", a), calculate(a, "/", b), calculate(b, "/", a)],
  ];
  return [...new Set(results.filter((value) => value !== undefined).map(formatFraction))];
}

export const wording: Wording<Terms, Game24> = {
  present(problem) {
    const [numbers, target = DEFAULT_TARGET] = problem.split(" = ");
    const start = numbers.replaceAll(" ", ", ");
    const rules =
      `This is an arithmetic puzzle. Make exactly ${target} from these numbers: ${start}. ` +
      "Use each number exactly as often as it is listed, in any order, with only +, -, *, / and brackets. " +
      "Fractions and negative values may occur on the way, but division by zero may not.";
    return { rules, start };
  },

  moveRule:
    "A state is the list of the expressions that are left to combine. " +
    "A move joins any two of them into one with +, -, * or /.",

  forms: {
    solution: "one expression that uses all the numbers",
    state:
      "the list of the expressions that are left, each in quotes and with brackets around every operation",
    move:
      "A op B = C (left: ...), where A and B are the values of two expressions, op is the operator and C is the result. " +
      "The brackets list every value that then remains, including C. Write a fraction as P/Q, without spaces",
  },

  /** FineReason's scorer reads a state as a Python list of strings. */
  show: listRewrite(", ", "['", "', '", "']"),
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
    const values = state.length === 2 ? resultsOf(state) : undefined;
    if (!values || values.includes(`${target}`)) return undefined;
    return `Joining ${state.map(valueText).join(" and ")} gives only ${values.join(", ")}, and never ${target}.`;
  },

  /** The wrong move is a legal one with a miscalculated result. */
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
