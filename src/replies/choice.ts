/** Reads the answer to `check`: (A) for solvable, (B) for unsolvable, or those words. */
import type { Candidate } from "../kinds/kind.js";
import { plainText } from "../kinds/markup.js";
import type { AnswerForm } from "./candidates.js";

/** A bare capital counts only where no sentence goes on from it, since `A` is also a word. */
const LETTER = String.raw`[([] ?([ABab]) ?[)\]]|\b(?:option|choice) ([AB])\b|(?<![\w'])([AB])(?= ?(?:$|[^\w '])| +(?:or|nor|and|is|because|since|the|(?:un|not )?solvable)\b)|^ *([ab])[ .)]*$`;
const WORD = String.raw`\b(?:un-?|in|non-?)?solvable\b|\b(?:can ?not|can't|can(?: still)?) be (?:solved|completed)\b|不?可解|[有无]解`;
const CHOICE = new RegExp(`${LETTER}|${WORD}`, "gm");
const NEGATIVE_WORD = /^(?:un|in|non|can ?not|can't|不|无)/;
const DENIAL = String.raw`\b(?:not|never|neither|nor|rather than|instead of|no (?:longer|way|chance)|by no means|unlikely|impossible|(?<!no |without (?:a )?)doubt(?:ful)?|false|untrue|(?:wrong|incorrect) to|far from|anything but|hardly)|n't|\bcannot`;
/** These words may stand between a denial and the choice that it denies, as in `I do not think that this state is`. */
const BRIDGE = String.raw`be|a|an|still|\w+ly|even|at all|seems?|appears?|looks?|to|think|believe|see how|for|call|consider|true|possible|likely|the case|that|it|it's|this|the|current|given|state|puzzle|position|grid|board|hand|graph|is|can|could|remains?`;
const DENIED = new RegExp(`(?:${DENIAL})(?: (?:${BRIDGE}))* $|\\bno $`, "i");
const DOUBTED =
  /\b(?:whether|if|unless|otherwise|(?:not|un) ?(?:sure|certain|clear)|(?:can ?not|can't) (?:tell|say|prove|show|confirm))\b(?:(?!\b(?:so|thus|hence|therefore|then)\b)[^.,\n])*$/i;
/** `No move leads to a solvable state` makes no choice. */
const OF_NOTHING =
  /\b(?:nothing|none|no (?!doubt)(?:\w+ ){1,3}(?:is|are|leads?|gives?|makes?|keeps?|leaves?))\b(?:(?!\b(?:so|thus|hence|therefore|then|and|the (?:current )?state is)\b)[^.,:;\n])*$/i;
const OF_ANOTHER_STATE =
  /\b(?:child|children|parent|grandparent|original)\b(?:(?!\b(?:but|so|current)\b)[^.,;\n])*$|\bknown to be $/;
/** `(B) would need...` and `(B) is wrong` speak of the choice that was not taken. */
const DISMISSED = /^ (?:would|is (?:wrong|incorrect|false|not)|does not|cannot)\b/;
const LEFT_OPEN = /^(?:\?| or not\b| (?:only )?if\b)/;
/** A word such as `solvable` after a choice only explains it, unless it is right beside it or is an alternative. */
const BESIDE = /^\W*(?:(?:and|not) )?$|\bor\b|\n/;
/** Matches the text between a letter and its word, as in `(A) solvable`. */
const SAME_PHRASE = /^[ :.)*-]*$/;
const LOOK_BACK = 80;

/** Whether the words before a choice deny it. Two denials cancel out, but not `neither` and `nor`. */
function isNegated(before: string): boolean {
  const denial = DENIED.exec(before);
  if (!denial) return false;
  return denial[0].startsWith("nor") || !isNegated(before.slice(0, denial.index));
}

function choicesIn(text: string): Candidate<boolean>[] {
  const choices: Candidate<boolean>[] = [];
  // Only the words lose their case; the letters keep theirs.
  const lowered = text.replaceAll("_", " ").replace(/[A-Za-z']{3,}/g, (word) => word.toLowerCase());
  for (const match of lowered.matchAll(CHOICE)) {
    const end = match.index + match[0].length;
    const before = lowered.slice(Math.max(0, match.index - LOOK_BACK), match.index);
    const after = lowered.slice(end, end + 20);
    const letter = match[1] ?? match[2] ?? match[3] ?? match[4];
    const negated = isNegated(before);
    if (DOUBTED.test(before) || LEFT_OPEN.test(after)) continue;
    const isPassedOver = letter
      ? negated || DISMISSED.test(after)
      : OF_ANOTHER_STATE.test(before) || (!negated && OF_NOTHING.test(before));
    if (isPassedOver) continue;
    const value =
      letter === undefined ? NEGATIVE_WORD.test(match[0]) === negated : letter.toUpperCase() === "A";
    const start = match.index - (before.endsWith("not ") ? "not ".length : 0);
    const previous = choices.at(-1);
    const gap = lowered.slice(previous?.end ?? 0, start);
    if (previous?.value === value && SAME_PHRASE.test(gap)) previous.end = end;
    else choices.push({ start, end, whole: true, aside: !letter && !!previous && !BESIDE.test(gap), value });
  }
  return choices;
}

/** `true` stands for solvable. */
export const CHOICE_FORM: AnswerForm<boolean> = {
  cue: "answer",
  type: "choice",
  span: 200,
  plain: plainText,
  candidates: choicesIn,
  same: (first, second) => first === second,
  isDraft: () => false,
};
