/** Reads the answer to `check`: (A) for solvable, (B) for unsolvable, or those words. */
import type { Candidate } from "../kinds/kind.js";
import type { Quarry } from "./finder.js";

/** A bare capital counts only where no sentence goes on from it, since `A` is also a word. */
const LETTER = String.raw`[([] ?([ABab]) ?[)\]]|\b(?:option|choice) ([AB])\b|(?<![\w'])([AB])(?= ?(?:$|[^\w '])| +(?:or|nor|and|is|because|since|the|(?:un|not )?solvable)\b)|^ *([ab])[ .)]*$`;
const WORD = String.raw`\b(?:un-?|in|non-?)?solvable\b|\b(?:can ?not|can't|can(?: still)?) be (?:solved|completed)\b`;
const CHOICE = new RegExp(`${LETTER}|${WORD}`, "gm");
const NEGATIVE_WORD = /^(?:un|in|non|can ?not|can't)/;
const NEGATED =
  /(?:\b(?:not|no longer|never|neither|nor|rather than|instead of)|n't)(?: (?:be|a|an|still|\w+ly|seem|appear|to|think|believe|that|it|it's|this|the|state|is))* $|\bno $/i;
const DOUBTED = /\b(?:whether|if|unless)\b[^.,\n]*$/i;
const OF_ANOTHER_STATE = /\b(?:child|children|parent|grandparent)\b(?:(?!\b(?:but|so|current)\b)[^.,;\n])*$/;
/** `(B) would need...` and `(B) is wrong` speak of the choice that was not taken. */
const DISMISSED = /^ (?:would|is (?:wrong|incorrect|false|not)|does not|cannot)\b/;
const LEFT_OPEN = /^(?:\?| or not\b)/;
/** After a choice, words are its explanation, unless they stand right beside it or are offered in its place. */
const BESIDE = /^\W*(?:(?:and|not) )?$|\bor\b|\n/;
const LOOK_BACK = 60;

function choicesIn(text: string): Candidate<boolean>[] {
  const choices: Candidate<boolean>[] = [];
  // Only the words lose their case; the letters keep theirs.
  const lowered = text.replaceAll("_", " ").replace(/[A-Za-z']{3,}/g, (word) => word.toLowerCase());
  for (const match of lowered.matchAll(CHOICE)) {
    const [start, end] = [match.index, match.index + match[0].length];
    const before = lowered.slice(Math.max(0, start - LOOK_BACK), start);
    const after = lowered.slice(end, end + 20);
    const letter = match[1] ?? match[2] ?? match[3] ?? match[4];
    const negated = NEGATED.test(before);
    if (DOUBTED.test(before) || LEFT_OPEN.test(after)) continue;
    if (letter !== undefined) {
      if (!negated && !DISMISSED.test(after))
        choices.push({ start, end, whole: true, value: letter.toUpperCase() === "A" });
    } else if (!OF_ANOTHER_STATE.test(before)) {
      const previous = choices.at(-1);
      const whole = !previous || BESIDE.test(lowered.slice(previous.end, start));
      choices.push({ start, end, whole, value: NEGATIVE_WORD.test(match[0]) === negated });
    }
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
