/** Reads the answer to `check`: (A) for solvable, (B) for unsolvable, or those words. */
import type { Candidate } from "../kinds/kind.js";
import type { Quarry } from "./finder.js";

/** A bare capital counts only where no sentence goes on from it, since `A` is also a word. */
const LETTER = String.raw`[([] ?([ABab]) ?[)\]]|\b(?:option|choice) ([AB])\b|(?<![\w'])([AB])(?= ?(?:$|[^\w '])| (?:or|and|because|since|(?:un)?solvable)\b)|^ ?([ab])[ .)]*$`;
const WORD = String.raw`\b(?:un|in|non-?)?solvable\b|\b(?:can ?not|can't|can(?: still)?) be (?:solved|completed)\b`;
const CHOICE = new RegExp(`${LETTER}|${WORD}`, "gm");
const NEGATED = /(?:\bnot|n't|\bno longer|\bnever) (?:(?:be|a|still|currently) )?$/i;
const DOUBTED = /\b(?:whether|if|unless)\b[^.,\n]*$/i;
/** `(B) would need...` and `(B) is wrong` speak of the choice that was not taken. */
const DISMISSED = /^ (?:would|is (?:wrong|incorrect|false|not)|does not|cannot)\b/;

function choicesIn(text: string): Candidate<boolean>[] {
  const choices: Candidate<boolean>[] = [];
  // Only the words lose their case; the letters keep theirs.
  const lowered = text.replace(/[A-Za-z']{3,}/g, (word) => word.toLowerCase());
  for (const match of lowered.matchAll(CHOICE)) {
    const [start, end] = [match.index, match.index + match[0].length];
    const before = lowered.slice(Math.max(0, start - 60), start);
    const letter = match[1] ?? match[2] ?? match[3] ?? match[4];
    const negated = NEGATED.test(before);
    if (DOUBTED.test(before) || lowered[end] === "?") continue;
    if (letter !== undefined) {
      if (!negated && !DISMISSED.test(lowered.slice(end, end + 20))) {
        choices.push({ start, end, whole: true, value: letter.toUpperCase() === "A" });
      }
      continue;
    }
    // After a choice, such words are its explanation, unless they stand right beside it.
    const previous = choices.at(-1);
    const gap = previous && lowered.slice(previous.end, start);
    const whole = gap === undefined || /^\W*(?:(?:or|and|not) )?$/.test(gap) || gap.includes("\n");
    choices.push({ start, end, whole, value: /^(?:un|in|non|can ?not|can't)/.test(match[0]) === negated });
  }
  return choices;
}

/** `true` stands for solvable. */
export const CHOICE_QUARRY: Quarry<boolean> = {
  cue: "answer",
  span: 200,
  candidates: choicesIn,
  same: (first, second) => first === second,
};
