import { badRow } from "../../errors.js";
import { KindId } from "../../kernel/abi.js";
import { LIMITS } from "../../limits.js";
import type { Auditing, Kind } from "../kind.js";
import { packHands } from "./batch.js";
import { claims } from "./claims/index.js";
import { drawing } from "./drawing.js";
import { formatFraction } from "./fraction.js";
import { looksLikeHand, parseHand, tooManyNumbers } from "./hand.js";
import { fromReasoningGym, layouts } from "./layouts.js";
import { prove } from "./proof.js";
import { Game24, type Terms } from "./puzzle.js";
import { reader } from "./reader.js";
import { DEFAULT_TARGET, sizing } from "./sizes.js";
import { wording } from "./wording.js";

const audit: Auditing<Terms, Game24> = {
  hasOneSolution: false,
  stateKey: (puzzle, state) =>
    `${state.map(({ value }) => value && formatFraction(value)).sort()} = ${puzzle.hand.target}`,
  cues(puzzle, state) {
    const numbers = puzzle.toNumbers(state);
    const values = state.map((_, place) => numbers[2 * place] / numbers[2 * place + 1]);
    return {
      last_operator: "+-*/".indexOf(state[0].parts?.[1] ?? " "),
      has_fraction: Number(!values.every(Number.isInteger)),
      has_negative: Number(values.some((value) => value < 0)),
      largest_term: Math.max(...values),
      newest_term: values[0],
    };
  },
};

export const game24: Kind<Terms, Game24> = {
  name: "game24",
  recognizes: looksLikeHand,
  sizing,
  fromReasoningGym,
  search: {
    kernelId: KindId.Game24,
    effortLevels: [22, 40, 100, 350],
    parse: (text) => new Game24(parseHand(text)),
    reader,
    wording,
    layouts,
    audit,
    prove,
    drawing,
    claims,
    batchLayout({ problem, numbers, target }) {
      const hand = problem === undefined ? undefined : parseHand(problem);
      const terms = numbers ?? hand?.numbers.length ?? 4;
      if (terms > LIMITS.searchedNumbers) throw badRow("problem", tooManyNumbers(terms));
      return {
        // The kernel takes only the target from it.
        problem: `1 1 = ${target ?? hand?.target ?? DEFAULT_TARGET}`,
        values: 2 * terms,
        width: 16 * terms,
        pack: (states, first) => packHands(states, terms, first),
      };
    },
  },
};
