import { Op, Param, param, setParam } from "../abi";
import { NO_SUCH_KIND, run } from "../kinds/registry";
import { Char, In } from "../text/input";
import { Question } from "./answer";
import { Affix } from "./fields";
import { kindSpan, scanLine } from "./scan";

/**
 * Answers the lines from `start` to `end`, and stops at the first that it cannot read. Gives where it
 * stopped. A bare problem is of `bareKind`, or of any kind that reads it when that is negative.
 */
export function answerLines(start: usize, end: usize, bareKind: i32): usize {
  let at = start;
  Affix.begin();
  for (Question.line = <i64>param(Param.Line); at < end; Question.line++) {
    In.at = at;
    if (!scanLine()) break;
    const next = In.at;
    if (!answerScanned(bareKind)) break;
    at = next;
  }
  setParam(Param.Line, <f64>Question.line);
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

/** A lane of a sum holds up to 255. */
const BYTES_PER_SUM: usize = 255 * 16;

export function countLines(start: usize, end: usize): i32 {
  const newlines = i8x16.splat(<i8>Char.Newline);
  let count = 0;
  let at = start;
  while (at + 16 <= end) {
    let sums = i8x16.splat(0);
    // A match is -1.
    for (const stop = min(at + BYTES_PER_SUM, end); at + 16 <= stop; at += 16)
      sums = i8x16.sub(sums, i8x16.eq(v128.load(at), newlines));
    const four = i32x4.extadd_pairwise_i16x8_u(i16x8.extadd_pairwise_i8x16_u(sums));
    count += i32x4.extract_lane(four, 0) + i32x4.extract_lane(four, 1);
    count += i32x4.extract_lane(four, 2) + i32x4.extract_lane(four, 3);
  }
  for (; at < end; at++) count += i32(<i32>load<u8>(at) === Char.Newline);
  return count;
}
