import { replayProof } from "./game24-proof.js";
import { type Random, range } from "./random.js";
import { play, search, solvable } from "./search.js";
import type { Puzzle, Reference } from "./types.js";

/** An expression and its exact value. A denominator of 0 marks a division by zero anywhere inside. */
interface Term {
  text: string;
  top: bigint;
  bottom: bigint;
  operator?: string;
  parts?: [Term, Term];
}

const OPERATORS = ["+", "*", "-", "/"];

const abs = (value: bigint) => (value < 0n ? -value : value);
const gcd = (a: bigint, b: bigint): bigint => (b === 0n ? abs(a) : gcd(b, a % b));
const whole = (value: bigint): Term => ({ text: String(value), top: value, bottom: 1n });
const ascending = (a: Term, b: Term) => Math.sign(Number(a.top * b.bottom - b.top * a.bottom));
const valueText = ({ top, bottom }: Term) => (bottom === 1n ? `${top}` : `${top}/${bottom}`);
const leaves = (term: Term): Term[] => (term.parts ? term.parts.flatMap(leaves) : [term]);
const sortedTexts = (terms: Term[]) => String(terms.map((term) => term.text).sort());

function exact(a: Term, operator: string, b: Term): [bigint, bigint] {
  if (a.bottom === 0n || b.bottom === 0n) return [0n, 0n];
  if (operator === "+") return [a.top * b.bottom + b.top * a.bottom, a.bottom * b.bottom];
  if (operator === "-") return [a.top * b.bottom - b.top * a.bottom, a.bottom * b.bottom];
  if (operator === "*") return [a.top * b.top, a.bottom * b.bottom];
  return [a.top * b.bottom, a.bottom * b.top];
}

function combine(a: Term, operator: string, b: Term): Term {
  const [top, bottom] = exact(a, operator, b);
  const divisor = bottom === 0n ? 1n : gcd(top, bottom) * (bottom < 0n ? -1n : 1n);
  const text = `(${a.text} ${operator} ${b.text})`;
  return { text, top: top / divisor, bottom: bottom / divisor, operator, parts: [a, b] };
}

/** Reads one fully parenthesised term. */
function parseTerm(text: string): Term {
  const tokens = text.match(/-?\d+|\S/g) ?? [];
  const read = (): Term => {
    const token = tokens.shift() ?? "";
    if (token !== "(") return whole(BigInt(token));
    const term = combine(read(), tokens.shift() ?? "", read());
    tokens.shift();
    return term;
  };
  const term = read();
  if (term.text !== text || /[^-+*/()\d ]/.test(text)) throw new Error(`not a term: ${text}`);
  return term;
}

function parseHand(problem: string) {
  if (!/^-?\d+( -?\d+)+( = -?\d+)?$/.test(problem)) throw new Error(`not a hand: ${problem}`);
  const [numbers, target = "24"] = problem.split(" = ");
  return { numbers: numbers.split(" ").map(BigInt), target: BigInt(target) };
}

function printHand(numbers: bigint[], target: bigint): string {
  return numbers.join(" ") + (target === 24n ? "" : ` = ${target}`);
}

function children(terms: Term[]): Term[][] {
  const next: Term[][] = [];
  for (let i = 0; i < terms.length; i++) {
    for (let j = i + 1; j < terms.length; j++) {
      const [a, b] = [terms[i], terms[j]];
      const rest = terms.filter((_, index) => index !== i && index !== j);
      const made = [
        combine(a, "+", b),
        combine(a, "*", b),
        combine(a, "-", b),
        combine(b, "-", a),
        combine(a, "/", b),
        combine(b, "/", a),
      ];
      for (const term of made) if (term.bottom !== 0n) next.push([term, ...rest]);
    }
  }
  return next;
}

function describeMove(state: Term[]) {
  const { operator = "", parts = [] } = state[0];
  const operands = parts.map(valueText);
  const left = state.toSorted(ascending).map(valueText).join(" ");
  const move = `${operands.join(` ${operator} `)} = ${valueText(state[0])} (left: ${left})`;
  const commutes = operator === "+" || operator === "*";
  return { move, key: `${operator} ${commutes ? operands.toSorted() : operands}`, state };
}

/** Whether `later` is built from exactly the terms of `earlier`. */
function continues(earlier: Term[], later: Term[]): boolean {
  if (earlier.length <= later.length) return sortedTexts(earlier) === sortedTexts(later);
  return later.some(({ parts }, index) => parts && continues(earlier, later.toSpliced(index, 1, ...parts)));
}

/** The values of a state's terms, in lowest terms. */
export function valuesOf(state: string): string[] {
  return state.split(", ").map((text) => valueText(parseTerm(text)));
}

function applyToTexts(a: string, operator: string, b: string): string | undefined {
  const [left, right] = [a, b].map((text) => {
    const [top, bottom = 1n] = text.split("/").map(BigInt);
    return { text, top, bottom };
  });
  const made = combine(left, operator, right);
  return made.bottom === 0n ? undefined : valueText(made);
}

function load(problem: string): Puzzle<Term[]> {
  const { numbers, target } = parseHand(problem);
  const start = numbers.map(whole);
  const breaksRule = (terms: Term[]) =>
    terms.some((term) => term.bottom === 0n) || sortedTexts(terms.flatMap(leaves)) !== sortedTexts(start);

  return {
    start,
    parse: (text) => text.split(", ").map(parseTerm),
    print: (terms) => terms.map((term) => term.text).join(", "),
    breaksRule,
    solved: (terms) => terms.length === 1 && terms[0].bottom === 1n && terms[0].top === target,
    children,
    branches: children,
    moves: (terms) => children(terms).map(describeMove),
    continues,
    depth: (terms) => start.length - terms.length,
    cues: (terms) => ({
      lastOperator: OPERATORS.indexOf(terms[0].operator ?? ""),
      hasFraction: Number(terms.some((term) => term.bottom !== 1n)),
      hasNegative: Number(terms.some((term) => term.top < 0n)),
      largestTerm: Math.max(...terms.map((term) => Number(term.top) / Number(term.bottom))),
    }),
    lookahead: (terms) => ({ rounds: terms.length - 1, needsGuess: false }),
    replay: (terms, proof) => replayProof(terms.map(valueText), `${target}`, proof, applyToTexts),
    pack(terms) {
      // Bare values do not show which numbers they came from.
      if (breaksRule(terms)) return null;
      const packed = new BigInt64Array(2 * start.length);
      packed.set(terms.flatMap((term) => [term.top, term.bottom]));
      return packed;
    },
  };
}

function sampleNumbers(random: Random): bigint[] {
  const count = random.pick([2, 3, 3, 4, 4, 4, 5, 6, 8]);
  // The largest size at which the product of every |x| + 1 stays below 2^63.
  const edge = Math.floor(2 ** (63 / count)) - 2;
  const draw = random.pick([
    () => random.int(1, 13),
    () => random.int(-3, 4),
    () => random.int(edge - 9, edge) * random.pick([1, 1, -1]),
  ]);
  return range(count).map(() => BigInt(draw()));
}

function sample(random: Random) {
  const numbers = sampleNumbers(random);
  const rules = load(printHand(numbers, 24n));
  // At most four terms stay, which keeps the plain search short.
  const played = Math.max(numbers.length - 4, random.int(0, numbers.length - 1) - random.int(0, 1));
  const state = play(rules, rules.start, Math.max(0, played), random);
  const [reached] = play(rules, state, state.length, random);
  // Near misses catch rounding, and a miss by 2^64 catches arithmetic that wraps.
  const miss = random.pick([0n, 0n, 0n, 0n, 1n, 2n ** 64n]);
  const target = random.chance(0.2) ? 24n : reached.top / reached.bottom + miss;

  const terms = random.chance(0.5) ? random.shuffle(state) : [...state];
  const fault = random.int(1, 10);
  if (fault === 1) terms[0] = whole(BigInt(random.int(0, 13)));
  else if (fault === 2 && terms.length > 1) terms.pop();
  else if (terms.length > 1 && terms[1].top === 0n) terms.splice(0, 2, combine(terms[0], "/", terms[1]));
  return { problem: printHand(numbers, target), state: rules.print(terms) };
}

export const game24: Reference = {
  kind: "game24",
  load,
  sample,
  disguise(problem, random) {
    const { numbers, target } = parseHand(problem);
    return printHand(random.shuffle(numbers), target);
  },
  canonical(problem) {
    const { numbers, target } = parseHand(problem);
    return printHand(numbers.toSorted(), target);
  },
  wellPosed(problem) {
    const puzzle = load(problem);
    return solvable(puzzle, puzzle.start);
  },
  effort(problem) {
    const puzzle = load(problem);
    return search(puzzle, puzzle.start).nodes;
  },
};
