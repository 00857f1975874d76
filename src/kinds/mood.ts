/** How a sentence offers what it says: as a fact, as a trial, or as a mere possibility. */
import type { Span } from "./kind.js";

/** Words that make what follows them in a sentence a trial or a condition. */
export const TRIAL =
  /\b(?:tr(?:y|ying|ied|ial(?! and error))|suppos(?:e|ing)|assum(?:e|ing|ption)|if|what about|how about|guess(?:ing)?|tentative(?:ly)?|hypothetically|attempt(?:ing)?|let(?:'s| us| me) say|were|would)\b/i;

/** Words that leave what a sentence says open. */
export const HEDGE =
  /\b(?:could|might|may|maybe|perhaps|possibl[ey]|potentially|probably|likely|unlikely|either|or|whether|unless|seems?|candidates?|options?)\b|\?/i;

/** Words that turn what a sentence says round. */
export const NEGATION = /\b(?:not|no|never|neither|nor|none|cannot|except|without|other than)\b|n't\b|!=|≠/i;

/** Words with which a writer rejects what came just before them. */
export const REJECTION =
  /\b(?:incorrect|wrong|invalid|impossible|mistake|(?<!trial and )error|contradict\w*|conflict\w*|violat\w+|not (?:correct|right|valid|possible|allowed|true)|(?:does|did|wo|would)(?: not|n't) work)\b|[✗✘❌]/i;

/** Phrases that hold a word of rejection and reject nothing. */
export const NO_FAULT =
  /\b(?:no|not|without|avoids?|avoiding|prevent|resolves?|fix(?:es)?|minimi[sz]e)\b[a-z ]{0,24}(?:conflict|violat|contradict|clash)\w*|n't [a-z ]{0,16}(?:conflict|violat|contradict|clash)\w*/gi;

/** A full stop after a list's number or inside a decimal ends no sentence. */
const SENTENCE_END = /[.!?](?<!^ ?\d{1,3}.)[.!?]*(?=\s|$)|\n/gm;

/** The sentences of plain text, each with its closing mark. A line break ends one too. */
export function sentences(text: string): Span[] {
  const spans: Span[] = [];
  let start = 0;
  SENTENCE_END.lastIndex = 0;
  while (SENTENCE_END.test(text)) {
    const past = SENTENCE_END.lastIndex;
    const end = text[past - 1] === "\n" ? past - 1 : past;
    if (end > start) spans.push({ start, end });
    start = past;
  }
  if (start < text.length) spans.push({ start, end: text.length });
  return spans;
}
