/** Tells the lines of a reply that are moves or `undo` from those that are commentary. */
import type { Kind, MoveReading, Puzzle } from "../kinds/kind.js";
import { plainText } from "./markup.js";

export type StepReading = "undo" | MoveReading<unknown>;

/** No move is longer, even with the largest numbers. */
const MOST_LINE_LENGTH = 16 * 1024;
/** Bullets, numbering and labels before a move. */
const LEAD_IN =
  /^(?:[ >#•✓|]|[-*+] |[*_](?=\w)|\d{1,6}[.):] |\(\d{1,6}\) (?![-+*/x=])|(?:next )?(?:step|move) ?#?\d{0,6} ?[:.)-] ?)+/i;
const UNDO = /^undo\b(?: (?:the|this|that|it|last|previous|move|step)\b)*/i;
/** What may follow a move: nothing, or a remark. `r1c1 = 5 would clash` and `5 * 5 = 25 - 1` are not moves. */
const REMARK =
  /^(?: ?$| ?[(#;:—|[]| ?[.,!*_]+(?: \D|[^\d ]| ?$)| -+>? ?[^\d( ]| \/\/ | (?:because|since|as|so|leaving|leaves|and|then)\b| ?[^ -~])/i;
const JOINER = /^[ ,;]*(?:(?:and|then) )*/;

export function readStep(line: string, kind: Kind, puzzle: Puzzle, state: unknown): StepReading | undefined {
  if (line.length > MOST_LINE_LENGTH) return undefined;
  const text = plainText(line).replace(LEAD_IN, "").trimEnd();
  const readMove = (rest: string): MoveReading<unknown> | undefined =>
    kind.reader.move(rest.replace(JOINER, ""), puzzle, state);
  const undo = UNDO.exec(text);
  if (undo) {
    const rest = text.slice(undo[0].length);
    return REMARK.test(rest) || readMove(rest) ? "undo" : undefined;
  }
  const move = kind.reader.move(text, puzzle, state);
  if (!move || move.rest === "") return move;
  if (readMove(move.rest)) return { rest: "", fault: "multiple_moves" };
  return REMARK.test(move.rest) ? move : undefined;
}
