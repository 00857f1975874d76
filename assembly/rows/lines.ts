import { Op } from "../abi";
import { NO_SUCH_KIND, run } from "../kinds/registry";
import { In } from "../text/input";
import { Question } from "./answer";
import { kindSpan, scanLine } from "./scan";

/**
 * Answers the lines from `start` to `end`, and stops at the first that it cannot read. Gives where it
 * stopped. A bare problem is of `bareKind`, or of any kind that reads it when that is negative.
 */
export function answerLines(start: usize, end: usize, bareKind: i32): usize {
  let at = start;
  for (; at < end; Question.line++) {
    In.at = at;
    if (!scanLine()) break;
    const next = In.at;
    if (!answerScanned(bareKind)) break;
    at = next;
  }
  return at;
}

function answerScanned(bareKind: i32): bool {
  if (kindSpan.start === 0 && bareKind >= 0) return run(bareKind, Op.AnswerLine, 0, 0) > 0;
  for (let kind = 0, fits: f64 = 0; fits !== NO_SUCH_KIND; kind++) {
    fits = run(kind, Op.MatchKind, 0, 0);
    if (fits > 0 && run(kind, Op.AnswerLine, 0, 0) > 0) return true;
  }
  return false;
}
