import { Reply } from "../abi";
import { Rules } from "../search/rules";
import { Search, searchRoot } from "../search/search";
import { Char, In } from "../text/input";
import { Out } from "../text/output";
import { Affix, writeCount, writeReason, writeSolution, writeSolvable } from "./fields";
import { idSpan, kindSpan, problemSpan, stateSpan } from "./scan";

/** What is asked of each row of a batch. */
@unmanaged
export class Question {
  static reply: Reply = Reply.Check;
  static wanted: i64 = 1;
  static budget: i64 = 0;
  static line: i64 = 0;
}

/** Reads a problem and, unless `stateStart` is 0, a state. False when either is not canonical. */
export function loadText<R extends Rules>(
  rules: R,
  start: usize,
  end: usize,
  stateStart: usize,
  stateEnd: usize,
): bool {
  In.at = start;
  if (!rules.readProblem(end) || In.at !== end) return false;
  if (stateStart === 0) return true;
  In.at = stateStart;
  return rules.readState(stateEnd) && In.at === stateEnd;
}

/** Whether the line just scanned names this kind or, naming none, may be of it. */
export function fitsKind<R extends Rules>(rules: R): bool {
  if (kindSpan.start === 0) {
    In.at = problemSpan.start;
    return rules.claims();
  }
  In.at = kindSpan.start;
  return In.takeText(rules.name()) && In.at === kindSpan.end;
}

/** Answers the line just scanned, as src/operations/search.ts would. */
export function answerLine<R extends Rules>(rules: R): bool {
  if (!loadText<R>(rules, problemSpan.start, problemSpan.end, stateSpan.start, stateSpan.end)) return false;
  const status = searchRoot<R>(rules, Question.wanted, Question.budget);
  Out.reserve();
  Out.text('{"line":');
  Out.number(Question.line);
  if (idSpan.start !== 0) {
    Out.text(',"id":"');
    Out.bytes(idSpan.start, idSpan.end - idSpan.start);
    Out.byte(Char.Quote);
  }
  Affix.write();
  writeSolvable(status);
  if (Question.reply === Reply.Solve) {
    Out.text(',"solution":');
    writeSolution<R>(rules, status);
    Out.text(',"solutions":');
    writeCount(Search.count);
  } else {
    writeReason(status);
    if (Question.reply === Reply.CheckWithWitness) {
      Out.text(',"witness":');
      writeSolution<R>(rules, status);
    }
  }
  Out.text("}\n");
  return true;
}

/** Labels `count` records of `width` bytes, and writes one status byte for each. */
export function checkCells<R extends Rules>(rules: R, start: usize, count: i32, width: i32): void {
  Out.reserve(count);
  for (let index = 0; index < count; index++) {
    rules.readCells(start + <usize>(index * width), width);
    Out.byte(searchRoot<R>(rules, 1, Question.budget));
  }
}
