import { statesFromFineReason, statesToFineReason } from "../finereason.js";
import type { Fields, Layouts } from "../kind.js";
import { integerOf, isGiven, textOf } from "../values.js";
import type { Game24, Terms } from "./puzzle.js";
import { DEFAULT_TARGET } from "./sizes.js";
import { withoutOuterBrackets } from "./term.js";

function texts(state: Terms): string[] {
  return state.map(({ text }) => text);
}

export const layouts: Layouts<Terms, Game24> = {
  fromFineReason(inputs) {
    if (!isGiven(inputs.initial_state)) return undefined;
    const numbers = textOf(inputs.initial_state, "inputs.initial_state");
    const { target = DEFAULT_TARGET } = inputs;
    const problem = `${numbers} = ${typeof target === "string" ? target : integerOf(target ?? DEFAULT_TARGET, "inputs.target")}`;
    return { problem, ...statesFromFineReason(inputs) };
  },

  /** FineReason knows only 24, so another target gets a column of its own. */
  toFineReason: ({ start, hand }, states) => ({
    inputs: {
      initial_state: texts(start),
      ...(hand.target === BigInt(DEFAULT_TARGET) ? {} : { target: `${hand.target}` }),
      ...statesToFineReason(states, texts),
    },
  }),

  toReasoningGym({ hand }, solution) {
    const [target, ...numbers] = [hand.target, ...hand.numbers].map(Number);
    // Its scorers read the numbers of an answer without their signs.
    if (![target, ...numbers].every(Number.isSafeInteger) || numbers.some((card) => card < 0))
      return undefined;
    const answer = solution ? withoutOuterBrackets(solution[0]) : null;
    const isClassic =
      target === DEFAULT_TARGET && numbers.length === 4 && numbers.every((card) => card >= 1 && card <= 10);
    return {
      dataset: isClassic ? "puzzle24" : "countdown",
      answer,
      metadata: { numbers, target, expression: answer },
      form: "one expression that uses all the numbers, with no equals sign",
    };
  },
};

export function fromReasoningGym(dataset: string, metadata: Fields): string | undefined {
  if (dataset !== "puzzle24" && dataset !== "countdown") return undefined;
  const target = dataset === "countdown" ? integerOf(metadata.target, "metadata.target") : DEFAULT_TARGET;
  return `${textOf(metadata.numbers, "metadata.numbers")} = ${target}`;
}
