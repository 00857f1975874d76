/** The words that tell a plain statement about two values from a comparison, a choice or a plan. */
import { HEDGE, TRIAL } from "../../mood.js";

function anyOf(words: string): string {
  return String.raw`\b(?:${words.trim().split(/\s+/).join("|").replaceAll("_", " ")})\b`;
}

/** Relates two values in some other way than by putting them in one row. */
export const RELATION = new RegExp(
  `${anyOf(`
    than before after prior earlier later sooner more less fewer higher lower older younger longer shorter taller larger
    smaller bigger greater heavier lighter faster slower cheaper farther further closer ahead behind above below under
    over beyond between adjacent beside besides near next_to next_door neighbou?r\\w* (?:left|right|north|south|east|west)_of
    to_(?:the|its|his|her)_(?:left|right) follow(?:s|ed|ing) preced\\w+ apart away at_(?:least|most) up_to until plus minus
    twice half xor differ\\w* distinct separate\\w* exclusive instead rather versus vs compar\\w+ relat\\w+ depend\\w* respect\\w*
    others? another one_of each among except without similar\\w* swap\\w* switch\\w* replac\\w+ exclud\\w+ eliminat(?:e|es|ed|ing)
    rul(?:e|es|ed|ing)_out out_of remov\\w+ cross\\w*_o(?:ut|ff)`)}|>(?<![-=]>)|<|[+≤≥±/]|\\0 ?- ?\\0+ ?=| - ?\\d|\\d ?- ?\\0`,
  "i",
);

/** Speaks of the search, or of what somebody said, and not of the puzzle. */
export const TALK = new RegExp(
  anyOf(`
    determine determining find finding figure identify check checking verify verifying test testing consider\\w* look\\w*
    analy[sz]\\w+ revisit\\w* re-?evaluat\\w+ focus\\w* wants? wanted hope wonder\\w* ask\\w* thought said previously initially
    originally mention\\w* specif\\w+ unknown unclear unsure sure uncertain information info necessarily yet
    regarding available open eligible allowed_to able suggest\\w* false untrue doubt\\w* fail\\w* nothing clues?_about clues?_\\W*(?:links|involves|connects|concerns)
    (?:do|does|did)(?:_not|n't)_(?:know|say|tell|mean|help|have_to|need|matter) need(?:s|ed)?_(?:a|an|the|to_(?!be|have)\\w+)`),
  "i",
);

/** Hedges that stay over all that the sentence then concludes. */
export const DOUBT =
  /\b(?:could|might|may|maybe|perhaps|possibly|potentially|whether|unless|either(?!.{0,300}\bor\b))\b/i;

/** Phrases that hold a hedge's or a trial's word and are neither, as in "Ada didn't try rowing". */
const FIRM =
  /\bonly (?:\w+ ){0,2}(?:options?|possible|candidate|available)\b|\bremaining option\b|\bcould(?: not|n't| only)\b|\bcan only\b|\bwere\b|\btried\b(?<!\b(?:I|we)(?:'ve| have)?(?: already)? tried)|\btry(?:ing)?\b(?<=(?:n't|not|never|\0 (?:must|will|did|is|was)) try(?:ing)?)/gi;
const CAN = /\bcan\b(?<!we can|I can)(?!'t| not)/i;

/** Blanks the phrases that only look like doubt. */
export function firm(text: string): string {
  // To replace by a function is slow even where nothing matches.
  if (text.search(FIRM) < 0) return text;
  return text.replace(FIRM, (words) => (/not|n't/.test(words) ? " not" : "is").padEnd(words.length));
}

export function isHedged(text: string): boolean {
  return HEDGE.test(text) || CAN.test(text);
}

const CHOICE = /\blet(?:'s| us| me) (?:assign|put|place|set|pick|choose|take)\b|\barbitrar|\bfor now\b/i;
/** Opens one case of several, which the following sentences work through. */
export const CASE =
  /^[^\w\0]*(?:(?:sub-?)?case|option|possibility|scenario|alternative(?:ly)?|otherwise|or)\b/i;

export function isTrial(text: string): boolean {
  return TRIAL.test(text) || CHOICE.test(text);
}
