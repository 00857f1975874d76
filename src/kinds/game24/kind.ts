import { badRow } from "../../errors.js";
import { KindId } from "../../kernel/abi.js";
import { LIMITS } from "../../limits.js";
import type { Kind } from "../kind.js";
import { spread } from "../lengths.js";
import { audit } from "./audit.js";
import { packHands } from "./batch.js";
import { drawing } from "./drawing.js";
import { DEFAULT_TARGET, looksLikeHand, parseHand } from "./hand.js";
import { layouts } from "./layouts.js";
import { Game24, type Terms } from "./puzzle.js";
import { reader } from "./reader.js";
import { wording } from "./wording.js";

const NUMBERS = [4, 4, 4, 5, 6];

const REACH_PER_CARD = 9;

export const game24: Kind<Terms, Game24> = {
  name: "game24",
  kernelId: KindId.Game24,
  effortLevels: [22, 40, 100, 350],

  claims: looksLikeHand,

  parse: (text) => new Game24(parseHand(text)),

  reader,
  wording,
  layouts,
  audit,
  drawing,

  shape({ numbers, target }, difficulty) {
    const sizes = [numbers ?? NUMBERS[difficulty - 1], target ?? DEFAULT_TARGET];
    return { sizes, textBytes: 40 };
  },

  lengths(options, difficulty) {
    const [most, target] = this.shape(options, difficulty).sizes;
    // Few short hands reach a large target.
    const fewest = Math.max(3, Math.ceil(Math.log(Math.abs(target) + 1) / Math.log(REACH_PER_CARD)) + 1);
    return spread(fewest, most).map((numbers) => this.shape({ ...options, numbers }, difficulty));
  },

  batchLayout({ problem, numbers, target }) {
    const hand = problem === undefined ? undefined : parseHand(problem);
    const terms = numbers ?? hand?.numbers.length ?? 4;
    if (terms > LIMITS.searchedNumbers) {
      throw badRow("problem", `has ${terms} numbers; at most ${LIMITS.searchedNumbers} can be searched`);
    }
    return {
      // The kernel takes only the target from it.
      problem: `1 1 = ${target ?? hand?.target ?? DEFAULT_TARGET}`,
      values: 2 * terms,
      width: 16 * terms,
      pack: (states, first) => packHands(states, terms, first),
    };
  },
};
