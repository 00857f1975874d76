/** Reads arithmetic with a stack, so neither its length nor its nesting can do harm. */
import { LIMITS } from "../../limits.js";
import type { Operator } from "./fraction.js";
import { joinTerms, numberTerm, type Term } from "./term.js";

/** Why a text is no term. */
export interface Misread {
  fault: "unparsable" | "wrong_numbers";
  cause: string;
}

const PRECEDENCE: Record<string, number> = { "(": 0, "+": 1, "-": 1, "*": 2, "/": 2 };
const TOKEN = /\s*(?:(-?\d+)|(\S))/y;
const OPERATOR = /\s*(\S)/y;

function unparsable(cause: string): Misread {
  return { fault: "unparsable", cause };
}

/** Reads whole numbers, `+ - * /` and round brackets, with the usual precedence. */
export function parseTerm(text: string): Term | Misread {
  const terms: Term[] = [];
  const pending: string[] = [];
  const reduce = (precedence: number): void => {
    while (PRECEDENCE[pending.at(-1) ?? "("] >= precedence) {
      const right = terms.pop() as Term;
      terms.push(joinTerms(terms.pop() as Term, pending.pop() as Operator, right));
    }
  };

  let numbers = 0;
  let wantsOperand = true;
  for (let at = 0; ; ) {
    const pattern = wantsOperand ? TOKEN : OPERATOR;
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (!match) break;
    at = pattern.lastIndex;
    const token = match[1] ?? match[2];
    if (wantsOperand && match[1] !== undefined) {
      if (++numbers > LIMITS.handNumbers || token.length > LIMITS.numberDigits + 1) {
        return { fault: "wrong_numbers", cause: "has more numbers or digits than a hand may" };
      }
      terms.push(numberTerm(BigInt(token)));
      wantsOperand = false;
    } else if (wantsOperand) {
      if (token !== "(") return unparsable("has something else where a number should be");
      pending.push(token);
    } else if (token === ")") {
      reduce(1);
      if (pending.pop() !== "(") return unparsable("closes a bracket that is not open");
    } else {
      if (!PRECEDENCE[token]) return unparsable("has something else where +, -, * or / should be");
      reduce(PRECEDENCE[token]);
      pending.push(token);
      wantsOperand = true;
    }
  }
  if (wantsOperand) return unparsable("ends where a number should be");
  reduce(1);
  return pending.length > 0 ? unparsable("leaves a bracket open") : terms[0];
}
