/** The words that may join two mentions in a claim. They are lists of what is sure, so all else gives no claim. */
import { Ending } from "../../scanning.js";

const ADVERBS = "(?:(?:also|then|now|therefore|thus|definitely|indeed|actually|still) )?";
const MUST = `(?:must|has to|needs to|should|will|would|will have to|would have to|can only|could only) ${ADVERBS}`;
const CANNOT = "(?:can ?not|can't|must not|mustn't|couldn't|could not) ";
const NOUN = "(?: (?:number|digit|value))?";
const IN = "(?:in|at|into)";

function whole(pattern: string): RegExp {
  return new RegExp(`^(?:${pattern})$`);
}

function ending(pattern: string): Ending {
  return new Ending(new RegExp(`(?:^|[^a-z'])(?:${pattern})$`));
}

const BE = `${MUST}(?:be|equal|contain|hold|have|get|take|be filled with)|is(?: now| then| also| indeed| forced to be| set to| filled with)?|equals|becomes|gets|takes`;

/** Between a cell and its digit. */
export const IS = whole(
  `(?:[,:-] ?|-> )?${ADVERBS}(?:(?:${BE})(?: ?:)?|:?=|=>|->|<-|:|only (?:needs|allows))${NOUN}`,
);
/** These say the same only after a name that cannot be two clauses. */
export const HAS = whole(`(?:already )?(?:has|contains|holds)${NOUN}|needs|is already`);
export const IS_NOT = whole(
  `(?:[,:-] ?)?${ADVERBS}(?:${CANNOT}(?:be|contain|hold|have|take)|is not|isn't|!=|≠|\\\\ne|<>)${NOUN}`,
);
/** "Set r1c2 to 3" and "fill r1c2 with 3". */
export const SET = ending("(?:set|fill|try)(?:t?ing)?(?: in)?");
export const SET_TO = whole("to|with|as|to be");

/** Before the digit of the cell that a line is about, as in "so it must be 3". */
export const IT_IS = ending(
  `(?:(?:so|therefore|thus|hence|->|\\.\\.\\.),? (?:(?:it|this) )?|(?:^|[,:] )(?:it|this) )(?:${MUST}be)|(?:so|therefore|thus|hence|\\.\\.\\.),? it(?:'s| is)`,
);

/** The same with no subject at all, which is safe only at the start of a sentence. */
export const MUST_BE = whole(`${MUST}be`);
export const IT_IS_NOT = ending(`(?:(?:so|therefore|thus|hence|->|:),? |^|, )(?:it|this) ${CANNOT}be`);
/** A whole column can have a digit or lack one, but only a cell must be one. */
export const ONLY_OF_CELL = /(?:\bbe|=)$/;

/** Before a digit that is put somewhere. */
export const PUT = ending(
  `(?:plac(?:e|ing)|put(?:ting)?|try(?:ing)?|writ(?:e|ing)|fill(?:ing)?(?: in)?|enter|insert|assign|guess|assume|suppose|forc(?:es|ing))${NOUN}`,
);
export const PUT_NOT = ending(`${CANNOT}(?:place|put|have|contain)${NOUN}`);
/** Between a row or a column and a digit that it has in some position. */
export const LINE_HAS = whole(`${ADVERBS}(?:${MUST}(?:have|contain)|(?:already )?has|needs|gets)${NOUN}`);
export const LINE_LACKS = whole(`${ADVERBS}${CANNOT}(?:have|contain)${NOUN}`);
export const AT = whole(IN);

/** Between a digit and its cell. */
export const GOES = whole(`${ADVERBS}(?:${MUST}(?:go|be placed|be)|goes|belongs|is placed|is forced) ${IN}`);
export const IS_AT = whole(`is ${IN}`);
export const GOES_NOT = whole(`${ADVERBS}${CANNOT}(?:go|be placed|be) ${IN}`);
export const ONLY_PLACE = /\bonly (?:possible |remaining )?(?:place|spot|position|cell)(?: left)? for$/;

const ONLY_DIGIT =
  "only (?:(?:possible|remaining|valid) )?(?:number|digit|value|option|candidate|possibility|choice)(?: left)?";
/** "The only candidate for r1c2 is 3", and the same of the cell that a line is about. */
export const ONLY_FOR = ending(`${ONLY_DIGIT} (?:for|in|at)`);
export const ONLY_IS = ending(`${ONLY_DIGIT}(?: here)?(?: is|:)`);

/** Between a row or a column and all of its cells. */
export const READS = whole(
  `${ADVERBS}(?:(?:${MUST}(?:be|read|become)|is(?: now| then| complete)?|becomes|reads|looks like|now|to be)(?: ?:)?|:|=|->)`,
);

/** What stands before a subject that begins a clause. */
export const CLAUSE_START = ending(
  "^|^\\d*[.)]|[-*•:;>(]|, ?(?:and|so|then)?|(?:so|then|therefore|thus|hence|and|means|that|since|because|if|now|number|digit),?",
);
/** What stands before the row, column or cell that a line is about. */
export const HEADING_START =
  /^(?:[-*•#.):\d ]|step\b){0,12}(?:(?:now|next|so|then|first|finally)\b,? ?)?(?:let's |let me )?(?:for|in|(?:look(?:ing)? at|check(?:ing)?|consider(?:ing)?|analy[sz](?:e|ing)|fill(?:ing)?(?: in)?|focus(?:ing)? on|start(?:ing)? with|mov(?:e|ing) to))?$/;

/** What may follow a claim. Anything else may go on with it, as "or 4" and "of the box" do. */
export const CLAIM_END =
  /^["'\]]?(?: ?(?:$|[.!?;:)✓✔✅—–]|->|=>|\((?!or\b|\d\b(?! (?:is|and|would)\b)))| ?,(?! ?(?:or\b|\d\b(?! (?:in|at|is|must|goes)\b)))| - \D| (?:and(?! box| \d\b(?! (?:in|at|is|must|goes)\b))|so|since|because|as|then|to (?!\d)|due|which|by|but|instead|first|here|now|too|works|gives|forces|leads|means|would|based|given)\b| to (?=[a-z]))/i;
