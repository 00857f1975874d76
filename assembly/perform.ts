import { CHUNK, Op, TEXT } from "./abi";
import { Random } from "./random";
import { answerLine, checkCells, fitsKind, loadText, Question } from "./rows/answer";
import { addProblem } from "./rows/block";
import { Rules } from "./search/rules";
import { Search, searchRoot } from "./search/search";
import { Counting, resume, Streaming, writeOpenNodes } from "./search/walk";
import { In } from "./text/input";
import { Out } from "./text/output";

export const problemRandom = changetype<Random>(memory.data(8, 8));

/** Does one operation for one kind. Arguments and result are f64, which JavaScript passes at no cost. */
export function perform<R extends Rules>(op: Op, first: f64, second: f64): f64 {
  const rules = changetype<R>(0);
  switch (op) {
    case Op.Load: {
      // TEXT holds a problem of `first` bytes, a newline, and a state of `second` bytes if that is not negative.
      const end = TEXT + <usize>first;
      return f64(loadText<R>(rules, TEXT, end, second < 0 ? 0 : end + 1, end + 1 + <usize>max(second, 0)));
    }
    case Op.LoadState:
      // TEXT holds another state of the loaded problem.
      In.at = TEXT;
      return f64(rules.readState(TEXT + <usize>first) && In.at === TEXT + <usize>first);
    case Op.Search:
      return searchRoot<R>(rules, Question.wanted, Question.budget);
    case Op.WriteWitness:
      Out.reserve();
      rules.writeWitness();
      return 0;
    case Op.CheckCells:
      checkCells<R>(rules, CHUNK, <i32>first, <i32>second);
      return 0;
    case Op.CountTree:
      resume<R, Counting>(rules, <i64>first);
      return 0;
    case Op.StreamTree:
      resume<R, Streaming>(rules, <i64>first);
      return 0;
    case Op.WriteOpenNodes:
      writeOpenNodes<R>(rules);
      return 0;
    case Op.Space:
      return rules.space();
    case Op.Generate:
      return f64(rules.generate(<i32>first, problemRandom));
    case Op.Effort:
      return rules.prepare() ? rules.effort() : 0;
    case Op.Horizon:
      // The root is a dead end, and `first` is the budget.
      rules.prepare();
      rules.prepareTree();
      Search.begin(1, <i64>first);
      return rules.horizon(0);
    case Op.Lookahead:
      // The root is a dead end.
      rules.prepare();
      rules.prepareTree();
      return rules.lookahead(0);
    case Op.Fingerprint:
      return <f64>(rules.fingerprint() >> 11);
    case Op.AddProblem:
      addProblem<R>(rules);
      return 0;
    case Op.AddPairs:
      return rules.addPairs(<i32>first, <i32>second);
    case Op.MatchKind:
      return f64(fitsKind<R>(rules));
    case Op.AnswerLine:
      return f64(answerLine<R>(rules));
    default:
      return unreachable();
  }
}
