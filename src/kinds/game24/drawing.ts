import { type Blame, type Drawing, type Piece, piece } from "../drawing.js";
import { remove } from "../lists.js";
import { type Game24, type Terms, valueText } from "./puzzle.js";
import { keyOf, numbersOf, withoutOuterBrackets } from "./term.js";

/** The hand, with the numbers that are left out or brought in, above the terms and their values. */
export function drawing(puzzle: Game24, state: Terms, { since, unfinished }: Blame<Terms>): Drawing {
  const used = state.flatMap(numbersOf);
  const hand = puzzle.start.map(({ text }) => piece(text, !remove(used, text), true));
  const extra = used.map((text) => piece(`extra ${text}`, true, false));
  const earlier = (since ?? state).map(keyOf);
  const misses = state.length === 1 ? !puzzle.isSolved(state) : unfinished;
  const terms = state.map((term): Piece => {
    const value = term.parts ? ` = ${term.value ? valueText(term) : "undefined"}` : "";
    const isNew = !remove(earlier, keyOf(term));
    return piece(withoutOuterBrackets(term) + value, misses || !term.value || isNew, !term.parts);
  });
  const goal = { cards: [...hand, ...extra, piece(`→ ${puzzle.hand.target}`, false, false)] };
  return state === puzzle.start && !since && !unfinished ? [goal] : [goal, { cards: terms }];
}
