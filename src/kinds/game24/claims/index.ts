import type { Claiming } from "../../claims.js";
import type { Game24, Terms } from "../puzzle.js";
import { copiesIn, deal, keyOf, type Made, withFact } from "./facts.js";
import { readClaims } from "./read.js";

export const claims: Claiming<Terms, Game24, Made> = {
  isSolvedByTrying: true,
  read: readClaims,
  key: ({ term, copies }) => `${copies}${keyOf(term)}`,
  places: () => true,
  displaced: (puzzle, fact, standing) =>
    deal(withFact(fact, puzzle.start) ?? puzzle.start, standing).displaced,
  /** A term takes back whatever else holds its cards, so it only has to be made of the hand. */
  breaksRule: (puzzle, _start, fact) => !withFact(fact, puzzle.start),
  holds: (_puzzle, { term, copies }, state) => copiesIn(term, state) >= copies,
  remaining: (puzzle, start, placements) => puzzle.remaining(deal(start, placements).state),
  ways(_puzzle, fact, state) {
    const next = withFact(fact, state);
    return next ? [next] : [];
  },
};
