/** Tells the lines of a reply that are moves or `undo` from those that are commentary. */
import type { MoveReading, Puzzle, Search } from "../kinds/kind.js";
import { plainText } from "../kinds/markup.js";

type StepReading = "undo" | MoveReading<unknown>;

/** No move is longer, even with the largest numbers. */
export const MAX_LINE_LENGTH = 16 * 1024;
/** Bullets, numbering and labels before a move. */
const LEAD_IN =
  /^(?:[ >#•✓|"']|[-*+] |[*_](?=\w)|\d{1,6}[.):] |\(\d{1,6}\) (?![-+*/x=])|(?:next )?(?:step|move) ?#?\d{0,6} ?[:.)-] ?)+/i;
const UNDO = /^undo\b(?: (?:the|this|that|it|last|previous|move|step)\b)*/i;
/** A move may be followed only by a remark, so `r1c1 = 5 would clash` and `5 * 5 = 25 - 1` are not moves. */
const REMARK =
  /^(?: ?$| ?[(#;:—|["']| ?[.,!*_]+(?: \D|[^\d ]| ?$)| -+>? ?[^\d( ]| \/\/ | (?:because|since|as|so|leaving|leaves|and|then)\b| ?[^ -~])/i;
const JOINER = /^[ ,;]*(?:(?:and|then) )*/;

/** `undo r1c1 = 5` names the move that it takes back, and `undo, r1c1 = 5` makes another. */
const GOES_ON = /^ ?(?:[,;]|and |then )/;

/** A model's text about a puzzle, without its markup. */
export function plainIn(text: string, { reader }: Search, puzzle: Puzzle): string {
  return reader.plain ? reader.plain(text, puzzle) : plainText(text);
}

/** Reads one line, and returns undefined for commentary. A line of several steps has the fault `multiple_moves`. */
export function readStep(
  line: string,
  search: Search,
  puzzle: Puzzle,
  state: unknown,
): StepReading | undefined {
  if (line.length > MAX_LINE_LENGTH) return undefined;
  const text = plainIn(line, search, puzzle).replace(LEAD_IN, "").trimEnd();
  const undo = UNDO.exec(text);
  const step = undo ? "undo" : search.reader.move(text, puzzle, state);
  if (!step) return undefined;
  const rest = step === "undo" ? text.slice(undo?.[0].length) : step.rest;
  if (rest === "") return step;
  const next = rest.replace(JOINER, "");
  if (!UNDO.test(next) && !search.reader.move(next, puzzle, state))
    return REMARK.test(rest) ? step : undefined;
  return undo && !GOES_ON.test(rest) && !UNDO.test(next) ? step : { rest: "", fault: "multiple_moves" };
}
