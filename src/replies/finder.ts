/** The one answer finder. A kind only says what in a text could be an answer. */
import {
  ending,
  type Found,
  isBlank,
  MOST_READ,
  opening,
  type Quarry,
  unparsable,
  within,
} from "./candidates.js";
import { closing, closingTag, type Mark, markBefore } from "./marks.js";
import { plainText } from "./markup.js";

export type { Found, Quarry };

/** No fair reader looks further back than so many marks that hold nothing. */
const MOST_MARKS = 64;
const LOOK_BACK = 48;
/** Words before a cue that leave it the start of its line. */
const CUE_LEAD =
  /(?:^|\n|[.!>] ?)[^\p{L}\n]*(?:(?:the|my|final|correct|corrected|revised|so|thus|therefore)[ ,*]+)*$/iu;
/** `To verify the solution:` starts a check, and marks nothing. */
const CHECKING = /\b(?:verif|check|confirm|validat|test|explain|explanation|no)\w*(?: \w+){0,3} [*_]*$/i;
/** What stands before a box that only shows off one number of an answer, or its value. */
const BEFORE_PART = /(?:=|&|\d,|(?<!\\)\[) ?(?:\$+|\\\()? ?$/;
const BEFORE_ALTERNATIVE = /\bor\W*$/;
const JSON_VALUE = /^\s*["[{]/;
const JSON_CLOSERS: Record<string, string> = { '"': '"', "[": "]", "{": "}" };

function before(reply: string, { at }: Mark): string {
  return reply.slice(Math.max(0, at - LOOK_BACK), at);
}

function readBox<Value>(reply: string, mark: Mark, quarry: Quarry<Value>): Found<Value> | undefined {
  const rest = reply.slice(mark.start, mark.start + MOST_READ);
  const close = closing(rest, "{", "}");
  if (close < 0) return unparsable(rest);
  const content = rest.slice(0, close);
  const lead = before(reply, mark);
  if (!quarry.takesNumber && BEFORE_PART.test(lead) && /^[-\d ]+$/.test(plainText(content))) return undefined;
  if (!BEFORE_ALTERNATIVE.test(lead)) return within(content, quarry);
  const line = Math.max(reply.lastIndexOf("\n", mark.at), mark.at - quarry.span);
  return within(reply.slice(Math.max(0, line), mark.start + close + 1), quarry);
}

/** The value of a member such as `"answer": ...`. */
function jsonValue(content: string): string | undefined {
  const lead = JSON_VALUE.exec(content)?.[0];
  if (lead === undefined) return undefined;
  const opener = lead[lead.length - 1];
  const close = closing(content.slice(lead.length), opener, JSON_CLOSERS[opener]);
  return close < 0 ? undefined : content.slice(0, lead.length + close + 1);
}

/** `rest` runs from the cue to where its answer must end. */
function readCue<Value>(
  reply: string,
  mark: Mark,
  rest: string,
  quarry: Quarry<Value>,
): Found<Value> | undefined {
  const content = rest.slice(0, MOST_READ);
  const member = reply[mark.start - 2] === '"' ? jsonValue(content) : undefined;
  if (member !== undefined) return within(member, quarry);
  const startsLine = mark.at === 0 || reply[mark.at - 1] === "\n" || CUE_LEAD.test(before(reply, mark));
  if (!startsLine && CHECKING.test(before(reply, mark))) return undefined;
  const found = opening(content, quarry, !startsLine);
  if (found || !startsLine || isBlank(content)) return found;
  const lines = content.trim();
  const lineEnd = lines.indexOf("\n");
  if (lineEnd < 0 && rest === content) return unparsable(lines);
  return ending(rest, quarry) ?? unparsable(lineEnd < 0 ? lines : lines.slice(0, lineEnd));
}

/** What one mark holds. Nothing when it is empty or only a mention, and so leaves the answer to an earlier one. */
function readMark<Value>(
  reply: string,
  mark: Mark,
  limit: number,
  quarry: Quarry<Value>,
): Found<Value> | undefined {
  if (mark.type === "box") return readBox(reply, mark, quarry);
  const rest = reply.slice(mark.start, limit);
  const content = rest.slice(0, MOST_READ);
  const close = closingTag(content);
  if (mark.type !== "tag") return readCue(reply, mark, close < 0 ? rest : rest.slice(0, close), quarry);
  if (close >= 0) return within(content.slice(0, close), quarry);
  const unclosed = opening(content, quarry, true);
  return unclosed && { ...unclosed, marked: false };
}

/** The last marked answer, or else the one that ends the reply. The reply holds no reasoning. */
export function findAnswer<Value>(reply: string, quarry: Quarry<Value>): Found<Value> {
  /** Under another task's cue, which counts only where the reply has no mark for this one. */
  let foreign: Found<Value> | undefined;
  let limit = reply.length;
  let read = 0;
  let mark = markBefore(reply, limit);
  for (
    let tried = 0;
    mark && tried < MOST_MARKS && read < MOST_READ;
    tried++, mark = markBefore(reply, mark.at)
  ) {
    const { type, start } = mark;
    const isOwn = type === "tag" || type === "box" || type === "answer" || type === quarry.cue;
    if (!isOwn && (foreign || type === "move")) continue;
    const found = readMark(reply, mark, limit, quarry);
    if (found && isOwn) return found;
    if (found?.value !== undefined) foreign = found;
    // What follows a tag that held nothing belongs to no earlier mark.
    if (type === "tag") limit = mark.at;
    const lineEnd = reply.indexOf("\n", start + quarry.span);
    read += (lineEnd < 0 ? reply.length : lineEnd) - start;
  }
  return foreign ?? ending(reply, quarry) ?? { fault: "no_answer", marked: false };
}
