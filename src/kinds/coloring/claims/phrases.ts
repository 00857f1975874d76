/** The ways in which one clause gives vertices a colour or denies them one. */
import {
  ADVERB,
  CHOOSE,
  COLOR,
  COLORS,
  DOES,
  END,
  IS,
  LEAD,
  NAME,
  NAMED_COLOR,
  ONE,
  PAINT,
  PAINTED,
  REMARK,
  SUBJECT,
} from "./words.js";

/**
 * A `pair` has only a sign between vertex and colour, a `fact` says what colour a vertex has, and a `choice` gives it
 * one. A `sequel` borrows the verb of the clause before it, and a `color` stands alone.
 */
export type Form = "pair" | "fact" | "choice" | "sequel" | "color";

export interface Phrase {
  form: Form;
  end: number;
  /** The words for the vertices, if the clause has any. */
  who: string | undefined;
  colors: string[];
  /** Whether the colour is a number that no word marks as a colour. */
  isBare: boolean;
  isDenied: boolean;
}

const sticky = (pattern: string): RegExp => new RegExp(pattern, "y");

const OPENING = sticky(LEAD);
const WHO = sticky(SUBJECT);
/** The object of a verb leaves a last number to the next phrase, as in "to vertex 1 and 2 to vertex 4". */
const WHOM = sticky(SUBJECT + END);
const WHAT = sticky(COLORS);
const ENDING = sticky(END);
const ASIDE = sticky(`["']?${REMARK}`);
const VERB = sticky(` ?${ADVERB}${DOES} ${ADVERB}${PAINTED}`);
const CHOOSING = sticky(`(?:${CHOOSE},?|colou?r (?:with|as)) `);

/** Each phrase is a row of parts. A part that fails is not tried in a shorter form, which bounds the work. */
const AFTER_SUBJECT: [Form, RegExp[]][] = [
  ["fact", [sticky(String.raw` ?\((?=${NAMED_COLOR}\))`), WHAT]],
  ["pair", [ASIDE, sticky(` ?(?:!=|≠|:?=>?|:|-+>|<-|[-—](?= ?[a-zA-Z])) ?["']?`), WHAT, ENDING]],
  ["fact", [ASIDE, sticky(` ${ADVERB}${IS} ${ADVERB}${PAINTED}`), WHAT, ENDING]],
  ["choice", [ASIDE, VERB, WHAT, ENDING]],
  ["sequel", [sticky(` (?:(?:with|as|to|in) |(?=${NAMED_COLOR}))`), WHAT, ENDING]],
];
const WITHOUT_SUBJECT: [Form, RegExp[]][] = [
  ["choice", [VERB, WHAT, ENDING]],
  [
    "choice",
    [
      sticky(String.raw`(?!colou?r \d+ to )${PAINT} `),
      WHO,
      ASIDE,
      sticky(` ?[:=] ?| (?:from ${COLOR} to |(?:with|as|to|in|be|->|using) )?`),
      WHAT,
      ENDING,
    ],
  ],
  ["choice", [sticky(`${CHOOSE} |(?=${NAMED_COLOR})`), WHAT, / (?:to|for|on) /y, WHOM]],
  ["choice", [CHOOSING, WHAT, ENDING]],
  ["choice", [sticky(String.raw`(?:c|colou?r)[([](?=${ONE}[)\]])`), WHO, /. ?(?:!=|≠|:?=) ?/y, WHAT, ENDING]],
  ["choice", [/(?:the )?colou?r (?:of|for) /y, WHO, / ?[=:] ?| (?:is|must be|will be) /y, WHAT, ENDING]],
  ["choice", [sticky(`(?=${NAMED_COLOR})`), WHAT, / ?(?::|->) ?[{[]?(?=[vn]|\d+,)/y, WHO, /[\]}]?/y, ENDING]],
  ["color", [sticky(`(?=${NAMED_COLOR})`), WHAT, ENDING]],
];

const COLOR_WORDS = new RegExp(String.raw`\d+|${NAME}`, "g");
const DENIAL = /\b(?:not|cannot)\b|n't|!=|≠/;
const REMARKS = /\([^)]*\)/g;
/** The opening words may have taken the first half of such a verb, as in "can be 2". */
const SECOND_HALF = /(?:be|get|take|use|have) /y;

export function numbersIn(words: string): number[] {
  return (words.match(/\d+/g) ?? []).map(Number);
}

/** The offset after a pattern that matches at `start`, or -1. */
function after(pattern: RegExp, sentence: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(sentence) ? pattern.lastIndex : -1;
}

/** The offset after the opening words of the clause that starts at `start`. */
export function afterLead(sentence: string, start: number): number {
  return after(OPENING, sentence, start);
}

function firstPhrase(
  rows: readonly [Form, RegExp[]][],
  sentence: string,
  start: number,
  from: number,
  subject?: string,
): Phrase | undefined {
  for (const [form, parts] of rows) {
    let [end, who, color] = [from, subject, ""];
    for (let at = 0; at < parts.length && end >= 0; at++) {
      const part = parts[at];
      const next = after(part, sentence, end);
      if (next >= 0 && part === WHAT) color = sentence.slice(end, next);
      else if (next >= 0 && (part === WHO || part === WHOM)) who = sentence.slice(end, next);
      end = next;
    }
    if (end < 0) continue;
    const isTagged = rows === AFTER_SUBJECT && parts === rows[0][1];
    if (isTagged && !/^\D*\d+\D*$/.test(who as string)) continue;
    const words = sentence.slice(start, end);
    return {
      form,
      end: end + Number(isTagged),
      who,
      colors: color.match(COLOR_WORDS) as string[],
      isBare: /^\d/.test(color) && !/(?:colou?red|painted)[a-z ]{1,7}\d+$/.test(words),
      isDenied: DENIAL.test(words) && DENIAL.test(words.replace(REMARKS, "")),
    };
  }
  return undefined;
}

/** Reads the phrase that fills the clause from `start`, whose opening words end at `body`. */
export function readPhrase(sentence: string, start: number, body: number): Phrase | undefined {
  const from = body + Number(sentence[body] === '"' || sentence[body] === "'");
  const end = after(WHO, sentence, from);
  if (end >= 0) return firstPhrase(AFTER_SUBJECT, sentence, start, end, sentence.slice(from, end));
  const isSplit = body > start && after(SECOND_HALF, sentence, body) >= 0;
  return (
    (isSplit ? firstPhrase(WITHOUT_SUBJECT, sentence, start, start) : undefined) ??
    firstPhrase(WITHOUT_SUBJECT, sentence, start, body)
  );
}
