import { type Blame, type Drawing, type Piece, piece } from "../drawing.js";
import { type Game24, type Terms, valueText } from "./puzzle.js";
import { keyOf, type Term } from "./term.js";
import { withoutOuterBrackets } from "./wording.js";

function numbersOf(term: Term): string[] {
  return term.parts ? [...numbersOf(term.parts[0]), ...numbersOf(term.parts[2])] : [term.text];
}

/** Takes one such item out of a list, if it is there. */
function strike(list: string[], item: string): boolean {
  const place = list.indexOf(item);
  if (place >= 0) list.splice(place, 1);
  return place >= 0;
}

/** The hand, with the numbers that are left out or brought in, above the terms and their values. */
export function drawing(puzzle: Game24, state: Terms, { since, unfinished }: Blame<Terms>): Drawing {
  const used = state.flatMap(numbersOf);
  const hand = puzzle.start.map(({ text }) => piece(text, !strike(used, text), true));
  const extra = used.map((text) => piece(`extra ${text}`, true, false));
  const earlier = (since ?? state).map(keyOf);
  const misses = state.length === 1 ? !puzzle.isSolved(state) : unfinished;
  const terms = state.map((term): Piece => {
    const value = term.parts ? ` = ${term.value ? valueText(term) : "undefined"}` : "";
    const isNew = !strike(earlier, keyOf(term));
    return piece(withoutOuterBrackets(term) + value, misses || !term.value || isNew, !term.parts);
  });
  const goal = { cards: [...hand, ...extra, piece(`→ ${puzzle.hand.target}`, false, false)] };
  return state === puzzle.start && !since && !unfinished ? [goal] : [goal, { cards: terms }];
}
