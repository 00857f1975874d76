/** The words for vertices, colours and colouring, as patterns for text that `folded` has prepared. */
import { NAME as COLOR_NAME } from "../color-names.js";
import { VERTEX } from "../colorings.js";

const NAMES = new RegExp(COLOR_NAME, "g");
const STRETCH = /.{1,50000}\w{0,20}/gs;
export const NAME = "(?:LIGHT |DARK )?[A-Z]+";

/** Puts colour names in upper case and all else in lower case, which keeps the patterns small. Offsets stay. */
export function folded(text: string): string {
  // The dotted I is the one letter that gets longer in lower case.
  const lower = text.replaceAll("İ", "I").toLowerCase();
  // Working by stretches keeps few matches in memory at once.
  return lower.replace(STRETCH, (stretch) => stretch.replace(NAMES, (name) => name.toUpperCase()));
}

const DIGITS = String.raw`\d{1,4}(?!\w|\.\d)`;
export const ONE = String.raw`(?:${VERTEX})?${DIGITS}(?:(?<=\{\d{1,4})\})?`;
const AND = "(?:,? and |, ?| & )";
const SOME = `${ONE}(?:${AND}${ONE})*`;
const KIND_OF = "(?:(?:the|all|both|its|isolated|remaining|other|unconnected|uncolou?red) )*";
/** One vertex or several, with or without the word. */
export const VERTICES = String.raw`${KIND_OF}(?:(?:vertices|nodes):? [([{][\d, v]+(?:and \d+)?[)\]}]|(?:(?:vertices|nodes):? |neighbou?rs? )?${SOME})`;
const PRONOUN =
  "(?:it|(?:this|that) (?:vertex|node|one)|(?:all|both|each) of them|the(?:y|m)(?: all| both)?|these(?: vertices| nodes)?|both)";
export const SUBJECT = String.raw`(?:${VERTICES}|${PRONOUN}\b)`;

export const NAMED_COLOR = `(?:(?:the )?colou?r[ _]?#?${DIGITS}|c${DIGITS}|(?:(?:the )?colou?r )?${NAME})`;
const DESCRIBED =
  "(?:the|a) (?:(?:first|next|smallest|lowest|only|available|remaining|different|new|same|third) )+colou?r(?:, which is|, say,?|, namely|[,:]) ";
export const COLOR = `(?:${NAMED_COLOR}|${DIGITS})`;
/** Only a denial may name several colours. */
export const COLORS = `(?:${DESCRIBED}|colou?rs )?${COLOR}(?:(?:, ${COLOR})*,? n?or ${COLOR})?`;

export const ADVERB = "(?:(?:also|all|both|each|then|now|still|already|only|just|safely|therefore|again) )*";
const MODAL = "(?:can(?:not|'t)?|(?:must|should|would)(?:n't)?|will|won't|(?:has|have|needs?) to)(?: not)?";
export const PAINTED =
  "(?:(?:assigned|given|(?:re)?colou?red|painted|set|changed|forced)(?: with| as| in| to be| to| the)? )?";
export const DOES = `(?:${MODAL} ${ADVERB}(?:be|have|get|take|use|receive|become|stay|remain)|gets?|takes?|receives?|becomes?|needs?|stays|remains)`;
export const IS = "(?:is(?: not|n't)?|are(?: not|n't)?|(?:has|have)(?: been)?|uses)";
export const CHOOSE =
  "(?:(?:re)?assign(?:ed|ing)?|giv(?:e|ing)|us(?:e|ing)|pick(?:ing)?|choos(?:e|ing)|select|try(?:ing)?|put|take|(?:go|start|begin) with|say)";
export const PAINT =
  "(?:(?:re)?assign(?:ed|ing)?|giv(?:e|ing)|gave|(?:re)?colou?r(?:ed|ing)?|paint|mak(?:e|ing)|set(?:ting)?|chang(?:e|ing)|switch|leave|keep|fix|try|let|(?:start|begin)(?:ing)? with)";
export const REMARK = String.raw`(?: ?\((?:[^()\n]|\([^()\n]{0,60}\)){0,120}\))?`;

/** Words that open a clause and leave its meaning as it is, but for a denial. */
export const LEAD = `(?:(?:let(?:'s| us| me)|(?:we|i|you)(?:'ll|'ve)?|${MODAL}|now|first|next(?! to)|finally|also|just|simply|safely|again|similarly|instead|actually|(?:this |that |which )?(?:means|forces|gives)(?: that)?|meaning|(?:know|see|note|given)(?: that)?|(?:start|begin) by|(?:suppos|assum)(?:e|ing)(?: that)?|(?:say|try)(?= (?:${ONE} (?:is|=|gets|has)|[a-z]{1,9}ing|to ))(?: to)?|have|already|arbitrarily|tentatively) ){0,8}`;

/** A further number or colour makes a list of choices or of neighbours, unless it opens the next phrase. */
const NO_SECOND = String.raw`(?!["']?(?:,? and |, ?| ?\/ ?| ?-> ?| ?- ?)(?:${NAMED_COLOR}|v?${DIGITS})(?! (?:to|for|with|is|are|has|gets|needs|can|could|would|must|will|should|as|(?:the )?colou?r)|["']? ?(?::|=|->| \(colou?r)| ${NAME}))`;
const NO_CHOICE = String.raw`(?!["']?,? ?\(?(?:or|if|unless|only if|provided|when|vs)\b)`;
const CLAUSE_END = String.raw`(?=["']?(?: ?(?:$|[,;:.!)}✓✔✅—]|-> )| [-(]| (?:and|so|since|because|as|but|then|while|too|again|instead|now|here|first|already|without|for (?:now|simplicity|consistency)|to (?:avoid|keep|minimi[sz]e|satisfy|ensure|be|start|differ\w*|maintain))\b))`;
export const END = NO_SECOND + NO_CHOICE + CLAUSE_END;
