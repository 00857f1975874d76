import type { Validator } from "./validator.js";

/** Unreduced. Doubles hold it exactly for hands of up to eight cards. */
type Fraction = readonly [top: number, bottom: number];

const OPERATORS: Record<string, (left: Fraction, right: Fraction) => Fraction> = {
  "+": ([a, b], [c, d]) => [a * d + c * b, b * d],
  "-": ([a, b], [c, d]) => [a * d - c * b, b * d],
  "*": ([a, b], [c, d]) => [a * c, b * d],
  "/": ([a, b], [c, d]) => (c === 0 ? [Number.NaN, Number.NaN] : [a * d, b * c]),
};
const OPERATIONS = Object.values(OPERATORS);
const PRECEDENCE = [
  ["+", "-"],
  ["*", "/"],
];

/** Takes an expression off the front of `tokens`. */
function evaluate(tokens: string[], level = 0): Fraction {
  if (level < PRECEDENCE.length) {
    let value = evaluate(tokens, level + 1);
    while (PRECEDENCE[level].includes(tokens[0])) {
      const operate = OPERATORS[tokens.shift() as string];
      value = operate(value, evaluate(tokens, level + 1));
    }
    return value;
  }
  const token = tokens.shift();
  if (token !== "(") return [Number(token), 1];
  const value = evaluate(tokens);
  if (tokens.shift() !== ")") throw new Error("a bracket is not closed");
  return value;
}

function termValue(term: string): Fraction {
  const tokens = term.match(/\d+|\S/g) ?? [];
  const value = evaluate(tokens);
  if (tokens.length > 0) throw new Error(`cannot read the term ${term}`);
  return value;
}

function reaches(terms: Fraction[], target: number): boolean {
  if (terms.length === 1) return terms[0][0] === target * terms[0][1];
  for (let left = 0; left < terms.length; left++) {
    for (let right = 0; right < terms.length; right++) {
      if (left === right) continue;
      const next = terms.filter((_, index) => index !== left && index !== right);
      const last = next.length;
      for (const operate of OPERATIONS) {
        next[last] = operate(terms[left], terms[right]);
        if (reaches(next, target)) return true;
      }
    }
  }
  return false;
}

/** The numbers in a text, in an order that does not depend on the text's. */
function cardsIn(text: string): string {
  return (text.match(/\d+/g) ?? []).sort().join(" ");
}

export const game24: Validator = {
  isSolvable(problem, state) {
    const [hand, target = "24"] = problem.split(" = ");
    return cardsIn(state) === cardsIn(hand) && reaches(state.split(",").map(termValue), Number(target));
  },
  isSolution: (problem, answer) => !answer.includes(",") && game24.isSolvable(problem, answer),
  isWellPosed: () => true,
};

const labelOfCards = new Map<string, boolean>();

/** Whether each hand makes 24. Each set of cards is searched once. */
export function handLabels(hands: string[]): boolean[] {
  return hands.map((hand) => {
    const cards = cardsIn(hand);
    const label = labelOfCards.get(cards) ?? game24.isSolvable(hand, hand.replaceAll(" ", ","));
    labelOfCards.set(cards, label);
    return label;
  });
}
