import type { Notations } from "./notations.js";
import type { Random } from "./random.js";

const typeset = (text: string) => text.replaceAll("*", "×").replaceAll(" / ", " ÷ ").replaceAll("-", "−");
const latex = (text: string) => text.replaceAll("*", "\\times").replaceAll(" / ", " \\div ");
const unwrapped = (term: string) => term.slice(1, -1);
const targetOf = (problem: string) => problem.split(" = ")[1] ?? "24";

/** Every division as `\frac`, from the innermost brackets outwards. */
function fractions(state: string): string {
  const changed = state.replace(/\(([^()]+) ([-+*/]) ([^()]+)\)/, (_, a, operator, b) =>
    (operator === "/" ? `\\dfrac{${a}}{${b}}` : `\\left[${a}${operator}${b}\\right]`).replace("*", "\\cdot "),
  );
  return changed === state ? state : fractions(changed);
}

function changeOne(text: string, pattern: RegExp, random: Random, to: (old: string) => string): string {
  const { 0: old, index } = random.pick([...text.matchAll(pattern)]);
  return text.slice(0, index) + to(old) + text.slice(index + old.length);
}

const nudged = (text: string, random: Random) =>
  changeOne(text, /\d+/g, random, (old) => `${BigInt(old) + 1n}`);

export const notations: Notations = {
  states: [
    (state) => state,
    (state) => `[${state.replaceAll(" ", "")}]`,
    (state) => `['${state.replaceAll(", ", "', '")}']`,
    (state) => `\n\`\`\`json\n${JSON.stringify(state.split(", "), null, 2)}\n\`\`\``,
    typeset,
    (state) => `\\(${latex(state)}\\)`,
    (state) => `$${fractions(state)}$`,
  ],
  solutions: [
    unwrapped,
    (term, problem) => `${unwrapped(term)} = ${targetOf(problem)}.`,
    (term, problem) => `${targetOf(problem)} = ${term.replaceAll("*", "x")}`,
    (term) => term.replaceAll(" * (", "("),
  ],
  moves: [
    (move) => move,
    (move) => move.replace(/ \(left.*/, ""),
    (move) => move.replace(/\(left: (.*)\)/, (_, left) => `(Left: ${left.split(" ").reverse().join(", ")})`),
    (move) => move.replace(/-?\d+\/\d+|-\d+/g, "($&)"),
    (move) => move.replace(/(-?\d+)\/(\d+)/g, "($1 / $2)").replace(/= \(([^)]*)\)/, "= $1"),
    typeset,
    (move) => latex(move).replace(/(\d+)\/(\d+)/g, "\\frac{$1}{$2}"),
  ],
  change: (state, _problem, random) =>
    random.chance(0.5) || !state.includes("(")
      ? nudged(state, random)
      : changeOne(state, /(?<= )[-+*/](?= )/g, random, () => random.pick([..."+-*/"])),
  // Whole numbers alone, since a changed fraction may not be in lowest terms, as the reference writes them.
  slip: (move, _problem, random) =>
    move.includes("/") ? move.replace("(left:", "(left: 1") : nudged(move, random),
};
